// Target-specific definitions all reach the IR; linking chooses among them.
// RUN: shader-translate --import-slang %s | shader-opt | FileCheck %s

// CHECK-LABEL: func @bySwitch
// CHECK: slangir.target_switch ["hlsl", "glsl", "default"]
// CHECK: slangir.target_code "rcp"
float bySwitch(float x) {
  __target_switch {
  case hlsl:
    __intrinsic_asm "rcp";
  case glsl:
  default:
    return 1 / x;
  }
}

// CHECK-LABEL: func @byModifier
// CHECK: slangir.target_switch ["glsl", "default"]
// CHECK: slangir.target_code "inversesqrt($0)"
__target_intrinsic(glsl, "inversesqrt($0)")
float byModifier(float x) { return 1 / sqrt(x); }

// CHECK: func @"byVariant(float)"(
// CHECK: func @"byVariant(float).hlsl"({{.*}}target = "hlsl", variant_of = @"byVariant(float)"
__specialized_for_target(hlsl) float byVariant(float x) { return 1; }
float byVariant(float x) { return 2; }
