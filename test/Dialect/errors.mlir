// RUN: shader-opt %s --split-input-file --verify-diagnostics

slangir.func @f(%x: f32) {
  // expected-error @+1 {{must give an aggregate}}
  %0 = slangir.construct(%x) : (f32) -> f32
  slangir.return
}

// -----

slangir.func @f(%x: f32) {
  // expected-error @+1 {{needs one operand for each element}}
  %0 = slangir.construct(%x) : (f32) -> !slangir.vector<f32, 2>
  slangir.return
}

// -----

slangir.func @f(%x: f16) {
  // expected-error @+1 {{operand 0 must be 'f32'}}
  %0 = slangir.construct(%x, %x) : (f16, f16) -> !slangir.vector<f32, 2>
  slangir.return
}

// -----

slangir.func @f(%x: f16) {
  // expected-error @+1 {{cannot fill}}
  %0 = slangir.splat %x : f16 to !slangir.vector<f32, 2>
  slangir.return
}

// -----

slangir.func @f(%v: !slangir.vector<f32, 2>) {
  // expected-error @+1 {{has a path that leads out of}}
  %0 = slangir.extract %v[0, 0] : !slangir.vector<f32, 2> -> f32
  slangir.return
}

// -----

slangir.func @f(%v: !slangir.vector<f32, 2>, %x: f16) {
  // expected-error @+1 {{has a path that leads to 'f32', not to 'f16'}}
  %0 = slangir.insert %x, %v[0] : f16 into !slangir.vector<f32, 2>
  slangir.return
}

// -----

slangir.func @f(%r: !slangir.ref<!slangir.vector<f32, 2>>) {
  // expected-error @+1 {{needs one operand for each dynamic index}}
  %0 = slangir.access %r[-1] : !slangir.ref<!slangir.vector<f32, 2>> -> !slangir.ref<f32>
  slangir.return
}

// -----

slangir.func @f(%v: !slangir.vector<f32, 2>) {
  // expected-error @+1 {{must give one scalar for each component}}
  %0 = slangir.swizzle %v[0, 1] : !slangir.vector<f32, 2> -> !slangir.vector<f32, 3>
  slangir.return
}

// -----

slangir.func @f(%v: !slangir.vector<f32, 2>) {
  // expected-error @+1 {{names component 2}}
  %0 = slangir.swizzle %v[0, 2] : !slangir.vector<f32, 2> -> !slangir.vector<f32, 2>
  slangir.return
}

// -----

slangir.func @f() {
  // expected-error @+1 {{expected a constant of type}}
  %0 = slangir.constant [1.0] : !slangir.vector<f32, 2>
  slangir.return
}

// -----

slangir.func @f() {
  // expected-error @+1 {{holds no constant of type 'f32'}}
  %0 = "slangir.constant"() <{value = 1 : si32}> : () -> f32
  slangir.return
}

// -----

slangir.func @f(%s: !slangir.sampler<>) {
  // expected-error @+1 {{cannot compare values of type}}
  %0 = slangir.compare eq %s, %s : !slangir.sampler<> -> i1
  slangir.return
}

// -----

slangir.func @f(%v: !slangir.vector<f32, 2>) {
  // expected-error @+1 {{must give a Boolean for each scalar}}
  %0 = slangir.compare eq %v, %v : !slangir.vector<f32, 2> -> i1
  slangir.return
}

// -----

slangir.func @f(%i: si32) {
  // expected-error @+1 {{needs one Boolean, or one for each scalar}}
  %0 = slangir.select %i, %i, %i : si32, si32
  slangir.return
}

// -----

slangir.func @f(%v: !slangir.vector<f32, 2>) {
  // expected-error @+1 {{cannot change the shape}}
  %0 = slangir.cast %v : !slangir.vector<f32, 2> to f32
  slangir.return
}

// -----

slangir.func @f() {
  // expected-error @+1 {{unknown intrinsic 'nothing'}}
  %0 = slangir.intrinsic nothing() : () -> f32
  slangir.return
}

// -----

slangir.func @f() {
  // expected-error @+1 {{sin takes 1 inputs}}
  %0 = slangir.intrinsic sin() : () -> f32
  slangir.return
}

