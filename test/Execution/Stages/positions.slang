// Direct3D's conventions for positions, on Vulkan. The triangle covers the half
// where y is negative, and its w is 2.
// RUN: %run %s -target spirv,glsl -draw vertexMain,fragmentMain target0=zeros:1x2 \
// RUN:   -expect target0=0.5,0,0,0,0,0,0,0
// RUN: %run %s -target spirv,glsl -draw vertexMain,fragmentMain target0=zeros:1x2 \
// RUN:   -fvk-invert-y -fvk-use-dx-position-w -expect target0=0,0,0,0,2,0,0,0

float4 vertexMain(uint index : SV_VulkanVertexID) : SV_Position {
  return 2 * float4(4.0 * index - 4, index == 1 ? -4 : 0, 0, 1);
}

float4 fragmentMain(float4 position : SV_Position) : SV_Target { return float4(position.w, 0, 0, 0); }
