// Decorations: what is known about a declaration besides its type. The frontend
// records what the source says, and legalization adds what the target needs.

#ifndef SHADERDIALECT_DIALECT_DECORATIONS_TD
#define SHADERDIALECT_DIALECT_DECORATIONS_TD

include "ShaderDialect/Dialect/Enums.td"
include "ShaderDialect/Dialect/Records.td"

def UserAttributeAttr : SlangIR_Attr<"UserAttribute", "user_attribute"> {
  let summary = "A user-defined attribute, which only reflection reads";
  let description = [{
    An argument is a string, a float, an integer, or a unit for anything else.
  }];
  let parameters = (ins "::mlir::StringAttr":$name,
                        "::mlir::ArrayAttr":$arguments);
  let assemblyFormat = "`<` $name $arguments `>`";
}

defvar userAttributes = ListMember<"user_attributes", "UserAttributeAttr",
                                   "the user-defined attributes">;

//===----------------------------------------------------------------------===//
// Globals, fields, parameters and results
//===----------------------------------------------------------------------===//

def BindingAttr : SlangIR_Record<"Binding", "binding", [
  IntegerExprMember<"index", "the binding number, as in `vk::binding`">,
  IntegerExprMember<"set", "the descriptor set">,
  Member<"register_class", "std::optional<RegisterClass>",
         "the `t` of `register(t3, space1)`">,
  NumberMember<"register_index", "the 3 of `register(t3, space1)`">,
  NumberMember<"register_space", "the 1 of `register(t3, space1)`">,
  NumberMember<"sampler_index", "the register of a combined texture's sampler">,
  FlagMember<"push_constant", "it is a block of push constants">,
  FlagMember<"shader_record", "it is the record of a ray-tracing shader">,
  IntegerExprMember<"constant_id", "the id of a specialization constant">,
  IntegerExprMember<"input_attachment_index", "the attachment of a subpass input">
]> {
  let summary = "Where the host binds a shader parameter";
  let genVerifyDecl = 1;
}

def ResourceAttr : SlangIR_Record<"Resource", "resource", [
  StringMember<"image_format", "a format as GLSL spells it, such as `rgba8`">,
  Member<"normalization", "Normalization", "the modifier on a texel's type">,
  FlagMember<"coherent", "it is `globallycoherent`">,
  FlagMember<"aliased", "another buffer is a view of the same binding">,
  FlagMember<"texture_buffer", "this constant buffer was a `tbuffer`">,
  FlagMember<"byte_address", "this structured buffer was a byte-address buffer">
]> {
  let summary = "How a buffer or a texture is accessed";
}

def VaryingAttr : SlangIR_Record<"Varying", "varying", [
  StringMember<"semantic", "the semantic as written, such as `TEXCOORD1`">,
  Member<"source_location", "::mlir::LocationAttr",
         "where a variable with a semantic is declared">,
  IntegerExprMember<"location", "the location, as in `vk::location`">,
  IntegerExprMember<"index", "the input of dual-source blending, as in `vk::index`">,
  Member<"interpolation", "Interpolation", "the interpolation modifiers">,
  FlagMember<"per_vertex", "this input is an array with a value for each vertex">,
  Member<"role", "VaryingRole",
         "what it is to a stage that works on primitives, patches or meshes">,
  StringMember<"builtin", "the name of a SPIR-V `BuiltIn`">,
  StringMember<"extension", "the GLSL extension that declares the built-in">,
  FlagMember<"stage_input", "the source declares this private global `in`">,
  FlagMember<"stage_output", "the source declares this private global `out`">
]> {
  let summary = "How a value enters or leaves a stage";
  let genVerifyDecl = 1;
}

def MemoryLayoutAttr : SlangIR_Record<"MemoryLayout", "layout", [
  IntegerExprMember<"offset", "a field's offset in bytes">,
  Member<"majorness", "Majorness", "whether matrices are stored by rows or columns">,
  Member<"written_rule", "LayoutRule", "the rule in a global's `layout(...)`">,
  ListMember<"array_strides", "int64_t",
             "a stride in bytes for each level of array, outermost first">,
  NumberMember<"matrix_stride", "the bytes between a matrix's vectors">
]> {
  let summary = "Where a value lies in a buffer";
  let genVerifyDecl = 1;
}

def DecorationsAttr : SlangIR_Record<"Decorations", "decorations", [
  RecordMember<"binding", BindingAttr>,
  RecordMember<"resource", ResourceAttr>,
  RecordMember<"varying", VaryingAttr>,
  RecordMember<"layout", MemoryLayoutAttr>,
  FlagMember<"precise", "arithmetic that computes it may not be fused or reordered">,
  FlagMember<"uniform", "this parameter of an entry point is `uniform`">,
  FlagMember<"base", "this field holds the base struct">,
  StringMember<"derivative_member",
               "the field of `Differential` that holds this field's derivative">,
  FlagMember<"no_diff", "the source declares this field `no_diff`">,
  FlagMember<"plain_type", "this parameter or result may hold floats, and is "
             "`no_diff` only because its declared type has no differential">,
  FlagMember<"primal_context", "a propagate pass takes its context here">,
  FlagMember<"guard", "this field says whether an `Optional` holds a value">,
  userAttributes
]> {
  let summary = "The decorations of a global, a field, a parameter or a result";
  let description = [{
    Every member is optional. A flag is its bare name, and a nested record
    follows its name directly. After a field's type, or in a `parameter`, the
    `#slangir.decorations` is left out.

    ```mlir
    #slangir.decorations<binding<index = 3, set = 1>, resource<coherent>>
    !slangir.struct<"Vertex" {id: si32 <varying<semantic = "ID", interpolation = flat>>}>
    ```
  }];
}

