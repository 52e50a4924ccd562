// The source of the stored vertex and fragment shaders.

struct Varyings {
  float4 position : SV_Position;
  [[vk::location(0)]] nointerpolation int id : ID;
  [[vk::location(1)]] noperspective centroid float2 uv : TEXCOORD1;
  [[vk::location(2)]] sample precise float fog : FOG;
  [[vk::location(3)]] nointerpolation float corner : CORNER;
}
struct Targets {
  [[vk::location(0)]] [[vk::index(0)]] float4 color : SV_Target0;
  [[vk::location(0)]] [[vk::index(1)]] float4 blend : SV_Target1;
  float depth : SV_DepthLessEqual;
}

[[vk::input_attachment_index(2)]] SubpassInput<float4> previous;

[shader("vertex")] Varyings vertex(float4 position : POSITION, uint id : SV_VertexID) {
  return {position, id, position.xy, position.z, position.w};
}

[shader("fragment")] [earlydepthstencil] [MaximallyReconverges] [QuadDerivatives] [RequireFullQuads]
Targets fragment(Varyings input, float3 weights : SV_Barycentrics) {
  float4 color = float4(input.uv, input.fog, input.id) + weights.x;
  color.x += GetAttributeAtVertex(input.corner, 1);
  __target_switch {
  case hlsl: break;
  default: color += previous.SubpassLoad();
  }
  return {color, -color, 0.5};
}
