// Custom derivatives, substitutes and user-written differentials. The rules are
// wrong on purpose, so that the results show which one ran.

// RUN: %run %s result=zeros:8 memory=2,3,0,0 -target %{all} -print result,memory | FileCheck %s

RWStructuredBuffer<float2> result;
RWStructuredBuffer<float> memory;
static uint next = 0;

// Reverse mode transposes a forward rule, which may call its own primal.
[Differentiable] [ForwardDerivative(onlyForwardRule)]
float onlyForward(float x) { return x * x; }
[Differentiable]
DifferentialPair<float> onlyForwardRule(DifferentialPair<float> x) {
  return diffPair(onlyForward(x.p), 10 * x.p * x.d);
}

[Differentiable] float onlyBackward(float x) { return x * x; }
[BackwardDerivativeOf(onlyBackward)]
void onlyBackwardRule(inout DifferentialPair<float> x, float d) {
  x = diffPair(x.p, 100 * d);
}

float replaced(float x) { return x; }
[Differentiable] [PrimalSubstituteOf(replaced)]
float substitute(float x) { return x * x * x; }

// The fields of this differential are renamed and in another order.
struct Slopes : IDifferentiable {
  typealias Differential = Slopes;
  float2 ofSize;
  float ofDepth;
}

struct Box : IDifferentiable {
  typealias Differential = Slopes;
  [DerivativeMember(Slopes.ofDepth)] float depth;
  int label;
  [DerivativeMember(Slopes.ofSize)] float2 size;
}

[Differentiable]
float volume(Box boxes[2], int at) { return boxes[at].depth * boxes[at].size.y; }

// A handle has a derivative although it holds no float.
struct Handle : IDifferentiable {
  typealias Differential = float;
  int index;

  [Differentiable] static float dzero() { return 0; }
  [Differentiable] static float dadd(float a, float b) { return a + b; }
}

[BackwardDerivative(readBackward)]
float read(Handle handle) { return memory[handle.index]; }
void readBackward(inout DifferentialPair<Handle> handle, float d) {
  handle = diffPair(handle.p, d);
}

[Differentiable]
float readTwice(Handle handle) { return read(handle) * read(handle); }

struct View : IDifferentiablePtrType {
  typealias Differential = View;
  int offset;
}

[BackwardDerivative(loadBackward)]
float load(View view) { return memory[view.offset]; }
void loadBackward(DifferentialPtrPair<View> view, float d) {
  memory[view.d.offset] += d;
}

[Differentiable]
float alternate(View views[2]) {
  float product = 1;
  [MaxIters(3)]
  for (int i = 0; i < 3; ++i)
    product *= load(views[i % 2]);
  return product;
}

// Nothing uses the result, but the rule brings in a gradient.
[BackwardDerivative(emitBackward)]
bool emit(float x) { return x > 0; }
void emitBackward(inout DifferentialPair<float> x) { x = diffPair(x.p, 7); }

[Differentiable] void emitSquare(float x) { emit(x * x); }

[Differentiable] float viaForward(float x) { return 2 * onlyForward(x); }
[Differentiable] float viaBackward(float x) { return 2 * onlyBackward(x); }
[Differentiable] float viaSubstitute(float x) { return 2 * replaced(x); }

[Differentiable]
float slope(float x) {
  var pair = diffPair(x);
  bwd_diff(viaForward)(pair, 1.0);
  return pair.d;
}

#define BOTH_MODES(F) {                                                        \
    var x = diffPair(3.0, 1.0);                                                \
    let forward = fwd_diff(F)(x).d;                                            \
    bwd_diff(F)(x, 1.0);                                                       \
    result[next++] = float2(forward, x.d);                                     \
  }

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  BOTH_MODES(viaForward)    // CHECK:      = 60, 60
  BOTH_MODES(viaBackward)   // CHECK-NEXT: = 12, 200
  BOTH_MODES(viaSubstitute) // CHECK-NEXT: = 54, 54
  BOTH_MODES(slope)         // CHECK-NEXT: = 20, 20

  Box boxes[2] = {Box(0, 0, float2(0)), Box(5, 1, float2(6, 7))};
  var pair = diffPair(boxes);
  bwd_diff(volume)(pair, int(memory[0]) - 1, 1.0);
  result[next++] = float2(pair.d[1].ofDepth, pair.d[1].ofSize.y);
  // CHECK-NEXT: = 7, 5
  result[next++] = fwd_diff(volume)(pair, 1).d;
  // CHECK-NEXT: = 74, 74

  var handle = diffPair(Handle(1));
  bwd_diff(readTwice)(handle, 1.0);
  result[next++] = handle.d;
  // CHECK-NEXT: = 6, 6

  var emitted = diffPair(3.0);
  bwd_diff(emitSquare)(emitted);
  result[next++] = emitted.d;
  // CHECK-NEXT: = 42, 42

  View values[2] = {View(0), View(1)};
  View gradients[2] = {View(2), View(3)};
  bwd_diff(alternate)(DifferentialPtrPair<View[2]>(values, gradients), 1.0);
  // CHECK: memory[2] = 12
  // CHECK: memory[3] = 4
}
