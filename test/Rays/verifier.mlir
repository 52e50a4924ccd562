// RUN: shader-opt %s --split-input-file --verify-diagnostics

slangir.func @f() {
  // expected-error @+1 {{unknown ray operation 'bend'}}
  slangir.ray bend() : () -> ()
  slangir.return
}

// -----

slangir.func @f(%x: f32) {
  // expected-error @+1 {{abort must take 'q' and give ''}}
  slangir.ray abort(%x) : (f32) -> ()
  slangir.return
}

// -----

slangir.func @f(%index: ui32, %x: f32) {
  // expected-error @+1 {{must give the type of payload that it takes}}
  %0 = slangir.ray call(%index, %x) : (ui32, f32) -> ui32
  slangir.return
}

// -----

slangir.func @f(%query: !slangir.ray_object<query>, %committed: i1) {
  // expected-error @+1 {{must choose its hit by a constant}}
  %0 = slangir.ray distance(%query, %committed) : (!slangir.ray_object<query>, i1) -> f32
  slangir.return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{must name an instruction without operands}}
  spirv.slang.terminator "ReturnValue"
}
