// DEFINE: %{compile} = shader-translate %s -target spirv -o %t.spv
// RUN: not %{compile} -entry atomicResult 2>&1 | FileCheck %s --check-prefix=ATOMIC
// RUN: not %{compile} -entry hugeTape 2>&1 | FileCheck %s --check-prefix=TAPE
// RUN: not %{compile} -entry hugeBody 2>&1 | FileCheck %s --check-prefix=SIZE
// RUN: not %{compile} -entry overwritten 2>&1 | FileCheck %s --check-prefix=READ
// RUN: not %{compile} -entry endless 2>&1 | FileCheck %s --check-prefix=ENDLESS
// RUN: not %{compile} -entry madeUpView 2>&1 | FileCheck %s --check-prefix=VIEW
// RUN: not %{compile} -entry transposedView 2>&1 | FileCheck %s --check-prefix=TRANSPOSED
// RUN: not %{compile} -entry aliased 2>&1 | FileCheck %s --check-prefix=ALIASED
// RUN: not %{compile} -entry unmarkable 2>&1 | FileCheck %s --check-prefix=UNMARKED

RWStructuredBuffer<float> data;
RWStructuredBuffer<Atomic<int>> tickets;
uniform int steps;

#define REVERSE(ENTRY, F) [numthreads(1, 1, 1)] void ENTRY() {                 \
    var x = diffPair(data[0]); bwd_diff(F)(x, 1.0); data[0] = x.d; }

[Differentiable]
float drawTickets(float x) {
  // ATOMIC: errors.slang:[[@LINE+1]]:{{.*}} error: reverse mode needs [MaxIters] on this loop: replaying it would repeat an atomic operation
  for (int i = 0; i < steps; ++i)
    // ATOMIC: errors.slang:[[@LINE+1]]:{{.*}} note: the gradient depends on this
    x *= tickets[0].add(1);
  return x;
}
REVERSE(atomicResult, drawTickets)

[Differentiable]
float drawManyTickets(float x) {
  // TAPE: errors.slang:[[@LINE+1]]:{{.*}} error: reverse mode would store more than 16777216 iterations
  [MaxIters(2000000000)] for (int i = 0; i < steps; ++i)
    x *= tickets[0].add(1);
  return x;
}
REVERSE(hugeTape, drawManyTickets)

// A callee with effects cannot run again in a derivative of its own, so every
// call of it is copied.
// SIZE: errors.slang:{{.*}} error: differentiating this call takes more than 1048576 operations
[Differentiable]
float branch<let DEPTH : int>(float x) {
  if (DEPTH > 0)
    return branch<DEPTH - 1>(branch<DEPTH - 1>(x));
  data[1] += 1;
  return sin(x);
}
REVERSE(hugeBody, branch<20>)

[Differentiable]
float readAndWrite(float x) {
  // READ: errors.slang:[[@LINE+1]]:{{.*}} error: {{.*}} a read of memory that the derivative may write
  for (int i = 0; i < steps; ++i) {
    x *= no_diff data[i];
    data[i + 1] = 2;
  }
  return x;
}
REVERSE(overwritten, readAndWrite)

RWStructuredBuffer<float> other;

[Differentiable]
float readAndWriteOther(float x) {
  // ALIASED: errors.slang:[[@LINE+1]]:{{.*}} error: reverse mode needs [MaxIters]
  for (int i = 0; i < steps; ++i) {
    // ALIASED: errors.slang:[[@LINE+1]]:{{.*}} note: {{.*}} two writable resources may be one
    x *= no_diff data[i];
    other[i] = 2;
  }
  return x;
}
REVERSE(aliased, readAndWriteOther)

uniform float *gradients;
[BackwardDerivative(slotBackward)] float slot(int i) { return 1; }
void slotBackward(int i, float d) { gradients[i] += d; }

[Differentiable]
float sumSlots(float x) {
  // UNMARKED: errors.slang:[[@LINE+1]]:{{.*}} error: this loop cannot be replayed, and past its [MaxIters]
  [MaxIters(4)] for (int i = 0; i < steps; ++i)
    x += slot(tickets[0].add(1));
  return x;
}
REVERSE(unmarkable, sumSlots)

[Differentiable]
float spin(float x) {
  // ENDLESS: errors.slang:{{.*}} error: cannot reverse a {{.*}} that never
  for (;;)
    data[0] = detach(x);
}
REVERSE(endless, spin)

struct View : IDifferentiablePtrType {
  typealias Differential = View;
  int offset;
}

[BackwardDerivative(loadBackward)]
float load(View view) { return data[view.offset]; }
void loadBackward(DifferentialPtrPair<View> view, float d) { data[view.d.offset] += d; }

[Differentiable]
float loadFirst(float x) {
  // VIEW: errors.slang:[[@LINE+1]]:{{.*}} error: the derivative of 'load' needs a differential for this 'View'
  return x * load(View(0));
}
REVERSE(madeUpView, loadFirst)

[ForwardDerivative(peekForward)]
float peek(View view) { return data[view.offset]; }
DifferentialPair<float> peekForward(DifferentialPtrPair<View> view) {
  return diffPair(data[view.p.offset], data[view.d.offset]);
}

[Differentiable]
float peekFirst(float x) {
  // TRANSPOSED: errors.slang:[[@LINE+1]]:{{.*}} error: 'peek' takes a differentiable pointer type, so reverse mode needs its [BackwardDerivative]
  return x * peek(View(0));
}
REVERSE(transposedView, peekFirst)
