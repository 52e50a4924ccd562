// DEFINE: %{compile} = not shader-translate %s -o %t.out
// RUN: %{compile} -target ptx -entry assembly 2> %t
// RUN: %{compile} -target cpu -entry wrongType 2>> %t
// RUN: %{compile} -target ptx -entry pixel 2>> %t
// RUN: %{compile} -target cpu -entry discards 2>> %t
// RUN: %{compile} -target ptx -entry oddQuads 2>> %t
// RUN: %{compile} -target ptx -entry onlyForCPU 2>> %t
// RUN: %{compile} -target cpu -entry derivative 2>> %t
// RUN: FileCheck %s --input-file %t

RWStructuredBuffer<float> output;

// CHECK: :[[@LINE+1]]:{{.*}} error: cannot compile the target code 'asm("trap;")' to PTX: it may only call a C math function or a common CUDA built-in
void trap() { __intrinsic_asm "asm(\"trap;\")"; }
[shader("compute")] [numthreads(1, 1, 1)] void assembly() { trap(); }

// CHECK: :[[@LINE+1]]:{{.*}} error: cannot compile the target code 'sinf' to CPU code
float sine(float3 x) { __intrinsic_asm "sinf"; }
[shader("compute")] [numthreads(1, 1, 1)] void wrongType() { output[0] = sine(output[1]); }

// CHECK: :[[@LINE+1]]:{{.*}} error: PTX has only compute shaders, but 'pixel' is a fragment shader
[shader("fragment")] float4 pixel() : SV_Target { return 1; }

// CHECK: :[[@LINE+1]]:{{.*}} error: 'discard' needs a fragment shader
[shader("compute")] [numthreads(1, 1, 1)] void discards() { discard; }

// CHECK: :[[@LINE+1]]:{{.*}} error: to take derivatives between its threads, 'oddQuads' needs even
[shader("compute")] [numthreads(3, 2, 1)] void oddQuads() { output[0] = ddx(output[1]); }

[require(cpp)] void host() {}
// CHECK: :[[@LINE+1]]:{{.*}} error: 'host' has [require(cpp)], which rules out PTX
[shader("compute")] [numthreads(1, 1, 1)] void onlyForCPU() { host(); }

// CHECK: :[[@LINE+1]]:{{.*}} error: a derivative cannot pass through 'expm1f($0)'
[Differentiable] float grow(float x) { __intrinsic_asm "expm1f($0)"; }
[shader("compute")] [numthreads(1, 1, 1)] void derivative() {
  output[0] = fwd_diff(grow)(diffPair(output[1], 1)).d;
}
