// RUN: shader-opt %s --split-input-file --verify-diagnostics --slangir-promote --slangir-optimize

slangir.func @again() attributes {exported} {
  // expected-error @+1 {{this call leads back to 'again'}}
  slangir.call @again() : () -> ()
  slangir.return
}

// -----

// expected-error @+1 {{slangir-promote requires specialized functions}}
slangir.generic @generic<!slangir.param<"T">> {
  slangir.func () {
    slangir.return
  }
}

// -----

slangir.func @endless(%c: i1) attributes {exported} {
  // expected-error @+1 {{cannot unroll this loop: it is not known to end within 4096 iterations}}
  slangir.loop attributes {unrolling = #slangir.unrolling<force>} {
    slangir.if %c {
      slangir.break
    }
    slangir.discard
    slangir.continue
  }
  slangir.return
}

// -----

slangir.func @huge() attributes {exported} {
  %zero = slangir.constant 0 : si32
  %one = slangir.constant 1 : si32
  %outer = slangir.constant 4000 : si32
  %inner = slangir.constant 300 : si32
  // expected-error @+1 {{unrolling grows 'huge' past the limit of 1048576 operations}}
  slangir.loop (%i = %zero : si32) attributes {unrolling = #slangir.unrolling<force>} {
    %done = slangir.compare eq %i, %outer : si32 -> i1
    slangir.if %done {
      slangir.break
    }
    slangir.loop (%j = %zero : si32) attributes {unrolling = #slangir.unrolling<force>} {
      %full = slangir.compare eq %j, %inner : si32 -> i1
      slangir.if %full {
        slangir.break
      }
      slangir.discard
      %k = slangir.add %j, %one : si32
      slangir.continue %k : si32
    }
    %next = slangir.add %i, %one : si32
    slangir.continue %next : si32
  }
  slangir.return
}
