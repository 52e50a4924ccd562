// `spirv_asm` is checked against SPIR-V's grammar, even where nothing calls it.
// RUN: not shader-translate %s 2>&1 | FileCheck %s --implicit-check-not error:

void faults(int x, const int fixed) {
  // CHECK: :[[@LINE+1]]:15: error: SPIR-V has no instruction 'OpTeleport'; a newer one can go by its opcode
  spirv_asm { OpTeleport };
  // CHECK: :[[@LINE+1]]:{{.*}} error: only the compiler may write 'OpFunctionEnd'
  spirv_asm { OpFunctionEnd };
  // CHECK: :[[@LINE+1]]:{{.*}} error: 'result' may only be what the last instruction defines; copy a value to it with 'OpCopyObject'
  spirv_asm { result : $$int = OpUndef; OpNop };
  // CHECK: :[[@LINE+1]]:{{.*}} error: 'result' needs a type that is written '$$T'
  spirv_asm { %t = OpTypeBool; result : %t = OpUndef };
  // CHECK: :[[@LINE+1]]:{{.*}} error: 'OpStore' has no result
  spirv_asm { %a = OpStore &x $x };
  // CHECK: :[[@LINE+1]]:{{.*}} error: 'OpTypeBool' has no type
  spirv_asm { %a : $$int = OpTypeBool };
  // CHECK: :[[@LINE+1]]:{{.*}} error: 'OpNot' takes no more operands
  spirv_asm { %a : $$int = OpNot $x $x };
  // CHECK: :[[@LINE+1]]:{{.*}} error: 'OpStore' needs more operands
  spirv_asm { OpStore &x $x Aligned };
  // CHECK: :[[@LINE+1]]:{{.*}} error: 'OpExtInst' needs more operands
  spirv_asm { %a : $$int = OpExtInst glsl450 SMin $x };
  // CHECK: :[[@LINE+1]]:{{.*}} error: 'Acquire' is no enumerant that SPIR-V allows here
  spirv_asm { OpMemoryBarrier Acquire Device };
  // CHECK: :[[@LINE+1]]:{{.*}} error: 'Weather' is no enumerant that SPIR-V allows here
  spirv_asm { %a : $$int = OpLoad builtin(Weather : int) };
  // CHECK: :[[@LINE+1]]:{{.*}} error: 'OpNot' takes an id, such as '%name' or '$(value)' here
  spirv_asm { %a : $$int = OpNot 1 };
  // CHECK: :[[@LINE+1]]:{{.*}} error: 'OpCompositeExtract' takes a literal
  spirv_asm { %a : $$int = OpCompositeExtract $x $x };
  // CHECK: :[[@LINE+1]]:{{.*}} error: this number needs over 32 bits
  spirv_asm { %a : $$int = OpCompositeExtract $x 0x100000000 };
  // CHECK: :[[@LINE+1]]:{{.*}} error: '%a' is defined twice
  spirv_asm { %a = OpTypeBool; %a = OpTypeVoid };
  // CHECK: :[[@LINE+1]]:{{.*}} error: no instruction here defines '%b'
  spirv_asm { %a : $$int = OpNot %b };
  // CHECK: :[[@LINE+1]]:{{.*}} error: cannot take the address of
  spirv_asm { OpStore &fixed $x };
}
