// The formulas that PTX builds on its hardware, here on the CPU's exact functions.
// RUN: %run %s -target %{native} report=zeros:4 -expect report=0,1

#include "Inputs/expect.slangh"

bool isClose(float got, float wanted) {
  return got == wanted || (isnan(got) && isnan(wanted)) || abs(got / wanted - 1) < 2e-5;
}

#define AGREES(F, ...) EXPECT(isClose(__approximations.F(__VA_ARGS__), F(__VA_ARGS__)))

static const float infinity = asfloat(0x7f800000u);
static const float samples[8] = {0, 1e-6, 0.5, 1, 3, 88.9, 100000, infinity};

float pick(uint index) { return index < 8 ? samples[index] : -samples[index - 8]; }

[numthreads(16, 16, 1)]
void main(uint2 id : SV_DispatchThreadID) {
  float x = pick(id.x), y = pick(id.y);
  AGREES(sin, x);
  AGREES(cos, x);
  AGREES(tan, x);
  AGREES(exp, y / 2);
  AGREES(log, x);
  AGREES(log10, x);
  AGREES(sinh, x);
  AGREES(cosh, x);
  AGREES(tanh, x);
  AGREES(pow, x, y);
}
