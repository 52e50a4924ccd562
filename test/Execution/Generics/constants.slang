// A value parameter takes its default's type, and a constant requirement has any type.
// RUN: %expect %s

#include "../Language/Inputs/expect.slangh"

int pick<let isFirst = true, let scale = 3u>() { return isFirst ? scale : 2 * scale; }

struct Range { int low, high; }

interface IMedium {
  static const float density;
  static const float3 tint;
  static const int steps[2];
  static const Range range;
}

struct Fog<let N : int> : IMedium {
  static const float density = 0.5 * N;
  static const float3 tint = float3(1, 2, N);
  static const int steps[2] = {7, N};
  static const Range range = {-N, N};
}

float describe<M : IMedium>() { return M.density + M.tint.z + M.steps[opaque(1)] + M.range.high; }

type_param Medium : IMedium;
export struct Medium : IMedium = Fog<4>;

void test() {
  EXPECT(pick(), 3);
  EXPECT(pick<false>(), 6);
  EXPECT(describe<Fog<2>>(), 7);
  EXPECT(describe<Medium>(), 14);
  IMedium either = Fog<2>();
  if (opaque(1) == 1)
    either = Fog<6>();
  EXPECT(either.density, 3);
}
