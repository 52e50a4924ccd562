// A `constexpr` parameter is a constant to the target, without optimization too.
// RUN: shader-translate %s -O0 -target spirv-asm | FileCheck %s

Texture2D image;
SamplerState filter;

// CHECK-COUNT-2: OpImageSampleImplicitLod {{.*}} ConstOffset
[noinline]
float4 tap(float2 uv, constexpr int2 offset) { return image.Sample(filter, uv, offset); }

[shader("fragment")]
float4 main(float2 uv : TEXCOORD) : SV_Target { return tap(uv, int2(1, 0)) + tap(uv, int2(0, 1)); }
