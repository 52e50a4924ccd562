// Derivatives that are lost across calls or in memory.
// DEFINE: %{compile} = shader-translate %s -target spirv -o %t.spv
// DEFINE: %{check} = FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not %{compile} -entry helpers 2>&1 | %{check} --check-prefix=HELPER
// RUN: not %{compile} -entry memory 2>&1 | %{check} --check-prefix=MEMORY
// RUN: not %{compile} -entry forwardMode 2>&1 | %{check} --check-prefix=FORWARD
// RUN: %{compile} -entry harmless -warnings-as-errors all
// RUN: %{compile} -entry helpers -warnings-disable 41022 -warnings-as-errors all
// RUN: shader-run %s -warnings-disable 41022 -dispatch accepted sums=zeros:3 -expect sums=9,9,3

import differentiable_buffer;

RWStructuredBuffer<float> values, gradients, sums, other;
RWStructuredBuffer<Atomic<float>> totals;
RWByteAddressBuffer bytes;
[format("r32f")] RWTexture2D<float> image;
static float latest;
groupshared float tile[4];

//===----------------------------------------------------------------------===//
// Helpers that are not differentiable
//===----------------------------------------------------------------------===//

struct Layer {
  DifferentiableBuffer weights;
  float weight(int i) { return weights.load(i); }
  [Differentiable] float2 pair() { return weights.loadVector<2>(0); }
}

struct Sample { float value; float pdf; }

[BackwardDerivative(lookUpBackward)]
float lookUp(float uv) { return values[0] * uv; }
void lookUpBackward(inout DifferentialPair<float> uv, float d) {
  InterlockedAdd(gradients[0], uv.p * d);
  uv = diffPair(uv.p, values[0] * d);
}

float deeper(Layer layer) { return 2 * layer.weight(1); }
void into(Layer layer, out float w) { w = layer.pair().x; }
Sample draw(Layer layer) { return {layer.weight(0), 0.5}; }
float centre() { return lookUp(0.5); }
float opaque(float x) { return x; }
void put(Layer layer, float x) { layer.weights.store(0, x); }
[Differentiable] Sample wrap(Layer layer) { return {layer.weights.load(0), 1}; }

[Differentiable]
float throughHelpers(Layer layer, float x) {
  // HELPER-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: 'Layer.weight' is not differentiable, so it loses the derivative of what it loads; mark it [Differentiable], or the call 'no_diff' [W41022]
  float sum = layer.weight(0);
  // HELPER-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: 'deeper' is not differentiable
  sum += deeper(layer);
  float w;
  // HELPER-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: 'into' is not differentiable
  into(layer, w);
  // HELPER-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: 'draw' is not differentiable
  sum += draw(layer).value;
  // HELPER-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: 'centre' is not differentiable
  sum += centre();
  // HELPER-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative cannot pass through 'opaque'
  sum += opaque(layer.pair().y);
  // HELPER-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative cannot pass through 'put'
  put(layer, x);
  return sum * w;
}

// HELPER-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost in this 'Sample'
[Differentiable] float throughPlainResult(Layer layer) { return wrap(layer).value; }

void copy(float x, out float y) { y = x; }

struct Unmarked : IDifferentiable {
  float value;
  // HELPER-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative cannot pass through 'opaque'
  property float blocked { get { return 0; } set { value = opaque(newValue); } }
}

[Differentiable]
float throughOutputs(float x) {
  float y;
  // HELPER-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative cannot pass through 'copy', which is not differentiable; mark it [Differentiable], or the call 'no_diff' [W41022]
  copy(x, y);
  Unmarked unmarked;
  unmarked.blocked = x;
  return y + unmarked.value;
}

