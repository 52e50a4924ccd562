// Piping the stages through text gives what one call does.
// RUN: shader-translate %s -o %t.direct.spv
// RUN: shader-translate --import-slang %s --mlir-print-debuginfo > %t.mlir
// RUN: shader-opt %t.mlir --slangir-to-spirv --mlir-print-debuginfo \
// RUN:   | shader-translate --serialize-spirv > %t.piped.spv
// RUN: cmp %t.direct.spv %t.piped.spv
// RUN: shader-translate %t.mlir -o %t.resumed.spv && cmp %t.direct.spv %t.resumed.spv

// Without locations it still works.
// RUN: shader-translate --import-slang %s | shader-opt --slangir-to-spirv \
// RUN:   | shader-translate --serialize-spirv > %t.spv
// RUN: %run -target spirv %t.spv data=3 -expect data=27

// RUN: shader-opt %t.mlir --slangir-to-emitc | shader-translate --mlir-to-hlsl \
// RUN:   | FileCheck %s --check-prefix HLSL
// HLSL: RWStructuredBuffer<float> data
// RUN: shader-opt %t.mlir --slangir-to-emitc=target=glsl \
// RUN:   | shader-translate --mlir-to-glsl > %t.comp
// RUN: %glslang %t.comp

RWStructuredBuffer<float> data;

[Differentiable]
T cube<T : __BuiltinFloatingPointType>(T x) { return x * x * x; }

[shader("compute")]
[numthreads(1, 1, 1)]
void main()
{
    var x = diffPair(data[0]);
    bwd_diff(cube<float>)(x, 1.0);
    data[0] = x.d;
}
