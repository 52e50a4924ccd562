// The passes that produce the legal form, which docs/ir.md describes. They read
// the module's `slangir.target`, and the layout rules in its `slangir.layout`.

#ifndef SHADERDIALECT_TRANSFORMS_LEGALIZE_PASSES_TD
#define SHADERDIALECT_TRANSFORMS_LEGALIZE_PASSES_TD

include "ShaderDialect/Support/Target.td"

class LegalizePass<string name> : Pass<"slangir-" # name, "::mlir::ModuleOp"> {
  let dependentDialects = ["::mlir::slangir::SlangIRDialect"];
}

def InitializeGlobalsPass : LegalizePass<"initialize-globals"> {
  let summary = "Run the initializers of static variables at each entry point";
  let description = [{
    Requires specialized functions. An entry point initializes the variables that
    it reaches, each after those that its initializer reads. Code that calls an
    entry point calls a copy, so later passes may change its signature.
  }];
}

def ConnectStageGlobalsPass : LegalizePass<"connect-stage-globals"> {
  let summary = "Make `in` and `out` globals parameters of the entry points";
  let description = [{
    Requires `slangir-initialize-globals`, and reference parameters. The new
    parameters follow an entry point's own, in the order of declaration.
  }];
}

def DescribePrimitivesPass : LegalizePass<"describe-primitives"> {
  let summary = "Check and complete the stages that work on whole primitives";
  let description = [{
    Requires `slangir-connect-stage-globals`, and reference parameters. Reports the
    streams, patches and mesh arrays that do not suit their stage or its
    attributes. Afterwards control points and patch constants have their `role`
    too, the entry point's modes include what its parameters imply, and each
    `DispatchMesh` takes a reference to a global whose role is `payload`.
  }];
}

def MarkPrecisePass : LegalizePass<"mark-precise"> {
  let summary = "Mark the arithmetic that `precise` declarations depend on";
  let description = [{
    Requires specialized functions that still have their variables. Sets
    `slangir.precise` on each op of float arithmetic that a precise variable,
    field, parameter or result may get its value from, in any function.
  }];
  let options = [Option<"all", "all", "bool", "false", "Mark all float arithmetic">];
}

def PlaceNonUniformPass : LegalizePass<"place-non-uniform"> {
  let summary = "Put `non_uniform` on the indices of resources that depend on one";
  let description = [{
    Requires `slangir-resolve-resources`. The dependence may pass through
    arithmetic, branches, loops, variables and calls. No other mark remains.
  }];
}

def InterlockPass : LegalizePass<"interlock"> {
  let summary = "Order the accesses to rasterizer-ordered resources";
  let description = [{
    Requires `slangir-resolve-resources`. Such resources become coherent. A
    fragment shader that uses one gets an interlock around those uses, outside all
    control flow, unless it has an interlock of its own.
  }];
}

def AttachLayoutPass : LegalizePass<"attach-layout"> {
  let summary = "Say which target and layout rules the later passes follow";
  let description = [{
    Sets the module's `slangir.layout`, and its `slangir.target` if it has none.
  }];
  let options = [
    TargetOption<>,
    Option<"packing", "packing", "::shader::Packing", "::shader::Packing::GL",
           "How Vulkan lays out a buffer whose type names no rule",
           [{::llvm::cl::values(
             clEnumValN(::shader::Packing::GL, "gl", ""),
             clEnumValN(::shader::Packing::Scalar, "scalar", ""),
             clEnumValN(::shader::Packing::DX, "dx", ""),
             clEnumValN(::shader::Packing::C, "c", ""))}]>,
    Option<"rowMajor", "row-major", "bool", "false",
           "Store matrices by rows, unless the source says otherwise">,
    Option<"blockSpaces", "block-spaces", "bool", "false",
           "Give each parameter block a register space in HLSL">,
    ListOption<"shifts", "shifts", "std::string",
               "Register shifts, each CLASS:AMOUNT or CLASS:AMOUNT:SPACE">,
    Option<"std430Bytes", "std430-bytes", "bool", "false",
           "Lay out what byte-address buffers hold by std430">,
    Option<"bindlessSpace", "bindless-space", "unsigned", "0",
           "The lowest set that the descriptor heaps may take">,
    ListOption<"globalsBinding", "globals-binding", "unsigned",
               "The binding and then the set of the loose global uniforms">,
    Option<"infersImageFormats", "infer-image-formats", "bool", "true",
           "Give a storage image that names no format that of its texels">,
    ShaderModelOption<>
  ];
}

