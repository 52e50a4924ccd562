// A `Conditional` may hold a system value, which exists only if the condition holds.
// RUN: shader-translate %s -DPRESENT=true -o %t.spv && %spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=PRESENT
// RUN: shader-translate %s -DPRESENT=false -target glsl | FileCheck %s --check-prefix=ABSENT --implicit-check-not=gl_

// PRESENT-DAG: BuiltIn PrimitiveId
// PRESENT-DAG: BuiltIn FragDepth
// PRESENT-DAG: OpVariable %_ptr_Output_float Output
// ABSENT: = vec4(2.0);

struct Pixel {
  float4 color : SV_Target;
  Conditional<float, PRESENT> depth : SV_Depth;
}

[shader("fragment")]
Pixel main(Conditional<uint, PRESENT> primitive : SV_PrimitiveID) {
  return {float4(primitive.get() ?? 2), 0.5};
}
