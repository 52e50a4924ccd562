// An explicit constant id keeps a parameter block out of set 0, and a register
// on push constants still takes its binding. The values are slangc's.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines --check-prefix PLAIN
// RUN: %compile-spirv -DID && %interface | FileCheck %s --match-full-lines --check-prefix ID
// RUN: %compile-spirv -DREGISTER && %interface | FileCheck %s --match-full-lines --check-prefix REGISTER

#ifdef ID
[[vk::constant_id(0)]] const int count = 1;
#else
[SpecializationConstant] const int count = 1;
#endif

#ifdef REGISTER
[[vk::push_constant]] ConstantBuffer<float> gain : register(b0);
Texture2D after;
#else
[[vk::push_constant]] ConstantBuffer<float> gain;
#endif

struct Output { RWStructuredBuffer<float> values; };
ParameterBlock<Output> output;

[shader("compute")]
void computeMain() { output.values[count] = gain; }

// PLAIN: compute: push {0}, storage 0.0 {0[4]}
// PLAIN-NEXT: constants: [0]
// PLAIN-NEXT: count specializationConstant:0
// PLAIN-NEXT: gain pushConstantBuffer:0
// PLAIN-NEXT: output subElementRegisterSpace:0 {values descriptorTableSlot:0}

// ID: compute: push {0}, storage 1.0 {0[4]}
// ID-NEXT: constants: [0]
// ID-NEXT: count specializationConstant:0
// ID-NEXT: gain pushConstantBuffer:0
// ID-NEXT: output subElementRegisterSpace:1 {values descriptorTableSlot:0}

// REGISTER: compute: push {0}, storage 1.0 {0[4]}
// REGISTER-NEXT: constants: [0]
// REGISTER-NEXT: count specializationConstant:0
// REGISTER-NEXT: gain pushConstantBuffer:0 descriptorTableSlot:0
// REGISTER-NEXT: after descriptorTableSlot:1
// REGISTER-NEXT: output subElementRegisterSpace:1 {values descriptorTableSlot:0}
