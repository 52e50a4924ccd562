// Which device runs a job. These runs see no Vulkan driver but where they say so.
// DEFINE: %{alone} = env VK_DRIVER_FILES=%t.none VK_ICD_FILENAMES=%t.none CUDA_VISIBLE_DEVICES= \
// DEFINE:   shader-run %s result=0
// RUN: %{alone} steps=100000 -time | FileCheck %s --check-prefix CPU
// RUN: %{alone} steps=100000 -target all -expect result=100000
// RUN: shader-run %s result=0 steps=1 -device cpu -time | FileCheck %s --check-prefix CPU
// RUN: env SHADER_DIALECT_THREADS=3 %{alone} steps=1 -time | FileCheck %s --check-prefix THREE
// CPU: main: {{.*}} ms (median of 1 on CPU (
// THREE: 3 threads

// Debian's lavapipe would cut this loop short, so it is not the default.
// RUN: shader-run %s result=0 steps=100000 -expect result=100000

// RUN: not %{alone} steps=1 -device cuda 2> %t
// RUN: not %{alone} steps=1 -device vulkan 2>> %t
// RUN: not %{alone} steps=1 -device cuda:first 2>> %t
// RUN: not %{alone} steps=1 -device cpu -target glsl 2>> %t
// RUN: not %{alone} steps=1 -device cpu -draw vs,fs 2>> %t
// RUN: not %{alone} steps=1 -device vulkan -check-bounds 2>> %t
// RUN: not %{alone} -dispatch onlyVulkan 2>> %t
// RUN: FileCheck %s --input-file %t
// CHECK: error: cannot start CUDA: {{.+}}
// CHECK: there is no Vulkan driver
// CHECK: something like cuda:1
// CHECK: error: that -device runs none of these targets; it takes cpu
// CHECK: error: cannot run on cpu: only Vulkan draws
// CHECK: error: cannot run on spirv: only the CPU and CUDA report an index out of bounds
// CHECK: devices.slang:{{.*}} error: {{.*}}

// What only Vulkan can run goes there, unless another target is named.
// RUN: shader-run %s result=0 -dispatch onlyVulkan -expect result=1 2>&1 | count 0
// RUN: not shader-run %s result=0 -dispatch onlyVulkan -target spirv,cpu
// RUN: shader-run %s result=0 -dispatch onlyVulkan -target all 2>&1 | FileCheck %s --check-prefix LEFT
// LEFT: warning: the shader does not compile for cpu, which is left out

// RUN: not shader-run %s result=0 -dispatch differs -target all 2>&1 | FileCheck %s --check-prefix DIFFERS
// DIFFERS: error: on cpu, result[0] is 2 but should be 1

// A constant that sizes the workgroup may change between steps.
// RUN: %run %s result=0 width=3 -dispatch counts width=20 -dispatch counts -expect result=23

RWStructuredBuffer<uint> result;
uniform uint steps;
[vk::constant_id(0)] const int width = 1;

[numthreads(1, 1, 1)]
void main() {
  for (uint i = 0; i < steps; ++i)
    InterlockedAdd(result[0], 1);
}

[numthreads(1, 1, 1)]
void onlyVulkan() {
  __target_switch {
  case spirv: case glsl: case hlsl: result[0] = 1;
  }
}

[numthreads(1, 1, 1)]
void differs() {
  __target_switch {
  case cpp: result[0] = 2;
  default: result[0] = 1;
  }
}

[numthreads(width, 1, 1)]
void counts() { InterlockedAdd(result[0], 1); }
