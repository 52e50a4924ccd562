// Functions that a shader defines by an opcode or by the name of one of slangc's ops.
// RUN: %run %s -target %{all} report=zeros:4 -expect report=0,1

#include "Inputs/expect.slangh"

// The bodies are for the targets without SPIR-V, and the sign tells which one ran.
[[vk::spirv_instruction(128)]] int sum(int a, int b) { return -(a + b); }
[[vk::spirv_instruction(31, "GLSL.std.450")]] float2 root(float2 x) { return sqrt(x); }
[[vk::spirv_instruction(62)]] void assign(inout int place, int value) { place = value; }

__intrinsic_op(cmpGT) vector<bool, N> above<T, let N : int>(vector<T, N> a, vector<T, N> b);
__intrinsic_op(irem) int remainder(int a, int b);
__intrinsic_op(select) float2 pick(bool2 condition, float2 a, float2 b);
__intrinsic_op(castFloatToInt) int2 whole(float2 x);
__intrinsic_op(bitCast) uint bits(float x);

int getSign() {
  __target_switch {
  case spirv:
  case glsl:
    return 1;
  default:
    return -1;
  }
}

[numthreads(1, 1, 1)]
void main() {
  EXPECT(sum(opaque(2), 3) == 5 * getSign());
  NEAR(root(opaque(float2(4, 9))), float2(2, 3));
  int place = 0;
  assign(place, opaque(4));
  EXPECT(place == 4);

  EXPECT(above(opaque(float2(1, 3)), float2(2)) == bool2(false, true));
  EXPECT(remainder(opaque(-7), 4) == -3);
  EXPECT(pick(opaque(bool2(true, false)), float2(1, 2), float2(3, 4)) == float2(1, 4));
  EXPECT(whole(opaque(float2(1.5, -2.5))) == int2(1, -2));
  EXPECT(bits(opaque(1.0)) == 0x3f800000);
}
