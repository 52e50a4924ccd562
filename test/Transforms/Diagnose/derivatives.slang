// RUN: not shader-translate %s 2>&1 | FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:

RWStructuredBuffer<float> buffer;
static float global = 0;

struct Plain { float x; }

struct Mixed : IDifferentiable {
  float live;
  no_diff float frozen;
}

float opaque(float x) { return x; }
float ignoring(no_diff float x) { return x; }
[ForwardDifferentiable] float forwardOnly(float x) { return x; }
[Differentiable] float smooth(float x) { return x; }
[Differentiable] void smoothOut(float x, out float y) { y = x; }

[Differentiable]
void stores(float x, no_diff out float ignored) {
  Plain plain;
  Mixed mixed;
  // CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: this assignment loses a derivative, since its target cannot hold one; use 'detach' if that is meant
  buffer[0] = x;
  // CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: this assignment loses
  global = smooth(x);
  // CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: this assignment loses
  plain.x = 2 * x;
  // CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: this assignment loses
  mixed.frozen = x;
  // CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: this assignment loses
  ignored = x;
  // CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: 'smoothOut' writes a derivative to an argument that cannot hold one
  smoothOut(x, plain.x);
}

[Differentiable]
float calls(float x) {
  // CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative cannot pass through 'opaque', which is not differentiable; mark it [Differentiable], or the call 'no_diff'
  float sum = opaque(x);
  // CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative cannot pass through 'forwardOnly', which is not backward differentiable
  sum += smooth(forwardOnly(x));
  return sum;
}

[Differentiable]
float secondIteration(float x) {
  float state = 0;
  for (int i = 0; i < 3; ++i) {
    // CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative cannot pass through 'opaque'
    state = opaque(state);
    state += x;
  }
  return state;
}

[Differentiable]
T generic<T : IFloat>(T x, RWStructuredBuffer<T> values) {
  // CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: this assignment loses
  values[0] = x;
  return x;
}

// Nothing that is wanted is lost here.
[Differentiable]
float quiet(float x, no_diff float constant) {
  buffer[0] = detach(x) + smooth(constant) + no_diff smooth(x) + opaque(x);
  no_diff float local = x;
  float reused = x;
  reused = 1;
  buffer[1] = reused + local + int(x);
  Mixed mixed = {x, 1};
  if (opaque(x) > 0)
    return opaque(mixed.frozen) + ignoring(x);
  return no_diff opaque(x);
}

T copy<T>(T x) { return x; }
float getFirst(Tuple<float, float> both) { return both._0; }
float count<each T>(expand each T values) { return countof(T); }

[Differentiable]
float containers(float x) {
  // CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative cannot pass through 'copy'
  float sum = copy(x);
  // CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative cannot pass through 'copy'
  sum += copy(Optional<float>(x)).value;
  // CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative cannot pass through 'getFirst'
  sum += getFirst(makeTuple(x, 1.0));
  // CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative cannot pass through 'count'
  sum += count(1, x);
  // CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative cannot pass through 'opaque'
  return sum + opaque(reinterpret<float2>(x).x);
}
