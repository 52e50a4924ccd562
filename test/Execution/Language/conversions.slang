// The types of mixed operators, and conversions between shapes.
// RUN: %expect %s

#include "Inputs/expect.slangh"

enum Level : uint8_t { Low, High = 200 }
struct Pair { int a; float b = 2; }
void halve(inout int x) { x /= 2; }
T doubled<T : __BuiltinFloatingPointType>(T x) { return x * 2; }

void test() {
  uint8_t small = uint8_t(opaque(200));
  EXPECT(small + small, 144);
  EXPECT(small + 200, 400);
  EXPECT(opaque(-1) < 1u, 0);
  EXPECT(true + true, 2);
  EXPECT(sizeof(1.0h * 2) + sizeof(1.0h * 2.0), 6);
  EXPECT(uint8_t(1) << opaque(7), 128);
  EXPECT((int2(1, 2) * 0.5).x, 0.5);
  EXPECT(int(opaque(7) / 2.0), 3);
  EXPECT(Level.High + 1, 201);
  EXPECT(Level(opaque(456)) == Level.High, 1);

  float4 v = float4(1, int2(2, 3), true);
  EXPECT(v.z + v.w, 4);
  EXPECT(((float2)v).y, 2);
  EXPECT(float2x2(v)[1][0], 3);
  EXPECT(float4(float2x2(1, 2, 3, 4)).z, 3);
  EXPECT(((float2x2)float3x3(1, 2, 3, 4, 5, 6, 7, 8, 9))[1][1], 5);
  EXPECT(int2x2(v.xy, v.zw)[1].x, 3);
  EXPECT(float3x2(float2x2(1, 2, 3, 4), v.xy)[1].y, 4);
  float one = vector<float, 1>(6);
  EXPECT(one, 6);
  EXPECT(((Pair)0).b, 2);

  uint word = 9;
  halve(word);
  EXPECT(word, 4);
  EXPECT(doubled(1.5), 3);
  Optional<int> some = 3;
  Optional<float> widened = some;
  EXPECT(widened.value, 3);
  EXPECT((opaque(0) != 0 ? some : none).hasValue, 0);

  vector<float2, 2> nested = vector<float2, 2>(float2(1, 2), float2(3, 4));
  nested.yx = nested;
  EXPECT(nested.x.y, 4);
}
