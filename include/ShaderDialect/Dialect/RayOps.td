// Ray tracing.

#ifndef SHADERDIALECT_DIALECT_RAYOPS_TD
#define SHADERDIALECT_DIALECT_RAYOPS_TD

include "ShaderDialect/Dialect/Types.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def RayOp : SlangIR_Op<"ray",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "Applies a row of `RayOperations.def`";
  let description = [{
    The operands are the row's inputs, then the payload or attributes that it
    takes. The results are the query or hit object that it creates, its own
    result, and the payload or attributes that it gives.

    A property has no operands if it is a system value. Otherwise it takes a hit
    object or a query. A query is followed by a constant if the property differs
    between its candidate (`false`) and its committed hit.

    ```mlir
    %q = slangir.ray begin_query(%scene, %flags, %mask, %from, %min, %along, %max)
      : (...) -> !slangir.ray_object<query>
    %t = slangir.ray distance(%q, %true) : (!slangir.ray_object<query>, i1) -> f32
    ```

    `slangir-lower-rays` gives each object, payload and attribute a place. The
    first operand is then the place of the object to create, the last is that of
    the payload or attributes, and only the row's own result remains. From
    `slangir-resolve-resources` on, a scene may be the two words of its address.
  }];
  let arguments = (ins RayOperationAttr:$kind,
                       Variadic<SlangIR_ValueOrRef>:$inputs);
  let results = (outs Variadic<SlangIR_Value>:$results);
  let extraClassDeclaration = [{
    const RayOperationInfo &getInfo() {
      return getRayOperationInfo(getKind());
    }
    /// Whether no object, payload or attribute is a value.
    bool hasPlaces();
    /// The kind of the first object that it takes or creates, if any.
    std::optional<RayObjectKind> getObjectKind();
    bool isSystemValue() { return getInfo().isProperty && getInputs().empty(); }
    /// With places, the operands that Vulkan names: an object that changes only
    /// once, and reported attributes not at all.
    ::mlir::ValueRange getExplicitInputs();
    /// The flags of the ray whose traversal it begins, or null.
    ::mlir::Value getTraversalFlags();
    /// The stages that may run it, with a bit for each `Stage`.
    uint32_t getStages();
  }];
  let assemblyFormat = [{
    custom<RayOperation>($kind) `(` $inputs `)` attr-dict `:`
    functional-type($inputs, $results)
  }];
  let hasVerifier = 1;
}

#endif // SHADERDIALECT_DIALECT_RAYOPS_TD
