// A callee gets a derivative of its own if it is [noinline], or if it is part of a
// tree of calls that would take millions of ops to inline.

// RUN: %run %s -check-gradient twice
// RUN: shader-translate %s -entry deep -target spirv-asm | FileCheck %s

// CHECK: OpName %{{.*}} "level{{[0-9]+}}_bwd"

struct State : IDifferentiable {
  float2 position;
  int steps;
}

[Differentiable] [noinline]
float advance(inout State state, no_diff float rate, out float last) {
  for (int i = 0; i < state.steps; ++i)
    state.position += rate * sin(state.position.yx);
  last = state.position.y;
  return length(state.position);
}

[Differentiable]
float twice(State state) {
  var moved = state;
  float first, second;
  let distance = advance(moved, 0.5, first);
  return distance * advance(moved, 0.25, second) + first;
}

#define LEVELS(TOP, MIDDLE, BOTTOM)                                            \
  [Differentiable] float MIDDLE(float x) { return BOTTOM(BOTTOM(BOTTOM(x))); } \
  [Differentiable] float TOP(float x) { return MIDDLE(MIDDLE(MIDDLE(x))); }

[Differentiable] float level0(float x) { return x + 0.001 * sin(x) * cos(x) * x; }
LEVELS(level2, level1, level0)
LEVELS(level4, level3, level2)
LEVELS(level6, level5, level4)
LEVELS(level8, level7, level6)
LEVELS(level10, level9, level8)
LEVELS(level12, level11, level10)

RWStructuredBuffer<float> result;

[numthreads(1, 1, 1)]
void deep() {
  var x = diffPair(result[0]);
  bwd_diff(level12)(x, 1.0);
  result[0] = x.d;
}
