// On CUDA and the CPU every parameter is bytes. Inputs/addresses.json is slangc's
// for `-target cuda`.
// RUN: shader-translate --import-slang %s -entry run -o %t.mlir
// RUN: shader-opt %t.mlir --slangir-autodiff=target=ptx --slangir-reflect=mark-use -o /dev/null > %t.json
// RUN: %python -m json.tool --sort-keys --compact %t.json | diff - %S/Inputs/addresses.json

// A launch block needs more than slangc's schema tells.
// RUN: shader-opt %t.mlir --slangir-autodiff=target=cpu --slangir-reflect=for-runtime -o /dev/null > %t.json
// RUN: FileCheck %s --input-file %t.json
// RUN: %python -m json.tool --compact %t.json | FileCheck %s --check-prefix USED
// CHECK:      "name": "byColumns",
// CHECK:      "rowStride": 4,
// CHECK-NEXT: "columnStride": 8,
// CHECK:      "name": "byRows",
// CHECK:      "rowStride": 12,
// CHECK-NEXT: "columnStride": 4,
// CHECK:      "name": "count",
// CHECK:      "defaultBits": 5
// USED{LITERAL}: "usedParts":[[0],[2,0],[6],[7],[8],[11]]

// Each field follows a byte, which shows its alignment.
struct Record {
  bool a; half3 halves;
  bool b; half4 moreHalves;
  bool c; float2x3 byColumns;
  bool d; row_major float2x3 byRows;
  bool e; double4 doubles;
  bool f; bool2 flags;
  bool g; float3 points[2];
  bool h; float *pointer;
};

struct Material { float gloss; Texture2D maps[2]; SamplerState sampler; ConstantBuffer<float4> tint; };

RWStructuredBuffer<Record> records;
uniform bool flag;
ParameterBlock<Material> material;
cbuffer Empty {}
[[vk::binding(3, 2)]] RWByteAddressBuffer bytes;
AppendStructuredBuffer<float> events;
[[vk::constant_id(3)]] const int count = 5;
[[vk::push_constant]] uniform float3 pushed;

[numthreads(4, 1, 1)]
void run(uint id : SV_DispatchThreadID, uniform bool on, Buffer<float> input, uniform float4 gain) {
  records[id].points[0] = pushed * gain.x * material.gloss * count;
}
