// Each form of operand in `spirv_asm`, by its result.
// RUN: %run %s -target spirv counts=5,6 report=zeros:4 -expect report=0,1 -expect counts=12,9
// RUN: %run %s -target spirv -O0 counts=5,6 report=zeros:4 -expect report=0,1 -expect counts=12,9

#include "Inputs/expect.slangh"

RWStructuredBuffer<uint> counts;
groupshared uint flags;

T twice<T : __BuiltinFloatingPointType>(T x) {
  return spirv_asm { result : $$T = OpFAdd $x $x };
}

vector<int, N> leading<let N : int>(int4 v) {
  return spirv_asm { __truncate $$vector<int, N> result $$int4 $v };
}

int component<let index : int>(int4 v) {
  return spirv_asm { OpCompositeExtract $$int result $v !index };
}

float splitWhole(float x, out float whole) {
  return spirv_asm { result : $$float = OpExtInst glsl450 Modf $x &whole };
}

// Both calls declare the same types and constants.
[ForceInline] uint carry(uint a, uint b) {
  return spirv_asm {
    OpName %both "both";
    %pair = OpTypeStruct $$uint $$uint;
    %both : %pair = OpIAddCarry $a $b;
    result : $$uint = OpCompositeExtract %both 1;
  };
}

int choose(bool condition, int a, int b) {
  return spirv_asm {
    OpSelectionMerge %merge None;
    OpBranchConditional $condition %yes %no;
    %yes = OpLabel;
    OpBranch %merge;
    %no = OpLabel;
    OpBranch %merge;
    %merge = OpLabel;
    result : $$int = OpPhi $a %yes $b %no;
  };
}

[numthreads(1, 1, 1)]
void main(int3 thread : SV_DispatchThreadID) {
  int4 v = opaque(int4(3, 4, 5, 6));
  EXPECT(1 + spirv_asm { %1 : $$int = OpIMul $v.x $(2); result = OpIAdd $$int %1 %1 } == 13);
  EXPECT(twice(opaque(1.5)) == 3 && twice(opaque(0.25l)) == 0.5);
  EXPECT(all(leading<2>(v) == int2(3, 4)) && leading<1>(v).x == 3 && leading<4>(v).w == 6);
  EXPECT(component<2>(v) == 5);
  EXPECT(carry(opaque(~0u), 1) == 1 && carry(opaque(1u), 1) == 0);
  EXPECT(spirv_asm { result : $$float = OpConstant -2.5 } == -2.5);
  EXPECT(spirv_asm { result : $$int64_t = OpConstant -0x100000000ll } == -0x100000000ll);
  EXPECT(spirv_asm { result : $$uint = OpConstant ScopeWorkgroup | 8 } == 10);
  // The opcode of OpISub.
  EXPECT(spirv_asm { result : $$int = 130 $v.w $v.x } == 3);
  EXPECT(spirv_asm {
    %wide : __sampledType(float2) = OpCopyObject __convertTexel(float2(v.xy));
    result : $$float4 = OpCopyObject %wide
  } == float4(3, 4, 0, 0));

  float whole;
  EXPECT(splitWhole(opaque(2.75), whole) == 0.75 && whole == 2);
  spirv_asm { OpStore &v.yx $(int2(7, 8)) };
  EXPECT(v == int4(8, 7, 5, 6));

  int sum = 0;
  for (int i = 0; i < v.z; ++i)
    sum += choose(i < 2, 10, 1);
  EXPECT(sum == 23);

  EXPECT(spirv_asm { result : $$uint3 = OpLoad builtin(NumWorkgroups : uint3) } == 1);
  EXPECT(spirv_asm { result : $$int3 = OpLoad builtin(GlobalInvocationId : int3) } == thread);

  flags = 1;
  spirv_asm {
    OpControlBarrier Workgroup Workgroup AcquireRelease | WorkgroupMemory;
    %old : $$uint = OpAtomicOr &flags Workgroup None $(4u);
  };
  EXPECT(flags == 5);
  EXPECT(spirv_asm { result : $$uint = OpAtomicIAdd &counts[0] Device Relaxed $(7u) } == 5);
  let second = __getStructuredBufferElementPtr(counts, 1);
  spirv_asm { OpStore $second $(9u) Aligned 4 };
}