//===----------------------------------------------------------------------===//
// Structs
//===----------------------------------------------------------------------===//

def StructDecorationsAttr : SlangIR_Record<"StructDecorations",
                                           "struct_decorations", [
  Member<"kind", "StructKind", "the construct of the source that it stands for">,
  FlagMember<"opaque_derivative", "its differential holds more than those of "
             "its fields, so splitting it into fields would lose its derivative">,
  FlagMember<"explicit_layout", "every field has an offset">,
  userAttributes
]> {
  let summary = "The decorations of a struct";
  let description = [{
    | Kind | The struct holds |
    |---|---|
    | `tagged_union` | an existential: a tag, then the cases |
    | `enum` | an enum's underlying value, so that the two differ as generic arguments |
    | `pack` | the elements of a pack |
    | `cbuffer` | the members of a `cbuffer` |
  }];
}

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

def RequireAttr : SlangIR_Attr<"Require", "require"> {
  let summary = "The `[require]` attributes of one declaration";
  let description = [{
    Each alternative is one attribute's list of capability names.

    ```mlir
    #slangir.require<["hlsl", "sm_6_6"], ["spirv"]>
    ```
  }];
  let parameters = (ins ArrayRefParameter<"::mlir::ArrayAttr">:$alternatives);
  let assemblyFormat = "`<` $alternatives `>`";
  let genVerifyDecl = 1;
}

def FunctionDecorationsAttr : SlangIR_Record<"FunctionDecorations",
                                             "function_decorations", [
  ListMember<"requirements", "RequireAttr",
             "those of the function and of each of its parents that has some">,
  FlagMember<"implied_derivative",
             "it is differentiable, though its source does not say so">,
  userAttributes
]> {
  let summary = "The decorations of a function";
}

def PrimitiveModesAttr : SlangIR_Record<"PrimitiveModes", "primitive_modes", [
  Member<"input", "Topology", "the primitive that a geometry shader reads">,
  Member<"output", "Topology", "the primitives that come out">,
  IntegerExprMember<"vertices", "the most vertices or control points that come out">,
  IntegerExprMember<"primitives", "the most primitives of a mesh">,
  IntegerExprMember<"instances", "how often a geometry shader runs for a primitive">,
  Member<"domain", "PatchDomain", "the shape in `[domain]`">,
  Member<"partitioning", "Partitioning", "the spacing in `[partitioning]`">,
  Member<"max_factor", "::mlir::FloatAttr", "the limit in `[maxtessfactor]`">,
  Member<"patch_function", "::mlir::FlatSymbolRefAttr",
         "the entry point that computes a hull shader's patch constants">,
  FlagMember<"is_patch_function", "this is such a function, which no host sees">
]> {
  let summary = "What a geometry, hull, domain or mesh shader reads and produces";
}

def EntryPointAttr : SlangIR_Record<"EntryPoint", "entry_point", [
  ListMember<"numthreads", "IntegerExprAttr", "the three sizes of a workgroup; "
             "an `instance` names a specialization constant">,
  IntegerExprMember<"wave_size", "the size in `[WaveSize]`">,
  RecordMember<"primitives", PrimitiveModesAttr>,
  Member<"derivative_group", "DerivativeGroup",
         "which four threads of a workgroup are neighbours">,
  Member<"depth_replacing", "DepthReplacing",
         "how the depth that it writes compares to the fragment's own">,
  FlagMember<"early_depth_stencil", "it has `[earlydepthstencil]`">,
  FlagMember<"maximally_reconverges", "it has `[MaximallyReconverges]`">,
  FlagMember<"quad_derivatives", "it has `[QuadDerivatives]`">,
  FlagMember<"require_full_quads", "it has `[RequireFullQuads]`">
]> {
  let summary = "The execution modes of an entry point";
  let description = [{
    ```mlir
    #slangir.entry_point<numthreads = [8, 8, 1], derivative_group = quad>
    ```
  }];
  let genVerifyDecl = 1;
}

def StageAttr : SlangIR_Attr<"Stage", "stage"> {
  let summary = "A supported row of `Stages.def`";
  let parameters = (ins "::shader::Stage":$value);
  let hasCustomAssemblyFormat = 1;
  let returnType = "::shader::Stage";
  let convertFromStorage = "$_self.getValue()";
  let constBuilderCall = "::mlir::slangir::StageAttr::get($_builder.getContext(), $0)";
}

#endif // SHADERDIALECT_DIALECT_DECORATIONS_TD
