// The attributes and parameters of geometry, hull, domain and mesh shaders.

#include "HLSL.h"

#include "ShaderDialect/Layout/Roles.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;
using llvm::formatv;

std::string HLSL::spellRole(Words &qualifiers, VaryingRole role, Type type) {
  const RoleInfo &info = getRoleInfo(role);
  auto spellArgument = [&](Type argument) {
    return isa<ArrayType>(argument) ? getAlias(argument)
                                    : spelling.getType(argument);
  };
  switch (info.form) {
  case RoleInfo::Form::Patch:
    return formatv("{0}<{1}, {2}>", info.spelling,
                   spellArgument(getElementTypeAt(type, 0)),
                   *getElementCount(type));
  case RoleInfo::Form::Stream:
    qualifiers.push_back("inout");
    return formatv("{0}<{1}>", info.spelling, spellArgument(type));
  case RoleInfo::Form::MeshArray:
  case RoleInfo::Form::Payload:
    qualifiers.push_back(info.isOutputPlace() ? "out" : "in");
    [[fallthrough]];
  case RoleInfo::Form::Primitive:
    qualifiers.push_back(info.spelling.str());
    break;
  case RoleInfo::Form::Implied:
    break;
  }
  return spelling.getType(type).str();
}

Words HLSL::getPrimitiveAttributes(FuncOp entry) {
  const StageInfo &stage = getStageInfo(*entry.getStage());
  PrimitiveModesAttr modes = getPrimitiveModes(entry);
  Words attributes;
  auto addCount = [&](StringRef name, IntegerExprAttr count) {
    if (std::optional<int64_t> known = count.getKnown())
      attributes.push_back(formatv("{0}({1})", name, *known));
  };
  auto addText = [&](StringRef name, StringRef text) {
    attributes.push_back(formatv("{0}(\"{1}\")", name, text));
  };
  auto addMode = [&]<typename Mode>(StringRef name, Mode mode) {
    if (mode != Mode::None)
      addText(name, stringifyEnum(mode));
  };

  if (stage.hasStreams) {
    addCount("maxvertexcount", modes.getVertices());
    addCount("instance", modes.getInstances());
  }
  addMode("domain", modes.getDomain());
  if (stage.buildsMeshes && modes.getOutput() == Topology::Point)
    converter.refuse(entry, "HLSL has no mesh of points");
  if (stage.writesPatches || stage.buildsMeshes)
    addMode("outputtopology", modes.getOutput());
  if (!stage.writesPatches)
    return attributes;
  addMode("partitioning", modes.getPartitioning());
  addCount("outputcontrolpoints", modes.getVertices());
  if (FloatAttr factor = modes.getMaxFactor())
    attributes.push_back(
        formatv("maxtessfactor({0:f3})", factor.getValueAsDouble()));
  if (FlatSymbolRefAttr patch = modes.getPatchFunction())
    addText("patchconstantfunc", converter.getFunctionName(patch.getAttr()));
  return attributes;
}
