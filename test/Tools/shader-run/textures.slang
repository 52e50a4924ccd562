// An array's axes are those of the texture, and then its channels.
// DEFINE: %{files} = %python %S/Inputs/data_files.py
// DEFINE: %{read} = %run %s found=zeros:1
// RUN: %{files} write %t && cd %t
// RUN: %{read} -dispatch readColor color=2x4.npy -expect found=5,0,0,1
// RUN: %{read} -dispatch readColor color=2x2x3.npy -expect found=9,10,11,1 -target %{all}
// RUN: %{read} -dispatch readColor color=2x2:1,2,3,4 -expect found=4,0,0,1
// RUN: %{read} -dispatch readVolume volume=2x2x3.npy -expect found=11,0,0,1

// An element has the channels that the source declares.
// RUN: %{read} -dispatch readNarrow scene.height=2x4.npy table=1,2,3,4 pairs[0]=5,6,7,8 \
// RUN:   -expect found=5,2,7,8 -target %{all}
// RUN: %run %s -dispatch writeGrey grey=zeros:2x1 -target %{all} \
// RUN:   | FileCheck %s --check-prefix GREY --match-full-lines
// GREY: grey[1] = 9

// RUN: %run %s -dispatch writeColor canvas=2x2x3.npy -save canvas=saved.npy
// RUN: %run %s -dispatch writeColor canvas=2x2x3.npy -expect canvas=saved.npy
// RUN: %{files} show saved.npy | FileCheck %s --check-prefix SAVED
// SAVED: <f4 (2, 2, 3) 0 1 2 7 7 7 6 7 8

// RUN: not %{read} -dispatch readColor color=2x2x2x2.npy 2> log
// RUN: not %run %s -dispatch writeGrey grey=2x2x3.npy 2>> log
// RUN: not %run %s -dispatch writeBytes bytes=1,2,3,4 2>> log
// RUN: not %run %s -dispatch writeGrey -dispatch readAsIntegers grey=zeros:2x1 found=zeros:1 2>> log
// RUN: FileCheck %s --input-file log
// CHECK: the shape (2, 2, 2, 2) has too many axes
// CHECK: the value has 3 channels, but a texel has only 1
// CHECK: element 0 has 2, which 'unorm8' cannot hold
// CHECK: cannot bind '{{.*}}grey': two shaders give it different formats or axes

struct Scene
{
    Texture2D<float> height;
}

Texture2D color;
Texture3D volume;
ParameterBlock<Scene> scene;
Buffer<float> table;
Texture1D<float2> pairs[1];
RWTexture2D<float> grey;
RWTexture2D<float4> canvas;
[format("rgba8")] RWTexture2D<float4> bytes;
RWStructuredBuffer<float4> found;

[numthreads(1, 1, 1)]
void readColor() { found[0] = color[uint2(1, 1)]; }

[numthreads(1, 1, 1)]
void readVolume() { found[0] = volume[uint3(2, 1, 1)]; }

[numthreads(1, 1, 1)]
void readNarrow() { found[0] = float4(scene.height[uint2(1, 1)], table[1], pairs[0][1]); }

[numthreads(1, 1, 1)]
void readAsIntegers(uniform Texture2D<int> grey) { found[0] = grey[uint2(0)]; }

[numthreads(1, 1, 1)]
void writeGrey() { grey[uint2(1, 0)] = 9; }

[numthreads(1, 1, 1)]
void writeColor() { canvas[uint2(1, 0)] = 7; }

[numthreads(1, 1, 1)]
void writeBytes() { bytes[uint2(0)] = 1; }
