// RUN: shader-opt %s --split-input-file --verify-diagnostics -o /dev/null

%0 = emitc.literal "true" : i1
// expected-error @+1 {{has an initializer of another type}}
%1 = emitsl.declare "x" = %0 : i1 -> !emitc.lvalue<!emitc.opaque<"int">>

// -----

// expected-error @+1 {{has no operand for $0}}
emitsl.format "f($0)"() : () -> ()

// -----

// expected-error @+1 {{is no jump of a shading language}}
emitsl.jump "goto"

// -----

// expected-error @+1 {{needs a condition that is one expression}}
emitsl.loop while {
  emitsl.jump "break"
} do {
}

// -----

// expected-error @+1 {{needs a step that is one statement}}
emitsl.loop step {
  emitsl.jump "break"
  emitsl.jump "break"
} do {
}

// -----

%0 = emitsl.name "i" -> !emitc.lvalue<i1>
// expected-error @+1 {{needs its counter declared just before it}}
emitsl.loop for %0 : !emitc.lvalue<i1> do {
}

// -----

%0 = emitc.literal "1" : i32
// expected-error @+1 {{needs an array of labels for each region}}
emitsl.switch %0 : i32 [["1"], []] {
}
