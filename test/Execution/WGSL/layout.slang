// Word i of each buffer holds i, so a value tells the offset that it came from.

// RUN: %wgsl %s
// RUN: %wgsl %s --flags=-O0

#include "../Language/Inputs/expect.slangh"

struct Small { float x; };
struct Mixed {
  float a;
  Small small;
  float after;
  float list[3];
  float2x2 pairs;
  float3x4 wide;
  row_major float3x2 rows;
  bool flag;
  bool2 flags;
  Small smalls[2];
};
ConstantBuffer<Mixed> constants;
RWStructuredBuffer<Mixed> elements;
RWStructuredBuffer<float4x4> squares;
RWStructuredBuffer<int2x3> integers;

struct Packed { float a; float3 b; float2 c; };
StructuredBuffer<Packed, ScalarDataLayout> packed;
StructuredBuffer<float2, Std140DataLayout> spread;
cbuffer Placed {
  float4 late : packoffset(c3);
  float early : packoffset(c1.z);
};

void test() {
  int one = opaque(1);
  EXPECT(constants.small.x, 4);
  EXPECT(constants.after, 8);
  EXPECT(constants.list[one], 16);
  EXPECT(constants.pairs[0][one], 28);
  EXPECT(constants.wide[one].z, 41);
  EXPECT(constants.rows[2].y, 57);
  EXPECT(constants.smalls[one].x, 68);

  Mixed whole = constants;
  whole.flags = bool2(false, true);
  elements[one] = whole;
  EXPECT(elements[0].list[one], 4);
  EXPECT(elements[0].wide[one].z, 21);
  EXPECT(elements[0].rows[2].y, 33);
  EXPECT(elements[0].smalls[one].x, 39);
  EXPECT(elements[1].pairs[0][1], 28);
  EXPECT(mul(elements[1].wide, float4(0, 0, 1, 0)).y, 41);
  EXPECT(elements[1].flag, 1);
  EXPECT(elements[1].flags[one] && !elements[1].flags.x, 1);

  squares[one] = squares[0];
  squares[one][2] = float4(-1, -2, -3, -4);
  EXPECT(mul(squares[1], float4(0, 1, 0, 0)).x, 4);
  EXPECT(squares[1][2][3], -4);
  EXPECT(asfloat(integers[one][1][2]), 11);

  EXPECT(packed[one].b.z, 9);
  EXPECT(dot(packed[one].c, float2(1, 0)), 10);
  EXPECT(spread[2].y, 9);
  EXPECT(late.y, 13);
  EXPECT(early, 6);
}
