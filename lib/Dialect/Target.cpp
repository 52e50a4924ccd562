// Reads and writes a module's target and phase.

#include "ShaderDialect/Dialect/Target.h"

using namespace mlir;
using namespace mlir::slangir;
using shader::TargetInfo;

Attribute TargetAttr::parse(AsmParser &parser, Type) {
  StringRef name;
  unsigned shaderModel = 0;
  if (parser.parseLess() || parser.parseKeyword(&name) ||
      (succeeded(parser.parseOptionalComma()) &&
       (parser.parseKeyword("shader_model") || parser.parseEqual() ||
        parser.parseInteger(shaderModel))) ||
      parser.parseGreater())
    return {};
  if (const TargetInfo *target = shader::lookupTarget(name))
    return get(parser.getContext(), target, shaderModel);
  parser.emitError(parser.getNameLoc()) << "unknown target '" << name << "'";
  return {};
}

void TargetAttr::print(AsmPrinter &printer) const {
  printer << '<' << getInfo()->name;
  if (getShaderModel())
    printer << ", shader_model = " << getShaderModel();
  printer << '>';
}

const TargetInfo &slangir::getTargetInfo(ModuleOp module) {
  auto target = module->getAttrOfType<TargetAttr>(targetAttrName);
  return target ? *target.getInfo() : shader::getTargets().front();
}

unsigned slangir::getShaderModel(ModuleOp module) {
  auto target = module->getAttrOfType<TargetAttr>(targetAttrName);
  return target ? target.getShaderModel() : 0;
}

LogicalResult slangir::verifyTarget(ModuleOp module, const TargetInfo &target) {
  const TargetInfo &linked = getTargetInfo(module);
  if (&linked == &target || !module->hasAttr(targetAttrName))
    return success();
  return emitError(module.getLoc())
         << "the module was linked for " << linked.displayName
         << ", so it cannot become " << target.displayName
         << "; pass target=" << target.name << " to the first pipeline";
}

LogicalResult slangir::selectTarget(ModuleOp module, StringRef name,
                                    unsigned shaderModel) {
  const TargetInfo *target =
      name.empty() ? &getTargetInfo(module) : shader::lookupTarget(name);
  if (!target)
    return emitError(module.getLoc()) << "unknown target '" << name << "'";
  if (failed(verifyTarget(module, *target)))
    return failure();
  module->setAttr(
      targetAttrName,
      TargetAttr::get(module.getContext(), target,
                      shaderModel ? shaderModel : getShaderModel(module)));
  return success();
}

Phase slangir::getPhase(ModuleOp module) {
  auto phase = module->getAttrOfType<PhaseAttr>(phaseAttrName);
  return phase ? phase.getValue() : Phase::Imported;
}

void slangir::setPhase(ModuleOp module, Phase phase) {
  module->setAttr(phaseAttrName, PhaseAttr::get(module.getContext(), phase));
}
