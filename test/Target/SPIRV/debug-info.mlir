// RUN: shader-translate --serialize-spirv -g %s -o %t.spv
// RUN: %spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s
// RUN: shader-translate --serialize-spirv %s -o %t.plain.spv
// RUN: spirv-dis %t.plain.spv | FileCheck %s --check-prefix=PLAIN

// CHECK: %[[FILE:.*]] = OpString "a \"b\".slang"
// CHECK: OpName %square "square"
// PLAIN-NOT: {{OpString|OpLine|square}}
// PLAIN: OpName %run "run"
// PLAIN-NOT: {{OpString|OpLine|square}}

// Signless and unsigned integers are one type.
// CHECK: OpTypeInt 32 0
// CHECK-NOT: OpTypeInt
spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader], []> {
  spirv.func @main() "None" attributes {debug_name = "run"} {
    %a = spirv.Constant 3 : i32
    %b = spirv.Constant 3 : ui32
    // A variable moves to the top of its function.
    // CHECK: OpLabel
    // CHECK-NEXT: OpVariable
    // CHECK-NEXT: OpLine %[[FILE]] 7 3
    // CHECK-NEXT: %square = OpIMul %uint %uint_3 %uint_3
    %square = spirv.IMul %b, %b : ui32 loc("square"("a \"b\".slang":7:3))
    %v = spirv.Variable : !spirv.ptr<i32, Function>
    spirv.Store "Function" %v, %a : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
