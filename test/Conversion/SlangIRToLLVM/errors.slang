// RUN: not shader-translate %s -target cpu -entry crowded -o %t.out 2> %t
// RUN: not shader-translate %s -target ptx -entry narrow -o %t.out 2>> %t
// RUN: not shader-translate %s -target ptx -entry roomy -o %t.out 2>> %t
// RUN: not shader-translate %s -target ptx -entry tabled -DTABLE -o %t.out 2>> %t
// RUN: not shader-translate %s -target cpu -entry roomy -processor abacus -o %t.out 2>> %t
// RUN: echo 'module {}' | not shader-opt --convert-slangir-to-llvm=target=hlsl 2>> %t
// RUN: echo 'module {}' | not shader-opt --convert-slangir-to-llvm=target=ptx 2>> %t
// RUN: FileCheck %s < %t

RWStructuredBuffer<float> output;

// CHECK: :[[@LINE+1]]:{{.*}} error: a workgroup of this target has from 1 to 1024 threads
[numthreads(64, 32, 1)] void crowded() {}

// CHECK: :[[@LINE+1]]:{{.*}} error: a wave size other than 32 is not supported in PTX
[numthreads(64, 1, 1), WaveSize(16)] void narrow() {}

// CHECK: :[[@LINE+1]]:{{.*}} error: more than 48 KiB of groupshared memory is not supported in PTX
groupshared float tile[20000];
[numthreads(64, 1, 1)] void roomy(uint i : SV_GroupIndex) { output[i] = tile[i]++; }

#ifdef TABLE
uniform float table[20000];
// CHECK: :[[@LINE+1]]:{{.*}} error: more than 64 KiB of global parameters is not supported in PTX
[numthreads(64, 1, 1)] void tabled(uint i : SV_GroupIndex) { output[i] = table[i]; }
#endif

// CHECK: error: 'abacus' is not a processor of this target
// CHECK: error: 'hlsl' is not a target that LLVM compiles
// CHECK: error: the module has no entry point
