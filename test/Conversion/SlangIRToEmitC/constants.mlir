// The bits of a NaN may be data, so they are kept.
// RUN: shader-opt %s --convert-slangir-to-emitc | shader-translate --mlir-to-hlsl | FileCheck %s --check-prefix=HLSL
// RUN: shader-opt %s --convert-slangir-to-emitc=target=glsl | shader-translate --mlir-to-glsl | FileCheck %s --check-prefix=GLSL

// HLSL: ones = asfloat(0xffffffffu);
// GLSL: ones = uintBitsToFloat(0xffffffffu);
slangir.global @ones "ones" private {value = 0xFFFFFFFF : f32} : f32
// HLSL: signaling = asfloat(0x7f800001u);
slangir.global @signaling "signaling" private {value = 0x7F800001 : f32} : f32
// HLSL: lowest = double(asfloat(0xff800000u));
slangir.global @lowest "lowest" private {value = 0xFFF0000000000000 : f64} : f64
// HLSL: boxed = asdouble(0x2au, 0xfff80000u);
// GLSL: boxed = packDouble2x32(uvec2(0x2au, 0xfff80000u));
slangir.global @boxed "boxed" private {value = 0xFFF800000000002A : f64} : f64