// -----

slangir.func @f(%x: f32) {
  // expected-error @+1 {{sin has one result}}
  slangir.intrinsic sin(%x) : (f32) -> ()
  slangir.return
}

// -----

slangir.func @f(%x: f32) {
  // expected-error @+1 {{sin of 'f32' cannot give 'f16'}}
  %0 = slangir.intrinsic sin(%x) : (f32) -> f16
  slangir.return
}

// -----

slangir.func @f(%g: (f32) -> f32) {
  // expected-error @+1 {{needs a flag for each parameter and the result}}
  %0 = slangir.forward_differentiate %g [true] : ((f32) -> f32) to () -> ()
  slangir.return
}

// -----

slangir.func @f(%g: (f32) -> f32) {
  // expected-error @+1 {{needs a flag for each parameter and the result}}
  %0 = slangir.backward_differentiate %g [true] : ((f32) -> f32) to () -> ()
  slangir.return
}

// -----

slangir.func @f(%i: si32) {
  // expected-error @+1 {{repeats the label 1}}
  slangir.switch %i : si32 case [1, 1] { slangir.yield } default { slangir.yield }
  slangir.return
}

// -----

slangir.func @f(%i: si32) {
  // expected-error @+1 {{needs a region for each list of labels, and a default}}
  "slangir.switch"(%i) <{labels = []}> : (si32) -> ()
  slangir.return
}

// -----

slangir.func @f(%i: si32) {
  // expected-error @+1 {{needs a body argument of the type of each operand}}
  "slangir.loop"(%i) ({ slangir.break }) : (si32) -> ()
  slangir.return
}

// -----

slangir.func @f() {
  slangir.loop {
    // expected-error @+1 {{cannot end the region of}}
    slangir.yield
  }
  slangir.return
}

// -----

slangir.func @f(%c: i1) {
  slangir.if %c {
    // expected-error @+1 {{but its parent gives}}
    slangir.yield %c : i1
  }
  slangir.return
}

// -----

slangir.func @f(%c: i1) {
  slangir.if %c {
    // expected-error @+1 {{has no loop at its depth}}
    slangir.break
  }
  slangir.return
}

// -----

slangir.func @f() {
  slangir.loop {
    // expected-error @+1 {{has no loop at its depth}}
    slangir.continue {depth = 1 : i32}
  }
  slangir.return
}

// -----

slangir.func @f(%c: i1) {
  slangir.loop {
    // expected-error @+1 {{but the loop gives}}
    slangir.break %c : i1
  }
  slangir.return
}

// -----

slangir.func @f(%c: i1) {
  slangir.loop {
    // expected-error @+1 {{but the loop carries}}
    slangir.continue %c : i1
  }
  slangir.return
}

// -----

slangir.func @f(%c: i1) {
  slangir.loop {
    // expected-error @+1 {{but the function returns}}
    slangir.return %c : i1
  }
  slangir.return
}

// -----

// expected-error @+1 {{is in no function}}
slangir.return

// -----

// expected-error @+1 {{must hold one function, witness table or global}}
slangir.generic @g { slangir.interface @I [] }

// -----

// expected-error @+1 {{which is no parameter}}
slangir.generic @g<f32> { slangir.func () }

// -----

slangir.func @f() {
  // expected-error @+1 {{names @missing, which is no function}}
  %0 = slangir.specialize @missing : () -> ()
  slangir.return
}

// -----

slangir.func @f() {
  // expected-error @+1 {{needs 0 generic arguments}}
  %0 = slangir.specialize @f<1> : () -> ()
  slangir.return
}

// -----

slangir.func @f(%x: f32) {
  // expected-error @+1 {{needs one witness for each interface}}
  %0 = slangir.make_existential %x [] : f32 to !slangir.existential<#slangir.instance<@I>>
  slangir.return
}

// -----

slangir.func @f(%e: !slangir.existential<#slangir.instance<@I>>) {
  // expected-error @+1 {{needs one witness for each interface}}
  %0 = slangir.open_existential %e [] : !slangir.existential<#slangir.instance<@I>> to !slangir.param<"m">
  slangir.return
}

// -----