def ReflectPass : LegalizePass<"reflect"> {
  let summary = "Print the reflection JSON";
  let description = [{
    Requires value form, and the shader parameters as the source declares them.
  }];
  let options = [
    Option<"marksUse", "mark-use", "bool", "false",
           "Say which bindings each entry point uses">,
    Option<"isForRuntime", "for-runtime", "bool", "false",
           "Add the strides of matrices, defaults, and the use of uniforms">
  ];
}

def LowerStageIOPass : LegalizePass<"lower-stage-io"> {
  let summary = "Turn varying parameters and results into globals";
  let description = [{
    Requires value form. Reports the inputs and outputs that a stage cannot have.
    A hull shader then calls its patch function. On HLSL the inputs and outputs
    stay in the signature, with the semantics, types and interpolation that
    Direct3D demands.
  }];
}

def AdaptPositionsPass : LegalizePass<"adapt-positions"> {
  let summary = "Give `SV_Position` Direct3D's conventions on Vulkan";
  let description = [{
    Requires `slangir-lower-stage-io`.
  }];
  let options = [
    Option<"invertsY", "invert-y", "bool", "false",
           "Negate the y of each position that may reach the rasterizer">,
    Option<"invertsW", "invert-w", "bool", "false",
           "Give a fragment's position w in place of 1/w">
  ];
}

def LowerRaysPass : LegalizePass<"lower-rays"> {
  let summary = "Give payloads, attributes, queries and hit objects their places";
  let description = [{
    Requires that no function take or return a query or a hit object. Those that
    meet in a branch or a loop share a variable; it is an error if two of them
    are needed at once. On Vulkan, each type of payload or attributes gets a
    global. Hit objects are NVIDIA's if any operation on one needs that.
  }];
  let options = [Option<"prefersNV", "prefers-nv", "bool", "false",
                        "Use NVIDIA's hit objects on Vulkan in any case">];
}

def GatherStageIOPass : LegalizePass<"gather-stage-io"> {
  let summary = "Move the input and output globals into the entry points' signatures";
  let description = [{
    Requires value form and `slangir-bind-parameters`. Each scalar or vector of an
    input becomes a parameter, and the outputs become the fields of the result. An
    integer built-in is unsigned. The intrinsics that ask about the dispatch or the
    wave read built-in parameters too, which callers pass on.
  }];
}

def BindParametersPass : LegalizePass<"bind-parameters"> {
  let summary = "Give each resource and block of uniforms a global and a binding";
  let description = [{
    Requires value form, and every shader parameter, used or not. Afterwards only
    the used ones remain, and entry points have no uniform parameters. A handle
    that is moved, rather than used, is first `bitcast` to the source's type.
  }];
}

def FixSizesPass : LegalizePass<"fix-sizes"> {
  let summary = "Settle the sizes that specialization constants give";
  let description = [{
    A workgroup takes the value that is given for its constant, or else the
    default. An array takes the larger of the two. The constants remain.
  }];
  let options = [ListOption<"values", "values", "std::string",
                            "Values as NAME=NUMBER; others are ignored">];
}

def AddressParametersPass : LegalizePass<"address-parameters"> {
  let summary = "Leave only data, buffers and handles among the parameters";
  let description = [{
    For a target that takes addresses in place of bindings. Requires value form.
    A specialization constant becomes a uniform, a loose push constant a constant
    buffer, and an unsized array a structured buffer. No offset changes.
  }];
}

def ResolveResourcesPass : LegalizePass<"resolve-resources"> {
  let summary = "Load each resource from its global, right where it is used";
  let description = [{
    Requires `slangir-bind-parameters`. A resource that is chosen or stored at run
    time becomes a number, and each use of it a switch over the globals it may be.
  }];
}

def LowerTexturesPass : LegalizePass<"lower-textures"> {
  let summary = "Give textures the texels and samplers that the target has";
  let description = [{
    Requires `slangir-resolve-resources`, unless the target takes addresses. On
    such a target every texel is resident, so no `status` is used afterwards.
  }];
  let options = [
    Option<"takesNoGradients", "no-gradients", "bool", "false",
           "Take a sample's implicit level for the first, as CUDA does">
  ];
}

def LowerByteAddressPass : LegalizePass<"lower-byte-address"> {
  let summary = "Split each access to a byte-address buffer into words";
  let description = [{
    Requires `slangir-resolve-resources`.
  }];
}

def LowerPointersPass : LegalizePass<"lower-pointers"> {
  let summary = "Turn places behind pointers into arithmetic on addresses";
}

