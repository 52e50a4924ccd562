// The table of the roles of varyings.

#include "ShaderDialect/Layout/Roles.h"

using namespace mlir;
using namespace mlir::slangir;

const RoleInfo &slangir::getRoleInfo(VaryingRole role) {
  using Form = RoleInfo::Form;
  constexpr shader::StageTrait geometry = &StageInfo::hasStreams,
                               mesh = &StageInfo::buildsMeshes;
  // In the order of `VaryingRole`.
  static constexpr RoleInfo roles[] = {
      {"", Form::Implied},
      {"point", Form::Primitive, geometry, Topology::Point, 1},
      {"line", Form::Primitive, geometry, Topology::Line, 2},
      {"triangle", Form::Primitive, geometry, Topology::Triangle, 3},
      {"lineadj", Form::Primitive, geometry, Topology::LineAdj, 4},
      {"triangleadj", Form::Primitive, geometry, Topology::TriangleAdj, 6},
      {"PointStream", Form::Stream, geometry, Topology::Point},
      {"LineStream", Form::Stream, geometry, Topology::Line},
      {"TriangleStream", Form::Stream, geometry, Topology::Triangle},
      {"InputPatch", Form::Patch, &StageInfo::readsPrimitives},
      {"OutputPatch", Form::Patch, &StageInfo::tessellates},
      {"control point", Form::Implied, &StageInfo::writesPatches},
      {"patch constant", Form::Implied, &StageInfo::tessellates},
      {"vertices", Form::MeshArray, mesh},
      {"indices", Form::MeshArray, mesh},
      {"primitives", Form::MeshArray, mesh},
      {"payload", Form::Payload, mesh}};
  static_assert(std::size(roles) == getMaxEnumValForVaryingRole() + 1);
  return roles[llvm::to_underlying(role)];
}
