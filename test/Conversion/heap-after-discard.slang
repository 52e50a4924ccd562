// A view of a heap has no variable to erase along with the code after a `discard`.
// RUN: shader-translate %s -capability spvDescriptorHeapEXT -o %t.spv && %current-spirv-val %t.spv

uniform Texture2D.Handle picture;

[shader("fragment")]
float4 main(float4 at : SV_Position) : SV_Target {
  float4 color = picture.Load(int3(at.xyz));
  if (color.x > 0) {
    discard;
    return color * 2 + picture.Load(0);
  }
  return color;
}
