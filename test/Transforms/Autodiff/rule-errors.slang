// Rules whose derivatives a sweep cannot follow.

// DEFINE: %{compile} = not shader-translate %s -target spirv -o %t.spv
// RUN: %{compile} -entry acrossLanes 2>&1 | FileCheck %s --check-prefix=LANES
// RUN: %{compile} -entry acrossCalls 2>&1 | FileCheck %s --check-prefix=CALLS
// RUN: %{compile} -entry ticketed 2>&1 | FileCheck %s --check-prefix=TWICE
// RUN: %{compile} -entry wrapped 2>&1 | FileCheck %s --check-prefix=BUFFER
// RUN: %{compile} -entry innerStore 2>&1 | FileCheck %s --check-prefix=INNER

import differentiable_buffer;

RWStructuredBuffer<float> data, slopes;
RWStructuredBuffer<Atomic<int>> tickets;
static const DifferentiableBuffer cells = {data, slopes};

#define REVERSE(ENTRY, F) [numthreads(1, 1, 1)] void ENTRY() {                 \
    var x = diffPair(data[0]); bwd_diff(F)(x, 1.0); data[0] = x.d; }
#define RULE(NAME)                                                             \
  [Differentiable] float NAME(float x) { return x; }                           \
  [ForwardDerivativeOf(NAME)] DifferentialPair<float> NAME##Rule(DifferentialPair<float> x)

// LANES: rule-errors.slang:[[@LINE+1]]:{{.*}} error: reverse mode cannot use the forward derivative of 'total', which passes a tangent to other threads{{.*}}; give 'total' a [BackwardDerivative]
RULE(total) { return diffPair(x.p, WaveActiveSum(x.d)); }
REVERSE(acrossLanes, total)

static float carry;
RULE(delay) {
  let earlier = carry;
  // CALLS: rule-errors.slang:[[@LINE+1]]:{{.*}} error: {{.*}} 'delay', which leaves a tangent in memory for other code to read
  carry = x.d;
  return diffPair(x.p, earlier);
}
REVERSE(acrossCalls, delay)

// TWICE: error: {{.*}} 'draw', which is not linear in its tangents, and cannot run twice
RULE(draw) { return diffPair(x.p, max(x.d, float(tickets[0].add(1)))); }
REVERSE(ticketed, draw)

[Differentiable] float weighted(float x) { return x * cells.load(1); }
// BUFFER: error: {{.*}} 'forwarded', which takes a derivative from a buffer
RULE(forwarded) { return fwd_diff(weighted)(x); }
REVERSE(wrapped, forwarded)

[Differentiable]
float roundTrip(float x) {
  // INNER: rule-errors.slang:[[@LINE+1]]:{{.*}} error: an inner derivative cannot pass through '{{.*}}store' and come back
  cells.store(1, x * x);
  return cells.load(1);
}
[Differentiable] float slope(float x) { return fwd_diff(roundTrip)(diffPair(x, 1.0)).d; }
REVERSE(innerStore, slope)
