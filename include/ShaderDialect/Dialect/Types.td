// Types. Scalars are MLIR's own: i1, si8 to si64, ui8 to ui64, and the floats.

#ifndef SHADERDIALECT_DIALECT_TYPES_TD
#define SHADERDIALECT_DIALECT_TYPES_TD

include "ShaderDialect/Dialect/Attributes.td"

//===----------------------------------------------------------------------===//
// Aggregates. A size is a compile-time integer; a known one is an i64 attribute.
// Generic arguments can give any size and any element, so it is specialization
// that reports those which the language forbids.
//===----------------------------------------------------------------------===//

def VecType : SlangIR_Type<"Vec", "vector"> {
  let summary = "A vector of one to four scalars";
  let parameters = (ins "::mlir::Type":$elementType,
                        "::mlir::Attribute":$sizeAttr);
  let builders = [TypeBuilderWithInferredContext<
    (ins "::mlir::Type":$elementType, "int64_t":$size)>];
  let assemblyFormat = "`<` $elementType `,` custom<GenericArgument>($sizeAttr) `>`";
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    int64_t getSize() const;
  }];
}

def MatrixType : SlangIR_Type<"Matrix", "matrix"> {
  let summary = "A matrix, whose elements are its rows, as in HLSL";
  let parameters = (ins "::mlir::Type":$elementType,
                        "::mlir::Attribute":$rowsAttr,
                        "::mlir::Attribute":$columnsAttr);
  let builders = [TypeBuilderWithInferredContext<
    (ins "::mlir::Type":$elementType, "int64_t":$rows, "int64_t":$columns)>];
  let assemblyFormat = [{
    `<` $elementType `,` custom<GenericArgument>($rowsAttr) `,`
    custom<GenericArgument>($columnsAttr) `>`
  }];
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    int64_t getRows() const;
    int64_t getColumns() const;
    VecType getRowType() const;
  }];
}

def ArrayType : SlangIR_Type<"Array", "array"> {
  let summary = "An array; unsized where it has no size";
  let parameters = (ins "::mlir::Type":$elementType,
                        OptionalParameter<"::mlir::Attribute">:$sizeAttr);
  let builders = [TypeBuilderWithInferredContext<
    (ins "::mlir::Type":$elementType, "int64_t":$size)>];
  let assemblyFormat =
    "`<` $elementType (`,` custom<GenericArgument>($sizeAttr)^)? `>`";
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    bool isSized() const { return static_cast<bool>(getSizeAttr()); }
    int64_t getSize() const;
  }];
}

def StructType : SlangIR_Type<"Struct", "struct"> {
  let summary = "A struct, complete with its fields";
  let description = [{
    The name is the source's, qualified with dots. The fields' types already have
    the generic arguments substituted, so no pass looks a struct up. A base
    struct is the first field.

    ```mlir
    !slangir.struct<"Features"<16> {"values": !slangir.array<f32, 16>}>
    ```
  }];
  let parameters = (ins "::mlir::StringAttr":$name,
                        "::mlir::ArrayAttr":$arguments,
                        ArrayRefParameter<"::mlir::slangir::FieldAttr">:$fields,
                        "::mlir::slangir::StructDecorationsAttr":$decorations);
  let builders = [TypeBuilderWithInferredContext<
    (ins "::mlir::StringAttr":$name,
         "::llvm::ArrayRef<::mlir::slangir::FieldAttr>":$fields)>];
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    std::optional<unsigned> findField(::llvm::StringRef name) const;
    StructType withFields(::llvm::ArrayRef<FieldAttr> fields) const;
    StructKind getKind() const { return getDecorations().getKind(); }
    /// Whether its derivative is its `Differential`, and not those of its fields.
    bool hasOpaqueDerivative() const;
  }];
}

