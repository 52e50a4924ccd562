// A weight or an input that only an unchosen unit meets adds no NaN, also when
// the layer is a matrix product.

// RUN: shader-translate %s -entry main -target spirv -dump-ir -o %t.spv 2>&1 | FileCheck %s
// RUN: %run %s weights=zeros:512 gradients=zeros:512 report=zeros:1 \
// RUN:   -dispatch fill:1 -dispatch main:1 -dispatch compare:1 -expect report=1024

// CHECK-DAG: matrix_product {{.*}}skips_zeros
// CHECK-DAG: add_outer_product {{.*}}skips_zeros

RWStructuredBuffer<float> weights;
RWStructuredBuffer<Atomic<float>> gradients;
RWStructuredBuffer<Atomic<uint>> report;

static const float infinity = 1.#INF;

[BackwardDerivative(addGradient)] [PreferRecompute] float getWeight(int i) { return weights[i]; }
void addGradient(int i, float slope) { gradients[i].add(slope); }

[Differentiable] float layer(float x[16]) {
  float y[32], total = 0;
  for (int row = 0; row < 32; ++row) {
    float sum = 0;
    [ForceUnroll] for (int column = 0; column < 16; ++column)
      sum += getWeight(16 * row + column) * x[column];
    y[row] = sum;
  }
  [ForceUnroll] for (int row = 0; row < 32; ++row)
    total += max(y[row], 0);
  return total;
}

// The first unit is never chosen.
[numthreads(512, 1, 1)]
void fill(int i : SV_GroupIndex) { weights[i] = i < 16 ? -infinity : 1; }

// In the first thread, no unit is.
[numthreads(32, 1, 1)]
void main(int thread : SV_GroupIndex) {
  float x[16];
  for (int i = 0; i < 16; ++i)
    x[i] = thread == 0 ? -infinity * (i == 0 ? -1 : 1) : 2;
  var pair = diffPair(x);
  bwd_diff(layer)(pair, 1);
  for (int i = 0; i < 16; ++i)
    report[0].add(uint(pair.d[i] == (thread == 0 ? 0 : 31)));
}

[numthreads(512, 1, 1)]
void compare(int i : SV_GroupIndex) { report[0].add(uint(gradients[i].load() == (i < 16 ? 0 : 62))); }
