// Rasterizer-ordered resources get an interlock, where the target does not order them itself.
// RUN: shader-translate %s -o %t.spv -reflection-json %t.json && %spirv-val %t.spv
// RUN: FileCheck %s --check-prefix=JSON < %t.json
// RUN: shader-translate %s -target spirv-asm -entry narrow | FileCheck %s --check-prefix=NARROW
// RUN: shader-translate %s -target spirv-asm -entry own | FileCheck %s --check-prefix=OWN
// RUN: shader-translate %s -target glsl -entry own -o %t.frag && %glslang %t.frag
// RUN: shader-translate %s -target spirv-asm -entry plain | FileCheck %s --check-prefix=PLAIN
// RUN: shader-translate %s -target glsl -entry early -o %t.frag && %glslang %t.frag
// RUN: FileCheck %s --check-prefix=EARLY < %t.frag
// RUN: shader-translate %s -target hlsl | FileCheck %s --check-prefix=HLSL --implicit-check-not=Interlock(

// JSON-COUNT-4: "access": "rasterOrdered"
// HLSL: RasterizerOrderedTexture2D<float4> colors : register(u
// HLSL: RasterizerOrderedBuffer<uint> texels : register(u
// HLSL: RasterizerOrderedStructuredBuffer<float> depths : register(u
// HLSL: RasterizerOrderedByteAddressBuffer words : register(u
RasterizerOrderedTexture2D<float4> colors;
RasterizerOrderedBuffer<uint> texels;
RasterizerOrderedStructuredBuffer<float> depths;
RasterizerOrderedByteAddressBuffer words;
RWStructuredBuffer<float> unordered;

// NARROW: OpCapability FragmentShaderPixelInterlockEXT
// NARROW: PixelInterlockOrderedEXT
// NARROW: OpDecorate %colors Coherent
// NARROW: Sin
// NARROW: OpBeginInvocationInterlockEXT
// NARROW: OpImageRead
// NARROW: OpImageWrite
// NARROW-NEXT: OpEndInvocationInterlockEXT
// NARROW: Cos
[shader("fragment")]
float4 narrow(float4 at : SV_Position) : SV_Target {
  unordered[0] = sin(at.z);
  colors[uint2(at.xy)] += 0.5;
  return cos(at.z);
}

void count(uint index) {
  texels[index] += 1;
  words.Store(4 * index, words.Load(4 * index) + 1);
}

// EARLY: void main()
// EARLY: beginInvocationInterlockARB();
// EARLY-NOT: return
// EARLY: endInvocationInterlockARB();
[shader("fragment")]
void early(float4 at : SV_Position) {
  for (uint i = 0; i < uint(at.x); ++i)
    if (depths[i] < at.z)
      return;
  count(uint(at.x));
}

// OWN: OpBeginInvocationInterlockEXT
// OWN-NOT: OpBeginInvocationInterlockEXT
[noinline] void lower(float depth) {
  beginInvocationInterlock();
  depths[0] = min(depths[0], depth);
  endInvocationInterlock();
}

[shader("fragment")]
void own(float4 at : SV_Position) { lower(at.z); }

// PLAIN-NOT: Interlock
[shader("fragment")]
void plain(float4 at : SV_Position) { unordered[0] = at.z; }
