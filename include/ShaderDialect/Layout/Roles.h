// The roles of varyings in geometry, hull, domain and mesh shaders.
//
// A stream or an array of a mesh is a reference parameter of its entry point,
// and the others are values. The globals that stand for them on Vulkan keep the
// role.

#ifndef SHADERDIALECT_LAYOUT_ROLES_H
#define SHADERDIALECT_LAYOUT_ROLES_H

#include "ShaderDialect/Dialect/StructureOps.h"

namespace mlir::slangir {

struct RoleInfo {
  enum class Form : uint8_t {
    /// An ordinary parameter or result, whose stage implies the role.
    Implied,
    /// An array over the vertices of the primitive that comes in.
    Primitive,
    /// An array over control points.
    Patch,
    /// The place of the next vertex.
    Stream,
    /// An array that a workgroup fills, and cannot read.
    MeshArray,
    /// Memory that an amplification shader has filled.
    Payload,
  };

  /// The modifier or the type that gives the role, in Slang and in HLSL.
  StringLiteral spelling;
  Form form;
  /// What a stage needs to have such a parameter.
  shader::StageTrait trait = nullptr;
  /// Of a primitive or a stream.
  Topology topology = Topology::None;
  /// Of a primitive.
  int64_t vertices = 0;

  bool isArray() const {
    return form == Form::Primitive || form == Form::Patch ||
           form == Form::MeshArray;
  }
  bool isOutputPlace() const {
    return form == Form::Stream || form == Form::MeshArray;
  }
};

const RoleInfo &getRoleInfo(VaryingRole role);

inline VaryingRole getRole(DecorationsAttr decorations) {
  return decorations.getVarying().getRole();
}

/// Whether a global with the role has an element for each vertex or primitive.
/// A control point is one value to its invocation, but an array to Vulkan.
inline bool isArrayedGlobal(VaryingRole role) {
  return getRoleInfo(role).isArray() || role == VaryingRole::ControlPoint;
}

inline PrimitiveModesAttr getPrimitiveModes(FuncOp entryPoint) {
  return entryPoint.getEntryPoint().getPrimitives();
}

inline bool isPatchFunction(FuncOp function) {
  return getPrimitiveModes(function).getIsPatchFunction();
}

} // namespace mlir::slangir

#endif // SHADERDIALECT_LAYOUT_ROLES_H
