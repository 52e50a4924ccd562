// The source of stored IR with the ops that the other two shaders lack.

interface IShape { float area(); }
struct Square : IShape { float side; float area() { return side * side; } }
export struct Disc : IShape { float radius; float area() { return radius; } }

StructuredBuffer<IShape> shapes;
Texture2D textures[4];
SamplerState nearest;
RWTexture2D<uint> counts;
uniform float *pointer;

[noinline] float pick<let N : int>(int i) {
  static_assert(N > 0, "positive");
  switch (i) {
  case 0: return 1;
  default: return N;
  }
}
float marker() {
  __target_switch {
  case glsl: __intrinsic_asm "1.0";
  default: return 1;
  }
}

[shader("fragment")] float4 main(nointerpolation int i : I) : SV_Target {
  uint count, stride, height;
  shapes.GetDimensions(count, stride);
  Texture2D chosen = textures[NonUniformResourceIndex(i)];
  chosen.GetDimensions(0, count, stride, height);
  InterlockedAdd(counts[int2(i)], count);
  IShape shape = createDynamicObject<IShape>(0, 1.0);
  if (shape is Disc)
    discard;
  shape = Square(shapes[i].area());
  for (int k = 0; k < i; ++k)
    printf("%d", k);
  return chosen.Gather(nearest, 0) + chosen.Load(0) + chosen.CalculateLevelOfDetail(nearest, 0) +
         shape.area() + pick<2>(i) + marker() + pointer[i] + select(i > 0, 1, 2);
}
