// Each way to drop a derivative drops that one, however the code is optimized.

// RUN: %run %s result=zeros:12 -print result | FileCheck %s
// RUN: %run %s result=zeros:12 -print result -O0 | FileCheck %s

RWStructuredBuffer<float2> result;
static uint next = 0;

struct Mixed : IDifferentiable {
  float live;
  no_diff float frozen;

  [Differentiable] [NoDiffThis]
  float scale(float x) { return live * x; }
}

[Differentiable] void square(inout float x) { x *= x; }
[Differentiable] float byParameter(no_diff float a, float b) { return a * b; }
[Differentiable] void byOutput(float x, no_diff out float y) { y = detach(x); }
[Differentiable] no_diff float byResult(float x) { return x; }
[TreatAsDifferentiable] float assumed(float x) { return x; }

// Each is x * x, or x * x * x, with the derivative of one factor alone.
[Differentiable] float detached(float x) { return detach(x) * x; }
[Differentiable] float parameter(float x) { return byParameter(x, x); }
[Differentiable] float output(float x) { float y; byOutput(x, y); return y * x; }
[Differentiable] float returned(float x) { return byResult(x) * x; }
[Differentiable] float treated(float x) { return assumed(x) * x; }
[Differentiable] float method(float x) { return Mixed(x, 0).scale(x); }
[Differentiable] float call(float x) { return (no_diff detached(x)) * x; }

[Differentiable]
float field(float x) {
  Mixed all[3];
  for (int i = 0; i < int(x); ++i)
    all[i] = Mixed(x, detach(x));
  return all[int(x) - 1].frozen * all[int(x) - 2].live;
}

[Differentiable]
float reference(float x) {
  var y = x;
  no_diff square(y);
  return y * x;
}

// These reach functions that are not marked differentiable.
struct Product : IArray<float>, IDifferentiable {
  Mixed factors;
  int getCount() { return 1; }
  __subscript(int index) -> float { get { return factors.live * factors.frozen; } }
}

float unmarked(float a, float b) { return Mixed(a, b).frozen * a; }
[Differentiable] float getFirst<A : IArray<float> & IDifferentiable>(A array) { return array[0]; }
[Differentiable] float apply(functype(float, float) -> float f, float x) { return f(x, x); }
[Differentiable] float element(float x) { return getFirst(Product({x, x})); }
[Differentiable] float indirect(float x) { return apply(unmarked, x); }

// A derivative of a derivative keeps the inner one's `detach`.
[Differentiable]
float second(float x) { return fwd_diff(detached)(diffPair(x, 1.0)).d * x; }

#define BOTH_MODES(F) {                                                        \
    var x = diffPair(3.0, 1.0);                                                \
    let forward = fwd_diff(F)(x).d;                                            \
    bwd_diff(F)(x, 1.0);                                                       \
    result[next++] = float2(forward, x.d);                                     \
  }

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  BOTH_MODES(detached)  // CHECK:      = 3, 3
  BOTH_MODES(parameter) // CHECK-NEXT: = 3, 3
  BOTH_MODES(output)    // CHECK-NEXT: = 3, 3
  BOTH_MODES(returned)  // CHECK-NEXT: = 3, 3
  BOTH_MODES(treated)   // CHECK-NEXT: = 3, 3
  BOTH_MODES(method)    // CHECK-NEXT: = 3, 3
  BOTH_MODES(call)      // CHECK-NEXT: = 9, 9
  BOTH_MODES(field)     // CHECK-NEXT: = 3, 3
  BOTH_MODES(reference) // CHECK-NEXT: = 9, 9
  BOTH_MODES(element)   // CHECK-NEXT: = 3, 3
  BOTH_MODES(indirect)  // CHECK-NEXT: = 3, 3
  BOTH_MODES(second)    // CHECK-NEXT: = 3, 3
}
