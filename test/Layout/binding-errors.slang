// RUN: not shader-translate %s -DSYNTAX 2>&1 | FileCheck %s --check-prefix SYNTAX --implicit-check-not error:
// RUN: not shader-translate %s -target hlsl -entry main 2>&1 | FileCheck %s --check-prefix CLASS
// RUN: not shader-translate %s -target spirv -entry main -o %t.spv 2>&1 | FileCheck %s --check-prefix PUSH
// RUN: not shader-translate %s -DDEFAULT -target spirv -entry main -o %t.spv 2>&1 | FileCheck %s --check-prefix DEFAULT

#ifdef SYNTAX
// SYNTAX: :[[@LINE+1]]:{{.*}} error: expected a register: 'b', 's', 't' or 'u', and then a number
Texture2D unnumbered : register(t);
// SYNTAX: :[[@LINE+1]]:{{.*}} error: expected a register space, such as 'space1'
SamplerState twoRegisters : register(s0, s1);
// SYNTAX: :[[@LINE+1]]:{{.*}} error: 'block' takes a whole descriptor set, so its binding must be 0
[[vk::binding(2, 1)]] ParameterBlock<float> block;
#endif

struct Outputs { RWStructuredBuffer<float> values; }
// CLASS: :[[@LINE+1]]:{{.*}} error: 'result' takes no 't' register
Outputs result : register(t0);
[[vk::push_constant]] ConstantBuffer<float> pushed;

#ifdef DEFAULT
// DEFAULT: :[[@LINE+1]]:{{.*}} error: the default of a specialization constant must be a constant
[SpecializationConstant] const float computed = result.values[1];
#endif

// PUSH: :[[@LINE+2]]:{{.*}} error: Vulkan allows one block of push constants, but 'main' uses '{{.*}}' and '{{.*}}'
[shader("compute")]
void main(uniform float gain) { result.values[0] = gain * pushed; }
