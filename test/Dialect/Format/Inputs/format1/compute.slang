// The source of the stored compute shader. With graphics.slang, it uses every
// decoration of format 1.

[__AttributeUsage(_AttributeTargets.Var)]
struct RangeAttribute { int low; float high; string unit; }
[__AttributeUsage(_AttributeTargets.Function)]
struct TagAttribute { int id; }

struct Angle : IDifferentiable {
  typealias Differential = float;
  no_diff float radians;
  [Differentiable] static float dzero() { return 0; }
  [Differentiable] static float dadd(float a, float b) { return a + b; }
}
struct Point : IDifferentiable {
  float x;
  no_diff float weight;
}
struct Base { int id; }
struct Item : Base { row_major float2x2 frame; float values[2]; }
enum Kind { Flat, Round }
interface IShape { float area(); }
struct Square : IShape { float side; float area() { return side * side; } }
struct Disc : IShape { float radius; float area() { return 3 * radius * radius; } }

[Range(0, 1.5, "m")] [[vk::binding(3, 1)]] globallycoherent RWStructuredBuffer<float> results : register(u2, space1);
StructuredBuffer<Item> items;
RWByteAddressBuffer bytes;
[[vk::image_format("rgba8")]] RWTexture2D<unorm float4> image;
Sampler2D lookup : register(t4) : register(s5);
cbuffer Frame { float time : packoffset(c1.y); }
[[vk::push_constant]] ConstantBuffer<Base> pushed;
[[vk::constant_id(7)]] const int bias = 2;

[__unsafeForceInlineEarly] float twice(float x) { return 2 * x; }
[Differentiable] float square(Point p, Angle a) { return twice(p.x) * p.x * p.weight + a.radians; }
[Differentiable] float unwrap(Optional<float> x, Base plain) { return x.value * plain.id; }
T first<T>(T value) { return value; }
float sum<each T : IFloat>(expand each T values) {
  float total = 0;
  expand total += (each values).toFloat();
  return total;
}

[Tag(4)] [shader("compute")] [numthreads(2, 2, 1)] [WaveSize(32)] [DerivativeGroupQuad]
void main(uint3 id : SV_DispatchThreadID, uniform StructuredBuffer<float> scales) {
  float scale = scales[0];
  var p = diffPair(Point(3, scale));
  var a = diffPair(Angle(1));
  bwd_diff(square)(p, a, 1);
  IShape shape = Square(time);
  if (bias == 2)
    shape = Disc(2);
  precise float total = p.d.x + shape.area() + sum(time, scale);
  Item item = items[id.x];
  total += item.frame[0][1] + item.values[1] + unwrap(scale, pushed);
  total += int(first(Kind.Round)) + lookup.SampleLevel(float2(0), 0).x;
  bytes.InterlockedAdd(0, 1);
  bytes.InterlockedAddF32(4, total);
  image[id.xy] = float4(total);
  results[id.x] = total;
}
