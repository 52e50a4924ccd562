// The passes that take the legal form to a target's dialect.

#ifndef SHADERDIALECT_CONVERSION_PASSES_TD
#define SHADERDIALECT_CONVERSION_PASSES_TD

include "ShaderDialect/Support/Target.td"

class DemoteOption : Option<"demote", "demote", "bool", "false",
  "Let a discarded invocation go on as a helper">;

def ExpandOperationsPass : Pass<"slangir-expand-operations", "::mlir::ModuleOp"> {
  let summary = "Rewrite the operations that a target lacks in terms of others";
  let description = [{
    Requires materialized code. Applies the rewrite patterns that the target's
    folder under `lib/Backends` picks. On every target they split operations on
    matrices into rows, expand signed remainders, arithmetic on Booleans and integer
    linear algebra, and make each index one that reads correctly as a signed integer.
  }];
  let dependentDialects = ["::mlir::slangir::SlangIRDialect"];
  let options = [TargetOption<>];
}

def CheckKernelsPass : Pass<"slangir-check-kernels", "::mlir::ModuleOp"> {
  let summary = "Report what PTX and the CPU lack";
  let description = [{
    Requires optimized code whose stage inputs are globals. Refuses an entry point
    that is no compute shader, what only other stages can do, a function without a
    body, and target code that `slangir-translate-target-code` has left.
  }];
  let options = [TargetOption<>];
}

def LowerPrintfPass : Pass<"slangir-lower-printf", "::mlir::ModuleOp"> {
  let summary = "Give `printf` the format and the arguments that C's takes";
  let description = [{
    Afterwards each argument is an `f64` or an integer of 32 or 64 bits, and has
    one conversion of its size. Vectors are spread, and constant strings join the
    format. A conversion that does not fit its argument is an error.
  }];
  let dependentDialects = ["::mlir::slangir::SlangIRDialect"];
}

def LowerShapesPass : Pass<"slangir-lower-shapes", "::mlir::ModuleOp"> {
  let summary = "Replace the vector and matrix types that SPIR-V and GLSL lack";
  let description = [{
    Requires `slangir-expand-operations`. A vector of one element becomes its
    scalar. A matrix becomes an array of rows, unless it is floating-point and at
    least 2 by 2.

    HLSL has these types, but not every compiler of it does. There they stay only
    if a buffer or an entry point has such a matrix, whose layout would change.
  }];
  let dependentDialects = ["::mlir::slangir::SlangIRDialect"];
  let options = [TargetOption<>];
}

def ConvertToSPIRVPass : Pass<"convert-slangir-to-spirv", "::mlir::ModuleOp"> {
  let summary = "Convert the legal form to the spirv dialect";
  let description = [{
    Replaces the module's contents with a `spirv.module` that requires only the
    capabilities and extensions that it uses.
  }];
  let options = [
    Option<"minorVersion", "minor-version", "unsigned", "5",
           "The minor version of SPIR-V; raised if the code needs a later one">,
    Option<"keepEntryPointName", "keep-entry-point-name", "bool", "false",
           "Do not rename a module's only entry point to 'main'">,
    DemoteOption<>,
    Option<"vulkanMemoryModel", "vulkan-memory-model", "bool", "false",
           "Use Vulkan's memory model, even if no instruction needs it">,
    Option<"resourceHeapStride", "resource-heap-stride", "unsigned", "0",
           "The bytes between the entries of that heap; 0 for their own size">,
    Option<"samplerHeapStride", "sampler-heap-stride", "unsigned", "0",
           "Likewise">,
    Option<"unifiedHeapStride", "unified-heap-stride", "bool", "false",
           "Give images and buffers the larger of their sizes in the heap">
  ];
}

def ConvertToEmitCPass : Pass<"convert-slangir-to-emitc", "::mlir::ModuleOp"> {
  let summary = "Convert the legal form to the emitc and emitsl dialects";
  let description = [{
    Chooses every name, type and function of the target language, so that the
    printer only spells them. Values are folded into expressions or kept in the
    source's variables, and loops get their `for` headers back.
  }];
  let options = [
    Option<"targetName", "target", "std::string", "\"hlsl\"", "The target language">,
    DemoteOption<>
  ];
}

def ConvertToLLVMPass : Pass<"convert-slangir-to-llvm", "::mlir::ModuleOp"> {
  let summary = "Convert compute shaders to the llvm dialect, for CUDA or a CPU";
  let description = [{
    Requires `slangir-lower-stage-io`, `slangir-materialize` and
    `slangir-expand-operations`. Each value becomes its scalars, and each entry
    point a kernel. On a CPU, a scalar that differs between threads is a vector with
    a lane for each thread of a subgroup, and divergent control flow becomes masks.
  }];
  let options = [
    TargetOption<>,
    Option<"boundsChecks", "bounds", "::shader::BoundsChecks",
           "::shader::BoundsChecks::None", "What an index out of bounds does",
           [{::llvm::cl::values(
             clEnumValN(::shader::BoundsChecks::None, "unchecked", "Anything"),
             clEnumValN(::shader::BoundsChecks::Guard, "guard", "No harm"),
             clEnumValN(::shader::BoundsChecks::Report, "report", "A fault"))}]>,
    Option<"takesLaunchBlock", "launch-block", "bool", "false",
           "Give a CUDA kernel the runtime's interface, not slangc's">,
    Option<"precise", "precise", "bool", "false", "Keep denormals on a GPU">,
    Option<"processor", "processor", "std::string", "",
           "The CPU whose vectors set the number of lanes; by default this one">
  ];
}

#endif // SHADERDIALECT_CONVERSION_PASSES_TD
