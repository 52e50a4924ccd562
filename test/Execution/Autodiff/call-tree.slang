// A tree of calls that would take millions of ops to inline. Its upper levels get
// derivatives of their own.

// RUN: shader-run %s -check-gradient level9 -tolerance 0.01
// RUN: shader-translate %s -DDEEP -target spirv-asm | FileCheck %s

// CHECK: OpName %{{.*}} "level{{[0-9]+}}_bwd"

#define LEVEL(NAME, BELOW)                                                     \
  [Differentiable] float NAME(float x) { return BELOW(BELOW(x)); }

[Differentiable] float level0(float x) { return x + 0.001 * sin(x) * cos(x) * x; }
LEVEL(level1, level0) LEVEL(level2, level1) LEVEL(level3, level2)
LEVEL(level4, level3) LEVEL(level5, level4) LEVEL(level6, level5)
LEVEL(level7, level6) LEVEL(level8, level7) LEVEL(level9, level8)

#ifdef DEEP
LEVEL(level10, level9) LEVEL(level11, level10) LEVEL(level12, level11)
LEVEL(level13, level12) LEVEL(level14, level13) LEVEL(level15, level14)
LEVEL(level16, level15) LEVEL(level17, level16) LEVEL(level18, level17)
LEVEL(level19, level18) LEVEL(level20, level19) LEVEL(level21, level20)

RWStructuredBuffer<float> result;

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  var x = diffPair(result[0]);
  bwd_diff(level21)(x, 1.0);
  result[0] = x.d;
}
#endif
