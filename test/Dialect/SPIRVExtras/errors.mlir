// RUN: shader-opt %s --split-input-file --verify-diagnostics -o /dev/null

// expected-error @+1 {{names the unknown instruction "Teleport"}}
spirv.slang.instruction "Teleport"()

// -----

// expected-error @+1 {{needs a result for "GL.Sin"}}
spirv.slang.instruction "GL.Sin"()

// -----

// expected-error @+1 {{must have no result for "DemoteToHelperInvocation"}}
%0 = spirv.slang.instruction "DemoteToHelperInvocation"() -> f32

// -----

// expected-error @+1 {{needs at least 3 operands for "ControlBarrier"}}
spirv.slang.instruction "ControlBarrier"() literals [2]

// -----

// expected-error @+1 {{has a value that does not fit}}
%0 = spirv.slang.constant [1.0 : f32] -> vector<2xf32>

// -----

// expected-error @+1 {{needs one name for each member}}
spirv.slang.struct_names "Pair" ["a"] : !spirv.struct<(f32, f32)>

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{must be within a 'spirv.mlir.loop'}}
  spirv.slang.continue
}

// -----

spirv.func @f(%x: f32) "None" {
  spirv.mlir.loop {
    spirv.Branch ^header
  ^header:
    // expected-error @+1 {{has operands that do not match its target block}}
    spirv.slang.break %x : f32
  ^continue:
    spirv.Branch ^header
  ^merge:
    spirv.mlir.merge
  }
  spirv.Return
}

// -----

// expected-error @+1 {{names the unknown instruction "Teleport"}}
spirv.slang.words "Teleport" []

// -----

// expected-error @+1 {{has a layout with something that is no operand}}
spirv.slang.words "Capability" [1.0]

// -----

// expected-error @+1 {{needs one id for each 'unit'}}
spirv.slang.words "Branch" [unit]
