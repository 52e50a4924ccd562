// A `tbuffer` is a read-only storage buffer on Vulkan, so it has std430 layout.
// RUN: %run %s -target spirv,glsl Palette=1,2,3,4,5,6,7,8 extra=9,10 sum=0 -expect sum=25
// RUN: shader-translate %s -target hlsl -reflection-json %t.json | FileCheck %s
// RUN: FileCheck %s --check-prefix=JSON < %t.json

// CHECK: TextureBuffer<{{.*}}> Palette : register(t3);
// JSON: "kind": "shaderResource"
// JSON: "kind": "textureBuffer"
tbuffer Palette : register(t3) {
  float4 tint;
  float weights[4];
}

struct Extra { float2 values; }
// CHECK: TextureBuffer<Extra> extra : register(t0);
TextureBuffer<Extra> extra;
RWStructuredBuffer<float> sum;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { sum[0] = tint.y + weights[1] + weights[2] + extra.values.y; }
