// With the capability, a discarded fragment goes on as a helper, so its
// neighbours' derivatives stay right.
// RUN: %run %s -target spirv,glsl -capability spvDemoteToHelperInvocation \
// RUN:   -draw vertexMain,fragmentMain target0=zeros:2x1 -expect target0=0,0,0,0,3,-1,0,1
// RUN: shader-translate %s -entry fragmentMain -target spirv-asm | FileCheck %s --check-prefix=KILL
// RUN: shader-translate %s -entry fragmentMain -target glsl \
// RUN:   -profile glsl_450+GL_EXT_demote_to_helper_invocation | FileCheck %s --check-prefix=GLSL

// KILL: OpKill
// KILL: OpIsHelperInvocationEXT
// GLSL: demote;
// GLSL: helperInvocationEXT()

[shader("vertex")]
float4 vertexMain(uint corner : SV_VulkanVertexID) : SV_Position {
  return float4(corner == 1 ? 3 : -1, corner == 2 ? 3 : -1, 0, 1);
}

[shader("fragment")]
float4 fragmentMain(float4 position : SV_Position) : SV_Target {
  if (position.x < 1)
    discard;
  float helps = IsHelperLane();
  return float4(ddx_fine(3 * position.x), ddx_fine(helps), helps, 1);
}
