// RUN: shader-opt %s --slangir-lower-existentials --split-input-file --verify-diagnostics

!Node = !slangir.existential<#slangir.instance<@INode>>
slangir.interface @INode []
// expected-error @+1 {{'Pair' contains a value of 'INode', which may contain it in turn}}
slangir.existential_case !Node holds !slangir.struct<"Pair" {children: !slangir.array<!Node, 2>}>

// -----

!Any = !slangir.existential<#slangir.instance<@I>>
slangir.interface @I [] {any_value_size = 7}
slangir.existential_case !Any holds f32
// expected-error @+1 {{'double' takes 8 bytes, but 'I' has [anyValueSize(7)]}}
slangir.existential_case !Any holds f64

// -----

!Any = !slangir.existential<#slangir.instance<@I>>
slangir.interface @I []
slangir.existential_case !Any holds f32 {dynamic, id = 1}
// expected-error @+1 {{'int' and 'float' both have the id 1 for 'I'}}
slangir.existential_case !Any holds si32 {dynamic, id = 1}

// -----

!Any = !slangir.existential<#slangir.instance<@I>>
slangir.interface @I []
// expected-error @+1 {{'Filter' holds a resource, so it cannot be stored as the bytes of a 'I'}}
slangir.existential_case !Any holds !slangir.struct<"Filter" {s: !slangir.sampler<>}> {dynamic}
slangir.func @f(%id: ui32) {
  %any = slangir.create_existential %id, %id : ui32 to !Any
  slangir.return
}

// -----

!Any = !slangir.existential<#slangir.instance<@I>>
slangir.interface @I []
slangir.func @f(%x: f32) {
  // expected-error @+1 {{names no 'existential_case' of its types}}
  %any = slangir.make_case 1, %x : f32 to !Any
  slangir.return
}

// -----

!Any = !slangir.existential<#slangir.instance<@I>>
slangir.interface @I []
slangir.func @f(%x: f32) {
  // expected-error @+1 {{must be specialized before it is lowered}}
  %any = slangir.make_existential %x [unit] : f32 to !Any
  slangir.return
}

// -----

!Any = !slangir.existential<#slangir.instance<@I>>
slangir.interface @I []
slangir.func @f() {
  %var = slangir.var : !slangir.ref<!Any>
  // expected-error @+1 {{a pointer to 'I' can only point into a buffer}}
  %p = slangir.address_of %var : !slangir.ref<!Any> -> !slangir.pointer<device, !Any>
  slangir.return
}