def LowerBitcastsPass : LegalizePass<"lower-bitcasts"> {
  let summary = "Split a bitcast of aggregates into casts and shifts of scalars";
}

def StoreAtomicFloatsAsWordsPass : LegalizePass<"store-atomic-floats-as-words"> {
  let summary = "Keep the floats that atomics update in unsigned integers";
  let description = [{
    For a target whose atomics take only integers. Requires value form and
    `slangir-lay-out-buffers`. In structured buffers and `groupshared` memory, each
    `f32` scalar or vector that an atomic updates becomes `ui32`, and the atomic
    becomes a compare-and-exchange loop. A field that holds such words gets the
    suffix `_asuint`. No offset or stride changes.
  }];
}

def RaiseProductsPass : LegalizePass<"raise-products"> {
  let summary = "Find the matrix products that loops and straight code spell out";
  let description = [{
    Requires value form and `slangir-lower-stage-io`, and applies to the body of a
    compute shader. It finds sums of numbers times evenly spaced weights in a
    buffer, and atomic additions of outer products. The place of each matrix must
    follow from the shader's parameters. An entry point with few such numbers, or
    with barriers or groupshared memory of its own, is left as it is.
  }];
  let options = [
    Option<"hasTensorCores", "tensor-cores", "bool", "false",
           "Give the products of halves factors of f16">
  ];
}

def LowerProductsPass : LegalizePass<"lower-products"> {
  let summary = "Share the work of those products among the workgroup";
  let description = [{
    Requires `slangir-raise-products`. The workgroup copies the matrices to
    groupshared memory, and sums each outer product over all its threads before it
    adds to the buffer. Factors of `f16` go to tensor cores.
  }];
  let options = [
    Option<"memoryBytes", "memory", "unsigned", "16384",
           "The groupshared memory to use at most; 16 KiB or more">,
    Option<"isGuarded", "guarded", "bool", "false",
           "A load outside a buffer is known to be harmless">
  ];
}

def SumInWorkgroupPass : LegalizePass<"sum-in-workgroup"> {
  let summary = "Keep a workgroup's sums for small buffers in groupshared memory";
  let description = [{
    Requires `slangir-reduce-atomics`, and applies to the additions that it has marked
    in the body of an entry point. They go to a pool of at most 12 KiB, which the
    workgroup adds to the buffers when it ends. Each buffer's size decides at run time
    whether the pool holds it. An entry point with barriers or groupshared memory of
    its own is left alone.
  }];
  let options = [
    Option<"usesWords", "words", "bool", "false",
           "Hold the floats in integers, which needs no device feature">
  ];
}

def TabulateLoopsPass : LegalizePass<"tabulate-loops"> {
  let summary = "Compute once what a workgroup's threads all compute in a loop";
  let description = [{
    Requires `slangir-reduce-atomics`, and applies to the body of an entry point whose
    lanes it has made sum. In a loop with a proven bound, some values depend only on
    the iteration, on read-only buffers and on what the whole workgroup shares. The
    workgroup starts by computing them for every iteration, into a table in groupshared
    memory. An element beyond the end of its buffer counts as zero there.
  }];
}

def AssignStorageTypesPass : LegalizePass<"assign-storage-types"> {
  let summary = "Give shared memory types that state its padding and its atomics";
  let description = [{
    For a target whose types all have the layout of std430. Requires value form and
    `slangir-lay-out-buffers`. Each buffer gets a type that is padded to its rule,
    with integers for Booleans and with column-major matrices transposed. There and
    in `groupshared` memory, a scalar that atomics update becomes an atomic cell.
    An atomic that a cell lacks calls a compare-and-exchange loop.
  }];
}

def RemoveEmptyTypesPass : LegalizePass<"remove-empty-types"> {
  let summary = "Remove the values, fields and parameters that hold nothing";
  let description = [{
    Requires value form.
  }];
}

def CheckLateSizesPass : LegalizePass<"check-late-sizes"> {
  let summary = "Checks the arrays whose size is a specialization constant";
  let description = [{
    Afterwards no value holds such an array, and no offset or stride in a buffer
    depends on its size. HLSL has none.
  }];
}

def LayOutBuffersPass : LegalizePass<"lay-out-buffers"> {
  let summary = "Give buffers the types that the target can store";
  let description = [{
    Requires `slangir-resolve-resources` and `slangir-remove-empty-types`. On
    SPIR-V every offset and stride becomes explicit. Reports fields whose written
    offsets are misaligned or overlap.
  }];
}

#endif // SHADERDIALECT_TRANSFORMS_LEGALIZE_PASSES_TD