def CooperativeMatrixType : SlangIR_Type<"CooperativeMatrix", "cooperative_matrix"> {
  let summary = "A matrix that a Vulkan driver spreads over a subgroup";
  let description = [{
    `use` is 0 or 1 for the left or the right factor of a product, and 2 for a sum.
    Only intrinsics look into it, so a struct with such a field of floats has an
    opaque derivative.

    ```mlir
    !slangir.cooperative_matrix<f16, 16, 8, 1>
    ```
  }];
  let parameters = (ins "::mlir::Type":$elementType,
                        "::mlir::Attribute":$rowsAttr,
                        "::mlir::Attribute":$columnsAttr,
                        "::mlir::Attribute":$useAttr);
  let assemblyFormat = [{
    `<` $elementType `,` custom<GenericArgument>($rowsAttr) `,`
    custom<GenericArgument>($columnsAttr) `,` custom<GenericArgument>($useAttr) `>`
  }];
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    int64_t getRows() const;
    int64_t getColumns() const;
    int64_t getUse() const;
  }];
}

//===----------------------------------------------------------------------===//
// Generic types. Specialization removes them.
//===----------------------------------------------------------------------===//

def ParamType : SlangIR_Type<"Param", "param"> {
  let summary = "A generic type parameter, `This`, or an opened existential's type";
  let parameters = (ins "::mlir::StringAttr":$name);
  let assemblyFormat = "`<` $name `>`";
}

def AssociatedType : SlangIR_Type<"Associated", "assoc"> {
  let summary = "An associated type: an entry of a witness table";
  let parameters = (ins "::mlir::Attribute":$witness, "::mlir::StringAttr":$key);
  let assemblyFormat = "`<` $witness `,` $key `>`";
}

def ComputedType : SlangIR_Type<"Computed", "computed"> {
  let summary = "The type that a compile-time value gives, as `each` and `expand` do";
  let parameters = (ins "::mlir::Attribute":$value);
  let assemblyFormat = "`<` $value `>`";
}

def PackType : SlangIR_Type<"Pack", "pack"> {
  let summary = "A pack of types, and the type of a value that holds one of each";
  let description = [{
    A variadic parameter is one value of a pack type, and a tuple is a struct
    with one such field. A pack of integers or witnesses is an array attribute.
  }];
  let parameters = (ins OptionalArrayRefParameter<"::mlir::Type">:$types);
  let assemblyFormat = "`<` (`>`) : ($types^ `>`)?";
  let genVerifyDecl = 1;
}

def ExistentialType : SlangIR_Type<"Existential", "existential"> {
  let summary = "A value of any type that conforms to all the interfaces";
  let parameters =
    (ins ArrayRefParameter<"::mlir::slangir::InstanceAttr">:$interfaces);
  let assemblyFormat = "`<` qualified($interfaces) `>`";
}

//===----------------------------------------------------------------------===//
// Derivatives
//===----------------------------------------------------------------------===//

def ContextType : SlangIR_Type<"Context", "context"> {
  let summary = "What a function's primal pass leaves for its propagate pass";
  let description = [{
    Only checkpointing can tell what that is, so the type is opaque until
    `slangir-differentiate` replaces it with a struct. `primal` is the function
    as a compile-time value, and after specialization its name. `active` is as on
    `slangir.forward_differentiate`.
  }];
  let parameters = (ins "::mlir::Attribute":$primal,
                        "::mlir::DenseBoolArrayAttr":$active);
  let assemblyFormat = "`<` $primal `,` $active `>`";
}

//===----------------------------------------------------------------------===//
// Memory and resources
//===----------------------------------------------------------------------===//

def RefType : SlangIR_Type<"Ref", "ref"> {
  let summary = "A place that holds a value";
  let description = [{
    A reference is never stored, returned or yielded, so its root is always in
    sight: `getAddressSpace` finds it.
  }];
  let parameters = (ins "::mlir::Type":$valueType);
  let builders = [TypeBuilderWithInferredContext<(ins "::mlir::Type":$valueType), [{
    return $_get(valueType.getContext(), valueType);
  }]>];
  let assemblyFormat = "`<` $valueType `>`";
  let genVerifyDecl = 1;
}

