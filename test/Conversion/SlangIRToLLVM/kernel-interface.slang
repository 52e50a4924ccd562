// A CUDA kernel has slangc's interface, or else the runtime's.
// RUN: shader-translate %s -target ptx -entry scale -o %t.ptx && FileCheck %s < %t.ptx
// RUN: shader-translate %s -target ptx -entry scale -launch-block -bounds report -o %t.block.ptx
// RUN: FileCheck %s --check-prefix=BLOCK < %t.block.ptx
// RUN: not shader-translate %s -target ptx -entry scale -bounds report 2>&1 | FileCheck %s --check-prefix=NO-BLOCK
// RUN: %if ptxas %{ ptxas -arch sm_90 %t.ptx -o %t.cubin && ptxas -arch sm_90 %t.block.ptx -o %t.cubin %}

// NO-BLOCK: error: '-bounds report' without '-launch-block' is not supported in PTX

// CHECK: .visible .const .align 8 .b8 SLANG_globalParams[32];
// CHECK: .visible .entry scale(
// CHECK-NEXT: .param .align 4 .b8 scale_param_0[4],
// CHECK-NEXT: .param .align 8 .b8 scale_param_1[8]
// CHECK-NOT: .reqntid
// CHECK: ld.global.nc

// BLOCK-NOT: SLANG_globalParams
// BLOCK: .visible .entry scale(
// BLOCK-NEXT: .param .align 16 .b8 scale_param_0[96]
// BLOCK: .reqntid 64, 2, 1

StructuredBuffer<float> input;
RWStructuredBuffer<float> output;

[numthreads(64, 2, 1)]
void scale(uint thread : SV_DispatchThreadID, uniform float gain, uniform int2 shift) {
  output[thread + shift.x] = gain * input[thread + shift.y];
}