slangir.func @f(%r: !slangir.ref<f32>) {
  // expected-error @+1 {{takes 1 inputs of type 'f32'}}
  %0 = slangir.atomic add %r in !slangir.ref<f32>
  slangir.return
}

// -----

slangir.func @f(%b: !slangir.buffer<structured read f32>) {
  // expected-error @+1 {{needs an index}}
  %0 = slangir.buffer_ref %b : !slangir.buffer<structured read f32> -> !slangir.ref<f32>
  slangir.return
}

// -----

slangir.func @f(%b: !slangir.buffer<constant read f16>) {
  // expected-error @+1 {{must refer to 'f16'}}
  %0 = slangir.buffer_ref %b : !slangir.buffer<constant read f16> -> !slangir.ref<f32>
  slangir.return
}

// -----

// expected-error @+1 {{must have a symbol unless it is in a generic}}
slangir.func ()

// -----

// expected-error @+1 {{has parameters that do not match its inputs}}
slangir.func @f(f32) attributes {parameters = []}

// -----

slangir.func @f() {
  // expected-error @+1 {{calls @missing, which is no function}}
  slangir.call @missing() : () -> ()
  slangir.return
}

// -----

slangir.func @f(%x: f32) {
  // expected-error @+1 {{does not match the callee's type}}
  slangir.call @f() : () -> ()
  slangir.return
}

// -----

slangir.func @f() {
  // expected-error @+1 {{names @f, which is no global}}
  %0 = slangir.global_ref @f private : !slangir.ref<f32>
  slangir.return
}

// -----

slangir.global @g "g" uniform : f32
slangir.func @f() {
  // expected-error @+1 {{does not match the global's address space and type}}
  %0 = slangir.global_ref @g private : !slangir.ref<f32>
  slangir.return
}

// -----

slangir.func @f() {
  // expected-error @+1 {{needs one target for each region}}
  slangir.target_switch [] { slangir.yield }
  slangir.return
}

// -----

slangir.func @f(%t: !slangir.texture<dim1d read f32>, %x: f32) {
  // expected-error @+1 {{takes a sampler unless the texture is combined}}
  %0 = slangir.texture_level %t coordinate %x : (!slangir.texture<dim1d read f32>, f32) -> f32
  slangir.return
}

// -----

slangir.func @f(%t: !slangir.texture<dim1d read f32>, %x: f32) {
  // expected-error @+1 {{takes both gradients or neither}}
  %0 = slangir.texture_sample %t coordinate %x ddx %x : (!slangir.texture<dim1d read f32>, f32, f32) -> f32
  slangir.return
}

// -----

slangir.func @f(%t: !slangir.texture<dim1d read f32>, %x: f32) {
  // expected-error @+1 {{takes at most one of a bias, a level and gradients}}
  %0 = slangir.texture_sample %t coordinate %x bias %x level %x : (!slangir.texture<dim1d read f32>, f32, f32, f32) -> f32
  slangir.return
}

// -----

slangir.func @f(%t: !slangir.texture<dim1d read f32>, %x: f32) {
  // expected-error @+1 {{names a component past alpha}}
  %0 = slangir.texture_gather %t coordinate %x {component = 4 : i32} : (!slangir.texture<dim1d read f32>, f32) -> !slangir.vector<f32, 2>
  slangir.return
}

// -----

slangir.func @f(%t: !slangir.texture<dim1d read f32>) {
  // expected-error @+1 {{has operands that do not suit}}
  %0 = slangir.texture_load %t : (!slangir.texture<dim1d read f32>) -> f32
  slangir.return
}

// -----

slangir.func @f(%v: !slangir.vector<f32, 2>) {
  // expected-error @+1 {{has a negative index}}
  %0 = slangir.extract %v[-2] : !slangir.vector<f32, 2> -> f32
  slangir.return
}

// -----

slangir.func @f(%v: !slangir.vector<si32, 2>) {
  // expected-error @+1 {{integer or Boolean scalar}}
  %0 = slangir.extract %v[%v : !slangir.vector<si32, 2>] : !slangir.vector<si32, 2> -> si32
  slangir.return
}

// -----

slangir.func @f() {
  // expected-error @+1 {{expected a constant of type 'ui8'}}
  %0 = slangir.constant 256 : ui8
  slangir.return
}