def PointerType : SlangIR_Type<"Pointer", "pointer"> {
  let summary = "A pointer value";
  let description = [{
    The ops that use a pointer give the pointee's type, so a struct that points
    to itself is not a recursive type. `pointee` only tells pointer types apart
    and serves reflection: its structs have no fields. `getPointerTo` drops them.
    `layout` is that of the memory that it points to.
  }];
  let parameters = (ins "::mlir::slangir::AddressSpace":$space,
                        "::mlir::Type":$pointee,
                        DefaultValuedParameter<"::mlir::slangir::LayoutRule",
                                               "LayoutRule::Default">:$layout);
  let assemblyFormat = "`<` $space `,` $pointee (`,` $layout^)? `>`";
}

def BufferType : SlangIR_Type<"Buffer", "buffer"> {
  let summary = "A handle to a buffer or parameter block";
  let description = [{
    A byte-address buffer's elements are `ui32`.
  }];
  let parameters = (ins "::mlir::slangir::BufferKind":$kind,
                        "::mlir::slangir::Access":$access,
                        "::mlir::Type":$elementType,
                        DefaultValuedParameter<"::mlir::slangir::LayoutRule",
                                               "LayoutRule::Default">:$layout);
  let assemblyFormat = "`<` $kind $access $elementType (`,` $layout^)? `>`";
  let genVerifyDecl = 1;
}

def TextureType : SlangIR_Type<"Texture", "texture"> {
  let summary = "A handle to a texture, with its sampler where `combined`";
  let parameters = (ins "::mlir::slangir::TextureShape":$shape,
                        "::mlir::slangir::Access":$access,
                        "::mlir::Type":$elementType, "bool":$arrayed,
                        "bool":$multisampled, "bool":$shadow, "bool":$combined);
  let assemblyFormat = [{
    `<` $shape $access $elementType `` custom<Flag>($arrayed, "\"arrayed\"") ``
    custom<Flag>($multisampled, "\"multisampled\"") ``
    custom<Flag>($shadow, "\"shadow\"") ``
    custom<Flag>($combined, "\"combined\"") `>`
  }];
  let genVerifyDecl = 1;
}

def SamplerType : SlangIR_Type<"Sampler", "sampler"> {
  let summary = "A handle to a sampler";
  let parameters = (ins "bool":$comparison);
  let assemblyFormat = [{ `<` `` custom<Flag>($comparison, "\"comparison\"") `>` }];
}

def AccelerationStructureType
    : SlangIR_Type<"AccelerationStructure", "acceleration_structure"> {
  let summary = "A handle to a scene that rays can traverse";
}

def RayObjectType : SlangIR_Type<"RayObject", "ray_object"> {
  let summary = "A handle to a ray query or to a hit object";
  let description = [{
    `hit_nv` is a hit object of NVIDIA's extension to Vulkan, which
    `slangir-lower-rays` may choose in place of `hit`.
  }];
  let parameters = (ins "::mlir::slangir::RayObjectKind":$kind);
  let assemblyFormat = "`<` $kind `>`";
}

//===----------------------------------------------------------------------===//
// Constraints. Each admits generic types, which may stand for anything.
//===----------------------------------------------------------------------===//

def SlangIR_Numeric : Type<CPred<"::mlir::slangir::mayBeNumeric($_self)">,
                           "scalar, vector or matrix">;
def SlangIR_Integral : Type<CPred<"::mlir::slangir::mayBeIntegral($_self)">,
                            "integer or Boolean scalar, vector or matrix">;
def SlangIR_Index : Type<CPred<"::mlir::slangir::mayBeIndex($_self)">,
                         "integer or Boolean scalar">;
def SlangIR_Value : Type<CPred<"::mlir::slangir::isValueType($_self)">,
                         "value that is no reference">;
def SlangIR_ValueOrRef : AnyTypeOf<[SlangIR_Value, RefType]>;
def SlangIR_ValueTypeAttr : TypeAttrOf<SlangIR_Value>;

#endif // SHADERDIALECT_DIALECT_TYPES_TD
