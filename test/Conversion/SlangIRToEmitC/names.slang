// Names that a target reserves, or that would hide what the code calls.
// RUN: shader-translate %s -target hlsl -o %t.hlsl && FileCheck %s --check-prefix=HLSL < %t.hlsl
// RUN: %glslang -D -e main -S comp --target-env vulkan1.1 --auto-map-bindings %t.hlsl
// RUN: shader-translate %s -target glsl -o %t.comp && FileCheck %s --check-prefix=GLSL < %t.comp
// RUN: %glslang %t.comp

struct Light { float power; };
// HLSL:      Light Light_1;
// HLSL-NEXT: Light other;
// GLSL:      Light Light;
struct Lights { ::Light Light; ::Light other; };

RWStructuredBuffer<Lights> lights;
RWTexture2D<int> counts;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint i : SV_DispatchThreadID)
{
    // HLSL: int InterlockedMax_1 =
    // GLSL: int imageAtomicMax_1 =
    int imageAtomicMax = counts[uint2(i)];
    {
        int InterlockedMax = imageAtomicMax * imageAtomicMax;
        // HLSL: int typeid_1 =
        // GLSL: int _gl_a_b =
        int typeid = InterlockedMax * InterlockedMax, gl_a__b = typeid * typeid;
        ::InterlockedMax(counts[uint2(0)], gl_a__b * gl_a__b);
    }
    lights[i].other = lights[0].Light;
}