// -----

// expected-error @+1 {{must take a reference for its parameter "x"}}
slangir.func @f(f32) attributes {parameters = [#slangir.parameter<"x" out>]}

// -----

// expected-error @+1 {{has no result for its parameter "x"}}
slangir.func @f(f32) attributes {value_form, parameters = [#slangir.parameter<"x" inout>]}

// -----

// expected-error @+1 {{has no result for its parameter "x"}}
slangir.func @f(f32) -> f16 attributes {value_form, parameters = [#slangir.parameter<"x" inout>]}

// -----

slangir.func @f() {
  // expected-error @+1 {{must be in a module or a generic}}
  slangir.global "g" private : f32
  slangir.return
}

// -----

// expected-error @+1 {{must have a symbol unless it is in a generic}}
slangir.witness_table : f32 is <@I> {}

// -----

// expected-error @+1 {{has a size past the limit of 65536 bytes}}
slangir.interface @I [] {any_value_size = 65537}

// -----

slangir.func @zero() -> f16
// expected-error @+1 {{names @zero, which is no function of type '() -> f32'}}
slangir.differentiable_type !slangir.struct<"S" {}> to f32 {zero = @zero}

// -----

slangir.func @f(%x: f32, %v: !slangir.vector<f32, 2>) {
  // expected-error @+1 {{pow of}}
  %0 = slangir.intrinsic pow(%x, %v) : (f32, !slangir.vector<f32, 2>) -> f32
  slangir.return
}

// -----

slangir.func @f(%v: !slangir.vector<f32, 2>) {
  // expected-error @+1 {{refract of}}
  %0 = slangir.intrinsic refract(%v, %v, %v) : (!slangir.vector<f32, 2>, !slangir.vector<f32, 2>, !slangir.vector<f32, 2>) -> !slangir.vector<f32, 2>
  slangir.return
}

// -----

slangir.func @f(%m: !slangir.matrix<f32, 2, 3>) {
  // expected-error @+1 {{transpose of}}
  %0 = slangir.intrinsic transpose(%m) : (!slangir.matrix<f32, 2, 3>) -> !slangir.matrix<f32, 2, 3>
  slangir.return
}

// -----

slangir.func @f(%m: !slangir.matrix<f32, 2, 3>, %v: !slangir.vector<f32, 2>) {
  // expected-error @+1 {{mul_matrix_vector of}}
  %0 = slangir.intrinsic mul_matrix_vector(%m, %v) : (!slangir.matrix<f32, 2, 3>, !slangir.vector<f32, 2>) -> !slangir.vector<f32, 2>
  slangir.return
}

// -----

slangir.func @f(%v: !slangir.vector<f32, 2>, %m: !slangir.matrix<f32, 2, 3>) {
  // expected-error @+1 {{mul_vector_matrix of}}
  %0 = slangir.intrinsic mul_vector_matrix(%v, %m) : (!slangir.vector<f32, 2>, !slangir.matrix<f32, 2, 3>) -> !slangir.vector<f32, 2>
  slangir.return
}

// -----

slangir.func @f(%m: !slangir.matrix<f32, 2, 3>) {
  // expected-error @+1 {{mul_matrix_matrix of}}
  %0 = slangir.intrinsic mul_matrix_matrix(%m, %m) : (!slangir.matrix<f32, 2, 3>, !slangir.matrix<f32, 2, 3>) -> !slangir.matrix<f32, 2, 3>
  slangir.return
}

// -----

// expected-error @+1 {{names the unknown instruction 'Teleport'}}
slangir.spirv_asm [#slangir.instruction<"Teleport">] () : () -> ()

// -----

// expected-error @+1 {{has no input 1}}
slangir.spirv_asm [#slangir.instruction<"Branch" : <input 1>>] () : () -> ()

// -----

// expected-error @+1 {{needs an instruction that defines its result}}
%0 = slangir.spirv_asm [#slangir.instruction<"Nop">] () : () -> f32

// -----

// expected-error @+2 {{expected a kind of operand}}
// expected-error @+1 {{failed to parse}}
slangir.spirv_asm [#slangir.instruction<"Branch" : <label>>] () : () -> ()
