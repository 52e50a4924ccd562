// RUN: shader-opt %s --slangir-instantiate --split-input-file --verify-diagnostics

slangir.func @main() {
  // expected-error @+1 {{'x' has no value here}}
  %v = slangir.generic_value(#slangir.param<"x">) : si32
  slangir.return
}

// -----

slangir.func @main() {
  // expected-error @+1 {{'3' is not a type}}
  %v = slangir.var : !slangir.ref<!slangir.computed<3>>
  slangir.return
}

// -----

slangir.func @main() {
  // expected-error @+1 {{'float' is not an integer known at compile time}}
  %v = slangir.generic_value(#slangir.apply<"div"<1, f32>>) : si32
  slangir.return
}

// -----

slangir.func @main() {
  // expected-error @+1 {{'float' is not a value of type 'int'}}
  %v = slangir.generic_value(f32) : si32
  slangir.return
}

// -----

slangir.func @main() {
  // expected-error @+1 {{the size of an array must be from 0 to 16777216, but it is -2}}
  %v = slangir.var : !slangir.ref<!slangir.array<f32, #slangir.apply<"min"<-2, 0>>>>
  slangir.return
}

// -----

slangir.func @main() {
  // expected-error @+1 {{the size of a vector must be from 1 to 4, but it is 5}}
  %v = slangir.var : !slangir.ref<!slangir.vector<f32, 5>>
  slangir.return
}

// -----

slangir.func @main() {
  // expected-error @+1 {{a vector or matrix holds scalars, not 'SamplerState'}}
  %v = slangir.var : !slangir.ref<!slangir.vector<!slangir.computed<!slangir.sampler<>>, 2>>
  slangir.return
}

// -----

slangir.func @main() {
  // expected-error @+1 {{division by zero at compile time}}
  %v = slangir.generic_value(#slangir.apply<"rem"<1, 0>>) : si32
  slangir.return
}

// -----

slangir.func @main() {
  // expected-error @+1 {{cannot apply 'cube' to these operands at compile time}}
  %v = slangir.generic_value(#slangir.apply<"cube"<1, 2>>) : si32
  slangir.return
}

// -----

slangir.func @main() {
  // expected-error @+1 {{this needs more than the 2 elements that the pack has}}
  %v = slangir.generic_value(#slangir.apply<"each"<[1, 2], 2>>) : si32
  slangir.return
}

// -----

slangir.func @main() {
  // expected-error @+1 {{'SamplerState' has no size}}
  %v = slangir.generic_value(#slangir.apply<"sizeof"<!slangir.sampler<>>>) : si32
  slangir.return
}

// -----

slangir.func @main() {
  // expected-error @+1 {{'missing' has no entry 'f'}}
  %f = slangir.lookup_witness #slangir.instance<@missing>, "f" : () -> ()
  slangir.return
}

// -----

slangir.func @main() {
  // expected-error @+1 {{'f' needs a conformance that does not hold}}
  %f = slangir.lookup_witness unit, "f" : () -> ()
  slangir.return
}

// -----

slangir.func @main() {
  // expected-error @+1 {{'missing' is not a function}}
  %v = slangir.generic_value(#slangir.apply<#slangir.instance<@missing>>) : si32
  slangir.return
}

// -----

slangir.func @main() {
  // expected-error @+1 {{'main' needs 0 compile-time arguments, not 1}}
  %v = slangir.generic_value(#slangir.apply<#slangir.instance<@main<1>>>) : si32
  slangir.return
}

// -----

slangir.func @main() {
  // expected-error @+1 {{'main' does not give an integer at compile time}}
  %v = slangir.generic_value(#slangir.apply<#slangir.instance<@main>>) : si32
  slangir.return
}

// -----

slangir.func @main(%p: !slangir.pack<f32>, %i: si32) {
  // expected-error @+1 {{an index into a pack must be known at compile time}}
  %x = slangir.extract %p[%i : si32] : !slangir.pack<f32> -> f32
  slangir.return
}

// -----

slangir.func @main() {
  // expected-error @+1 {{the module must be linked first}}
  slangir.target_switch ["default"] { slangir.yield }
  slangir.return
}

// -----

#N = #slangir.param<"N">
slangir.generic @inner<#N> {
  slangir.func () {
    %small = slangir.generic_value(#slangir.apply<"lt"<#N, 4>>) : i1
    // expected-error @+1 {{static assertion failed: N is too large}}
    slangir.static_assert %small, "N is too large"
    slangir.return
  }
}
slangir.generic @outer<#N> {
  slangir.func () {
    %f = slangir.specialize @inner<#slangir.poly<2 * #N>> : () -> ()
    // expected-note @+1 {{in 'inner<6>', specialized here}}
    slangir.call_indirect %f() : () -> ()
    slangir.return
  }
}
slangir.func @main() {
  %f = slangir.specialize @outer<3> : () -> ()
  // expected-note @+1 {{in 'outer<3>', specialized here}}
  slangir.call_indirect %f() : () -> ()
  slangir.return
}

// -----

// expected-error @+1 {{'external' is declared, but has no definition for this target}}
slangir.func @external()
slangir.func @main() {
  // expected-note @+1 {{it is used here}}
  slangir.call @external() : () -> ()
  slangir.return
}

// -----

slangir.func @callee(%x: f32) { slangir.return }
slangir.func @main() attributes {exported} {
  %f = slangir.specialize @callee : () -> ()
  // expected-error @+1 {{does not match 'callee'}}
  slangir.call_indirect %f() : () -> ()
  slangir.return
}

// -----

slangir.func @callee(%x: f32) { slangir.return }
slangir.func @main() attributes {exported} {
  %f = slangir.specialize @callee : (f32) -> ()
  // expected-error @+1 {{this derivative's parameters do not match 'callee'}}
  %d = slangir.forward_differentiate %f [true, false] : ((f32) -> ()) to () -> ()
  slangir.return
}

// -----

slangir.func @main(%c: i1) {
  %f = slangir.specialize @main : (i1) -> ()
  // expected-error @+1 {{this function must be known at compile time}}
  %g = slangir.select %c, %f, %f : i1, (i1) -> ()
  slangir.return
}

// -----

!Any = !slangir.existential<#slangir.instance<@I>>
slangir.interface @I []
slangir.func @main(%any: !Any) {
  // expected-error @+2 {{no type is known that this 'I' may hold; name each with '-conformance TYPE:I=ID'}}
  %m = slangir.open_existential %any [#slangir.param<"w">] : !Any to !slangir.param<"m">
  %n = slangir.neg %m : !slangir.param<"m">
  slangir.return
}

// -----

slangir.interface @I ["n"]
slangir.witness_table @loop : f32 is <@I> {n = #slangir.lookup<#slangir.instance<@loop>, "n">}
slangir.func @main() {
  // expected-error @+1 {{'n' is defined in terms of itself more than 512 levels deep}}
  %n = slangir.generic_value(#slangir.lookup<#slangir.instance<@loop>, "n">) : si32
  slangir.return
}

// -----

!Any = !slangir.existential<#slangir.instance<@I>>
!m = !slangir.param<"m">
!Wrapper = !slangir.array<!m, 1>
slangir.interface @I []
slangir.func @main(%x: f32, %any: !Any) -> (!Any, !Any) {
  %first = slangir.make_existential %x [unit] : f32 to !Any
  // expected-error @+2 {{each type that 'I' may hold leads to another, without end}}
  %m = slangir.open_existential %any [#slangir.param<"w">] : !Any to !m
  %wrapper = slangir.construct(%m) : (!m) -> !Wrapper
  %again = slangir.make_existential %wrapper [unit] : !Wrapper to !Any
  slangir.return %first, %again : !Any, !Any
}

// -----

slangir.func @apply(%f: () -> ()) { slangir.return }
slangir.func @main() {
  %f = slangir.specialize @apply : (() -> ()) -> ()
  // expected-error @+1 {{'apply' takes a function, so it can only be called directly}}
  %d = slangir.forward_differentiate %f [false, false] : ((() -> ()) -> ()) to () -> ()
  slangir.return
}

// -----

slangir.global @count "count" specialization_constant : si32
slangir.func @main() {
  // expected-error @+1 {{the specialization constant 'count' as the size of a vector is not supported}}
  %v = slangir.var : !slangir.ref<!slangir.vector<f32, #slangir.instance<@count>>>
  slangir.return
}

// -----

slangir.func @callee()
slangir.func @main(%c: i1) {
  %f = slangir.specialize @callee : () -> ()
  // expected-error @+1 {{a function cannot be used as a value here}}
  slangir.printf "%p", %f : () -> ()
  slangir.return
}

// -----

slangir.func @main(%x: f32) {
  slangir.expand "i" in (4096) {
    slangir.expand "j" in (4096) {
      // expected-error @+1 {{specializing grows the program past the limit of 2097152 operations}}
      %a = slangir.assume_type %x : f32 to f32 %b = slangir.assume_type %x : f32 to f32 %c = slangir.assume_type %x : f32 to f32 %d = slangir.assume_type %x : f32 to f32
      slangir.yield
    }
    slangir.yield
  }
  slangir.return
}

// -----

!T = !slangir.param<"T">
!Box = !slangir.struct<"Box"<!T> {}>
slangir.interface @IDifferentiable []
slangir.generic @Box.IDifferentiable<!T> {
  slangir.witness_table : !Box is <@IDifferentiable> {
    Differential = !slangir.struct<"Box"<!Box> {}>,
    Differential.IDifferentiable = #slangir.instance<@Box.IDifferentiable<!Box>>} attributes {fieldwise}
}
slangir.func @main() {
  // expected-error @+1 {{each 'Differential' type leads to another, without end}}
  slangir.differentiable_type_annotation !slangir.struct<"Box"<f32> {}>, #slangir.instance<@Box.IDifferentiable<f32>>
  %f = slangir.specialize @main : () -> ()
  %d = slangir.forward_differentiate %f [false] : (() -> ()) to () -> ()
  slangir.return
}
