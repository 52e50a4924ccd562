// RUN: %wgsl %s --draw | FileCheck %s --match-full-lines

// CHECK:      1 0.5 7 14
// CHECK-NEXT: 2 0.5 7 14
// CHECK-NEXT: 3 0.5 7 14
// CHECK-NEXT: 0 0 0 0

struct Corner {
  float4 position : SV_Position;
  float2 uv;
  int id;
  nointerpolation float2x2 basis;
  noperspective float weights[2];
};

Sampler2D picture;

[shader("vertex")]
Corner place(uint vertex : SV_VertexID, int instance : SV_InstanceID) {
  float2 uv = float2(vertex & 1, vertex >> 1) * 2;
  return {float4(uv.x * 2 - 1, 1 - uv.y * 2, 0, 1), uv, 7 + instance, float2x2(1, 2, 3, 4), {10, 11}};
}

[shader("fragment")]
float4 shade(Corner corner) : SV_Target {
  float texel = 255 * picture.Sample(corner.uv).x;
  float slope = ddx(corner.uv.x);
  if (all(corner.position.xy > 1))
    discard;
  return float4(round(texel), slope, corner.id, corner.basis[1][0] + corner.weights[1]);
}
