// RUN: shader-translate -import-slang %s -o %t.mlir
// RUN: shader-opt %t.mlir --slangir-specialize=target=ptx | FileCheck %s --check-prefixes=CHECK,PTX,OLD
// RUN: shader-opt %t.mlir --slangir-specialize=target=cpu | FileCheck %s --check-prefixes=CHECK,CPU
// RUN: shader-opt %t.mlir --slangir-link='target=ptx capabilities=cuda_sm_8_6' | FileCheck %s --check-prefixes=NEW

RWStructuredBuffer<float> output;

// CHECK-LABEL: func @all(
// PTX: constant 11
// CPU: constant 12
int all() {
  __target_switch {
  case cuda: return 11;
  case cpp: return 12;
  default: return 13;
  }
}

// CHECK-LABEL: func @withDefault(
// OLD: constant 21
// NEW: constant 22
// CPU: constant 23
int withDefault() {
  __target_switch {
  case cuda: return 21;
  case _cuda_sm_8_0: return 22;
  default: return 23;
  }
}

// CHECK-LABEL: func @onlyCUDA(
// CHECK: constant 31
[require(cuda, cuda_sm_7_0)] int onlyCUDA() {
  __target_switch {
  case cuda: return 31;
  case hlsl: return 32;
  }
}

// CHECK-LABEL: func @translated(
// CHECK-NEXT: slangir.call @[[ROUTINE:.*]](%arg1)
float translated(float unused, float x) { __intrinsic_asm "erff($1)"; }

// CHECK-LABEL: func @left(
// CHECK-NEXT: slangir.target_code "$0 + 1"
float left(float x) { __intrinsic_asm "$0 + 1"; }

// CHECK: func @[[ROUTINE]](%arg0: f32) -> f32
[shader("compute")] [numthreads(1, 1, 1)] void main() {
  int cases = all() + withDefault() + onlyCUDA();
  output[0] = left(translated(0, cases));
}
