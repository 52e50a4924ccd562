// On a CPU, what the lanes share stays scalar, and neighbours take one vector load.
// RUN: shader-translate -import-slang %s | shader-opt --slangir-to-llvm=target=cpu | FileCheck %s

StructuredBuffer<float> input;
RWStructuredBuffer<float> output;

// CHECK-LABEL: llvm.func @slang_neighbours(
// CHECK-NOT: gather
// CHECK: llvm.intr.masked.load
// CHECK-NOT: scatter
// CHECK: llvm.intr.masked.store
[shader("compute"), numthreads(64, 1, 1)]
void neighbours(uint thread : SV_DispatchThreadID, uniform uint first) {
  output[thread] = input[first + thread];
}

// The counter and the tile are uniform, though lanes skip and leave.
// CHECK-LABEL: llvm.func @slang_tiles(
// CHECK-NOT: gather
// CHECK: llvm.load %{{.*}} invariant {{.*}} -> f32
// CHECK-NOT: gather
[shader("compute"), numthreads(8, 8, 1)]
void tiles(uint2 pixel : SV_DispatchThreadID) {
  uint2 tile = pixel / 16;
  float sum = 0;
  for (uint i = 0; i < 100; i++) {
    float value = input[(tile.y * 8 + tile.x) * 100 + i];
    if (value < pixel.x)
      continue;
    sum += value;
    if (sum > 9)
      break;
  }
  output[pixel.y * 128 + pixel.x] = sum;
}

// CHECK-LABEL: llvm.func @slang_straddles(
// CHECK: llvm.intr.masked.gather
[shader("compute"), numthreads(8, 8, 1)]
void straddles(uint2 pixel : SV_DispatchThreadID) {
  output[pixel.y * 128 + pixel.x] = input[pixel.x / 12];
}
