// An error from the validation layer fails the run. This also shows that the
// layer is loaded, which the loader would not say.
// REQUIRES: validation-layer
// RUN: shader-translate %s -entry main -target spirv-asm | sed 's/OpIAdd/OpFAdd/' \
// RUN:   | spirv-as --target-env vulkan1.3 - -o %t.spv
// RUN: not shader-run %t.spv result=0 2>&1 | FileCheck %s
// CHECK: error: cannot create a shader module: the validation layer reports:

RWStructuredBuffer<uint> result;

[numthreads(1, 1, 1)]
void main() { result[0] += 1; }
