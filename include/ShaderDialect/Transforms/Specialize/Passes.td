// The passes that make generic code concrete.

#ifndef SHADERDIALECT_TRANSFORMS_SPECIALIZE_PASSES_TD
#define SHADERDIALECT_TRANSFORMS_SPECIALIZE_PASSES_TD

include "mlir/Pass/PassBase.td"

def SpecializePass : Pass<"slangir-instantiate", "::mlir::ModuleOp"> {
  let summary = "Instantiate what the entry points reach, and drop the rest";
  let description = [{
    Requires a linked module. The roots are the entry points and the exported
    functions or, without any, every function that is not generic. Shader
    parameters always stay.

    Afterwards there are no generics, witnesses, packs or function values. Each
    derivative is a declaration with a `derivative` attribute. The functions that
    a derivative reaches name their rules by symbol; the others have none. Each
    use of an opened existential is a `switch` on its `case_tag`.
  }];
}

def CheckStaticGenericsPass
    : Pass<"slangir-check-static-generics", "::mlir::ModuleOp"> {
  let summary = "Report the generic arguments that are known only at run time";
  let description = [{
    Requires `slangir-instantiate`, which marks the calls that it has made of a
    `static_only` function for the cases of an existential. It is an error if two
    of those cases can reach such a call.
  }];
}

def NarrowDispatchPass : Pass<"slangir-narrow-dispatch", "::mlir::ModuleOp"> {
  let summary = "Break the cycles of calls that no run of the program follows";
  let description = [{
    Requires `slangir-instantiate`. A method that dispatches on its own interface
    seems to call itself. Where the calls have a cycle, this finds the cases that
    reach each dispatch, empties the others, and copies a function for callers
    that pass it fewer cases.
  }];
}

def LowerExistentialsPass
    : Pass<"slangir-lower-existentials", "::mlir::ModuleOp"> {
  let summary = "Turn existentials into tagged unions";
  let description = [{
    Requires `slangir-instantiate`. An existential value becomes a struct of a
    tag and of slots, which its cases share. In memory that the host sees it has
    slangc's layout: 16 bytes of header with the type's id, then the value.
  }];
}

#endif // SHADERDIALECT_TRANSFORMS_SPECIALIZE_PASSES_TD