[numthreads(1, 1, 1)]
void helpers() {
  Layer layer = {{values, gradients}};
  var x = diffPair(1.0);
  bwd_diff(throughHelpers)(layer, x, 1.0);
  bwd_diff(throughOutputs)(x, 1.0);
  bwd_diff(throughPlainResult)(layer, 1.0);
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

void remember(float x) { latest = x; }
float recall() { return latest; }
void share(int i, float x) { tile[i] = x; }
void write(RWStructuredBuffer<float> buffer, int i, float x) { buffer[i] = x; }
void paint(float x) { image[int2(0)] = x; }

struct Slot {
  // MEMORY-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost in the memory that this writes
  property float value { get { return other[0]; } set { other[0] = newValue; } }
}

[Differentiable]
float readBack(float x, int n) {
  // MEMORY-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost in the memory that this atomic writes; keep it in a local variable or a DifferentiableBuffer, which has 'store' and 'add', or use 'detach' if that is meant [W41022]
  InterlockedAdd(sums[0], x * x);
  // MEMORY-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost in the memory that 'remember' writes
  remember(x);
  // MEMORY-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost in the memory that 'write' writes
  write(values, n, x);
  // MEMORY-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost in the memory that 'paint' writes
  paint(x);
  Slot slot;
  slot.value = x;
  float sum = sums[0] + recall() + values[1] + image[int2(0)] + slot.value;
  for (int i = 0; i < 3; ++i) {
    sum += tile[i];
    // MEMORY-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost in the memory that 'share' writes
    share(i + 1, x);
  }
  return sum;
}

// What it writes is all that this function gives.
[Differentiable]
void scatter(DifferentiableBuffer masses, float x) {
  // MEMORY-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost in the memory that this atomic writes
  totals[0].add(x);
  // MEMORY-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost in the memory that 'RWByteAddressBuffer.InterlockedAddF32' writes
  bytes.InterlockedAddF32(0, masses.load(0));
}

// Only a second derivative has to get through this rule.
[ForwardDerivative(cachedForward)] float cached(float x) { return x * x; }
DifferentialPair<float> cachedForward(DifferentialPair<float> x) {
  // MEMORY-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost in the memory that this writes
  latest = 2 * x.p;
  return diffPair(x.p * x.p, latest * x.d);
}

[Differentiable] float slopeOfCached(float x) { return fwd_diff(cached)(diffPair(x, 1.0)).d; }

[numthreads(1, 1, 1)]
void memory() {
  var x = diffPair(1.0);
  bwd_diff(slopeOfCached)(x, 1.0);
  sums[1] = fwd_diff(readBack)(x, int(values[0])).d;
  bwd_diff(scatter)({values, gradients}, x);
}

//===----------------------------------------------------------------------===//
// Rules for reverse mode alone
//===----------------------------------------------------------------------===//

[BackwardDerivative(squareBackward)]
float square(float x) { return x * x; }
void squareBackward(inout DifferentialPair<float> x, float d) { x = diffPair(x.p, 2 * x.p * d); }

// FORWARD: :[[#@LINE+1]]:{{[0-9]+}}: error: 'square' has only a backward derivative, so its forward one is zero; mark it [Differentiable] or give it a [ForwardDerivative] [W41022]
[Differentiable] float cube(float x) { return x * square(x); }

[numthreads(1, 1, 1)]
void forwardMode() { sums[0] = fwd_diff(cube)(diffPair(values[0], 1.0)).d; }

//===----------------------------------------------------------------------===//
// Nothing that is wanted is lost here
//===----------------------------------------------------------------------===//

struct Frozen { no_diff float value; }

float detached(Layer layer) { return detach(layer.weight(0)); }
no_diff float declared(Layer layer) { return layer.weight(0); }
int choose(Layer layer) { return layer.weight(0) > 0 ? 1 : 2; }
void ignore(no_diff float x) { latest = x; }

[Differentiable]
float meant(Layer layer, float x) {
  float sum = no_diff deeper(layer);
  sum += detach(deeper(layer)) + detached(layer) + declared(layer);
  sum += choose(layer) + floor(deeper(layer)) + draw(layer).pdf;
  Frozen frozen = {layer.pair().x};
  InterlockedAdd(sums[0], detach(x));
  no_diff InterlockedAdd(sums[0], x);
  ignore(x);
  return x * (sum + frozen.value + sums[0] + latest);
}

[Differentiable]
float logged(float x) {
  float before = sums[1] + recall();
  InterlockedAdd(sums[1], x);
  remember(x);
  write(values, 0, x);
  if (x > 0)
    share(0, x);
  else
    before += tile[0];
  return recall() > 1 ? x * (before + sums[0] + other[0]) : x;
}

[Differentiable]
float unreached(float x, no_diff float c) { return square(x) > 1 ? x * square(c) : square(detach(x)); }

[Differentiable] float offset(float x) { return square(x) + x; }

[Differentiable]
float slopeOfOffset(float x) {
  var pair = diffPair(x);
  bwd_diff(offset)(pair, 1.0);
  return pair.d;
}

#pragma warning(push)
#pragma warning(disable : 41022)
[Differentiable] float excused(Layer layer, float x) { return x * layer.weight(0); }
#pragma warning(pop)

[numthreads(1, 1, 1)]
void harmless() {
  Layer layer = {{values, gradients}};
  var x = diffPair(values[0], 1.0);
  bwd_diff(meant)(layer, x, 1.0);
  bwd_diff(logged)(x, 1.0);
  bwd_diff(cube)(x, 1.0);
  bwd_diff(excused)(layer, x, 1.0);
  sums[2] = fwd_diff(unreached)(x, 2.0).d + fwd_diff(slopeOfOffset)(x).d + fwd_diff(cached)(x).d;
}

// With the error disabled, what was lost is a constant.
[Differentiable]
float stored(float x) {
  remember(x);
  return x * latest;
}

[numthreads(1, 1, 1)]
void accepted() {
  sums[0] = fwd_diff(cube)(diffPair(3.0, 1.0)).d;
  let result = fwd_diff(stored)(diffPair(3.0, 1.0));
  sums[1] = result.p;
  sums[2] = result.d;
}
