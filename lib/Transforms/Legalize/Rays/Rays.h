// The steps that give payloads, attributes, queries and hit objects their
// places.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_RAYS_RAYS_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_RAYS_RAYS_H

#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/RayOps.h"
#include "ShaderDialect/Support/Target.h"

namespace mlir::slangir {

/// The one type that carries `parts` between shaders: that of the only part if
/// it will do, or else a struct that begins with them.
Type getRayRecord(StringAttr name, ArrayRef<FieldAttr> parts,
                  const shader::TargetInfo &target);

/// Replaces the payload and the attributes that `entryPoint` takes with two
/// globals, or where stages have signatures, with two structs.
void lowerRayParameters(FuncOp entryPoint, SymbolTable &symbols,
                        const shader::TargetInfo &target);

/// The variable that holds each query and hit object.
class RayObjectPlaces {
public:
  /// With `usesNV`, hit objects are those of NVIDIA's extension.
  RayObjectPlaces(SymbolTable &symbols, bool usesNV)
      : symbols(symbols), usesNV(usesNV) {}

  /// Gives the objects of `function` their variables, or reports one that
  /// cannot have any. Afterwards no global is read or written for an object.
  LogicalResult assign(FuncOp function);
  /// Builds a reference to the variable of `object`.
  Value getPlace(OpBuilder &builder, Location loc, Value object);

private:
  Type getVariableType(Type object) const;

  SymbolTable &symbols;
  bool usesNV;
  /// A `var`, or a `global`.
  DenseMap<Value, Operation *> variables;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_RAYS_RAYS_H
