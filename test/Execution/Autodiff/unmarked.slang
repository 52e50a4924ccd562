// Derivatives pass through containers, setters and regrouped floats, though
// nothing here is marked for them.

// RUN: %run %s result=zeros:12 -print result -warnings-as-errors all | FileCheck %s
// RUN: %run %s result=zeros:12 -print result -O0 | FileCheck %s

RWStructuredBuffer<float2> result;
static uint next = 0;

struct Pair : IDifferentiable {
  float values[2];
  no_diff float scale;

  property float first { get { return values[0]; } set { values[0] = newValue * scale; } }
  __subscript(int index) -> float {
    [Differentiable] get { return values[index]; }
    set { values[index] = newValue; }
  }
}

struct Point : IDifferentiable { float x, y; }

[__unsafeForceInlineEarly] float square(float x) { return x * x; }

[Differentiable]
float dotWithNext<A : IRWArray<float> & IDifferentiable>(A array, float next) {
  array[1] = next;
  return array[0] * array[1];
}

// At 3, each has the slope of x * x.
[Differentiable]
float conditional(float x) {
  Conditional<float, true> kept = x;
  Conditional<float, false> absent = x;
  kept.set(kept.get().value * x);
  Optional<float> optional = kept;
  return absent.get().hasValue ? 0 : optional.value;
}

[Differentiable]
float tuples(float x) {
  let all = concat(makeTuple(x), makeTuple(1, x));
  return all._0 * all._2;
}

[Differentiable]
float setter(float x) {
  Pair pair = Pair({0, 0}, x);
  pair.first = 2 * x;
  return pair.values[0];
}

[Differentiable]
float subscript(float x) {
  Pair pair = Pair({0, x}, 1);
  pair[1] *= x;
  return pair[1];
}

[Differentiable] float early(float x) { return square(x); }
[Differentiable] float ofVector(float x) { return dotWithNext(float2(x, 0), x); }

[Differentiable]
float ofArray(float x) {
  float array[2] = {x, 0};
  return dotWithNext(array, x);
}

[Differentiable] float toStruct(float x) { return reinterpret<Point>(float2(x, x * x)).y; }
[Differentiable] float toBits(float x) { return bit_cast<float2>(Point(x, x * x)).y; }

[Differentiable]
float resized(float x) {
  let longer = reinterpret<float[3]>(reinterpret<float2>(float3(x, x, 5 * x)));
  return longer[0] * longer[1] + longer[2];
}

[Differentiable]
float byColumns(float x) { return reinterpret<float4>(float2x2(0, x, x * x, 0)).y; }

[Differentiable]
float byRows(float x) {
  row_major float2x2 matrix = float2x2(0, x * x, x, 0);
  return reinterpret<float4>(matrix).y;
}

#define BOTH_MODES(F) {                                                        \
    var x = diffPair(3.0, 1.0);                                                \
    let forward = fwd_diff(F)(x).d;                                            \
    bwd_diff(F)(x, 1.0);                                                       \
    result[next++] = float2(forward, x.d);                                     \
  }

// CHECK-COUNT-12: = 6, 6
[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  BOTH_MODES(conditional)
  BOTH_MODES(tuples)
  BOTH_MODES(setter)
  BOTH_MODES(subscript)
  BOTH_MODES(early)
  BOTH_MODES(ofVector)
  BOTH_MODES(ofArray)
  BOTH_MODES(toStruct)
  BOTH_MODES(toBits)
  BOTH_MODES(resized)
  BOTH_MODES(byColumns)
  BOTH_MODES(byRows)
}
