// `__target_switch` takes the most specific case that the profile allows.
// DEFINE: %{taken} = shader-translate %s -entry main -stage compute
// RUN: %{taken} -target spirv-asm | FileCheck %s -DCASE=1014
// RUN: %{taken} -target spirv-asm -profile spirv_1_3 | FileCheck %s -DCASE=1000
// RUN: %{taken} -target spirv-asm -profile spirv_1_6 | FileCheck %s -DCASE=1016
// RUN: %{taken} -target spirv-asm -capability spvImageQuery | FileCheck %s -DCASE=1099
// RUN: %{taken} -target hlsl | FileCheck %s -DCASE=4000
// RUN: %{taken} -target hlsl -profile cs_6_2 | FileCheck %s -DCASE=2060
// RUN: %{taken} -target hlsl -profile sm_6_6+spvImageQuery | FileCheck %s -DCASE=2066
// RUN: %{taken} -target glsl | FileCheck %s -DCASE=4000
// RUN: %{taken} -target glsl -profile glsl_460 | FileCheck %s -DCASE=3450

// CHECK: [[CASE]]
RWStructuredBuffer<int> result;

int choose() {
  __target_switch {
  case spirv: return 1000;
  case spirv_1_6: return 1016;
  case spirv_1_4: return 1014;
  case spvImageQuery: return 1099;
  case _sm_6_0: return 2060;
  case _sm_6_6: return 2066;
  case _GLSL_450: return 3450;
  default: return 4000;
  }
}

[numthreads(1, 1, 1)]
void main() { result[0] = choose(); }
