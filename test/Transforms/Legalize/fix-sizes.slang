// RUN: shader-translate --import-slang %s -o %t.mlir
// RUN: shader-opt %t.mlir --slangir-autodiff=target=cpu --slangir-fix-sizes=values=width=2,depth=9,other=1 \
// RUN:   | FileCheck %s
// CHECK-DAG: numthreads = [2, 9, 5]
// CHECK-DAG: @narrow {{.*}}array<f32, 4>
// CHECK-DAG: @deep {{.*}}array<f32, 9>

// RUN: not shader-translate %s -target ptx -fix-size width=0 2>&1 | FileCheck %s --check-prefix ZERO
// ZERO: error: 'width' is a size, so it cannot be 0
// RUN: not shader-translate %s -target ptx -fix-size width 2>&1 | FileCheck %s --check-prefix FLAG
// FLAG: a name, = and a number, or default

[SpecializationConstant] const int width = 4;
[SpecializationConstant] const int depth = 3;
[SpecializationConstant] const int height = 5;
groupshared float narrow[width];
groupshared float deep[depth];
RWStructuredBuffer<float> result;

[shader("compute")] [numthreads(width, depth, height)]
void main(uint3 id : SV_GroupThreadID) {
  narrow[id.x] = deep[id.y] = 1;
  GroupMemoryBarrierWithGroupSync();
  result[0] = narrow[1] + deep[1];
}
