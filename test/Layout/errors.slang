// RUN: not shader-translate %s -target spirv -o %t.spv 2>&1 | FileCheck %s --implicit-check-not error:
// RUN: not shader-translate %s -target hlsl -entry vulkanOnly 2>&1 | FileCheck %s --check-prefix HLSL

// CHECK: errors.slang:[[@LINE+1]]:{{.*}} error: unknown system-value semantic 'SV_Colour'
[shader("fragment")] void unknown(float4 c : SV_Colour) {}

// CHECK: errors.slang:[[@LINE+1]]:{{.*}} error: 'SV_Depth' cannot be an input of a fragment shader
struct Reversed { float depth : SV_Depth; };
[shader("fragment")] void direction(Reversed input) {}

// CHECK: errors.slang:[[@LINE+1]]:{{.*}} error: 'SV_GroupID' cannot have the type 'float3'; use 'uint3'
[shader("compute")] void mistyped(float3 id : SV_GroupID) {}

// CHECK: errors.slang:[[@LINE+1]]:{{.*}} error: 'SV_DepthLessEqual' repeats an earlier output
[shader("fragment")] void twice(out float a : SV_Depth, out float b : SV_DepthLessEqual) { a = b = 0; }

// CHECK: errors.slang:[[@LINE+1]]:{{.*}} error: an input of a compute shader needs a system-value semantic
[shader("compute")] void varying(float x : TEXCOORD) {}

// CHECK: errors.slang:[[@LINE+1]]:{{.*}} error: a stage input cannot have the type 'bool2'
[shader("vertex")] void flags(bool2 b : FLAGS) {}

// CHECK: errors.slang:[[@LINE+1]]:{{.*}} error: a stage input cannot have the type 'DifferentialPair<float>'
[shader("vertex")] void pair(DifferentialPair<float> p : PAIR) {}

// CHECK: errors.slang:[[@LINE+1]]:{{.*}} error: a stage input cannot have the type 'CoopVec<float, 4>'
[shader("vertex")] void cooperative(CoopVec<float, 4> v : VALUES) {}

typealias Tile = linalg.CoopMat<float, MemoryScope.Subgroup, 1, 1, linalg.CoopMatMatrixUse.MatrixA>;
// CHECK: errors.slang:[[@LINE+1]]:{{.*}} error: a stage input cannot have the type '{{.*}}CoopMat<
[shader("vertex")] void tile(Tile m : VALUES) {}

// CHECK: errors.slang:[[@LINE+1]]:{{.*}} error: 'float[2000]' is too large for a stage input
[shader("vertex")] void large(float a[2000] : VALUES) {}

// CHECK: errors.slang:[[@LINE+1]]:{{.*}} error: an entry point cannot take a parameter by reference
[shader("compute")] void reference(__ref uint i : SV_GroupIndex) {}

// CHECK: errors.slang:[[@LINE+1]]:{{.*}} error: a location must be from 0 to 1023
[shader("vertex")] void far([[vk::location(0x7fffffff)]] float x) {}

struct Half { [[vk::location(1)]] float a; float b; };
// CHECK: errors.slang:[[@LINE+1]]:{{.*}} error: either all the fields of 'Half' need a 'vk::location', or none
[shader("vertex")] void mixed(Half input) {}

// HLSL: errors.slang:[[@LINE+1]]:{{.*}} error: HLSL has no 'SV_DrawIndex'
[shader("vertex")] void vulkanOnly(uint draw : SV_DrawIndex) {}

struct Textured { float2 uv; Texture2D map; };
// CHECK: errors.slang:[[@LINE+1]]:{{.*}} error: a stage input cannot have the type 'Texture2D<float4>'
[shader("fragment")] void resource(Textured input) {}

// CHECK: errors.slang:[[@LINE+1]]:{{.*}} error: 'tail' is in a constant buffer, which cannot hold an unsized array
uniform float tail[];
