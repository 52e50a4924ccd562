// Reports what an entry point has or does that WGSL lacks in its stage.

#include "WGSL.h"

#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Layout/SystemValues.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

static SmallVector<DecorationsAttr> getOutputDecorations(FuncOp entry) {
  if (entry.getNumResults() == 0)
    return {};
  auto record = dyn_cast<StructType>(entry.getResultTypes().front());
  if (!record)
    return {entry.getResultDecorations()};
  return llvm::map_to_vector(record.getFields(), [](FieldAttr field) {
    return field.getDecorations();
  });
}

void WGSL::checkVaryings(FuncOp entry, ArrayRef<DecorationsAttr> varyings,
                         bool areOutputs) {
  const StageInfo &stage = getStageInfo(*entry.getStage());
  DenseSet<std::pair<int64_t, int64_t>> locations;
  for (DecorationsAttr decorations : varyings) {
    VaryingAttr varying = decorations.getVarying();
    StringRef builtin = varying.getBuiltin();
    const Builtin *value = findBuiltin(builtin);
    if (!builtin.empty() &&
        (!value || (value->trait && !(stage.*value->trait))))
      converter.report(entry, "WGSL has no '" + getSemantic(builtin) +
                                  "' in a " + stage.name + " shader");
    if (varying.getPerVertex())
      converter.report(entry, "WGSL has no 'GetAttributeAtVertex'");
    std::optional<int64_t> location = varying.getLocation().getKnown();
    if (location &&
        !locations
             .insert({*location, varying.getIndex().getKnown().value_or(0)})
             .second)
      converter.report(entry, Twine(areOutputs ? "two outputs" : "two inputs") +
                                  " are both at location " + Twine(*location));
  }
  if (areOutputs && stage.interpolatesOutputs &&
      llvm::none_of(varyings, [](DecorationsAttr decorations) {
        return decorations.getVarying().getBuiltin() == "Position";
      }))
    converter.report(entry, "in WGSL, a vertex shader must give 'SV_Position'");
}

/// Vulkan lets a texture and its sampler share a binding, but WGSL does not.
void WGSL::checkBindings(ArrayRef<Operation *> reached) {
  DenseMap<Attribute, GlobalOp> owners;
  for (Operation *symbol : reached) {
    auto global = dyn_cast<GlobalOp>(symbol);
    if (!global || global.getSpace() != AddressSpace::Uniform ||
        !global.getDecorations().getBinding().getIndex())
      continue;
    auto [owner, isNew] =
        owners.try_emplace(global.getDecorations().getBinding(), global);
    if (!isNew)
      converter.report(global, "in WGSL, '" + global.getSourceName() +
                                   "' cannot share a binding with '" +
                                   owner->second.getSourceName() + "'");
  }
}

/// What `op` is, if WGSL has it in other stages but not in this one.
std::string WGSL::findMissingInStage(Operation *op, const StageInfo &stage) {
  if (needsNeighbours(op) && !stage.shadesPixels)
    return "derivatives between threads";
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op)) {
    const IntrinsicInfo &info = intrinsic.getInfo();
    if ((info.usesWave && !stage.hasQuads) ||
        (ordersResources(info.id) && !stage.hasWorkgroup))
      return ("'" + info.name + "'").str();
  }
  if (!isa<LoadOp>(op) || !stage.interpolatesOutputs)
    return "";
  auto buffer = dyn_cast<BufferType>(op->getResult(0).getType());
  auto texture = dyn_cast<TextureType>(op->getResult(0).getType());
  return (buffer && buffer.getAccess() != Access::Read) ||
                 (texture && texture.getAccess() != Access::Read)
             ? "writable resources"
             : "";
}

void WGSL::checkStage(FuncOp entry) {
  const StageInfo &stage = getStageInfo(*entry.getStage());
  checkVaryings(entry,
                llvm::map_to_vector(
                    entry.getSourceParameters(),
                    [](ParameterAttr input) { return input.getDecorations(); }),
                /*areOutputs=*/false);
  checkVaryings(entry, getOutputDecorations(entry), /*areOutputs=*/true);
  EntryPointAttr::Values modes = entry.getEntryPoint().getValues();
  if (std::exchange(modes.earlyDepthStencil, false))
    converter.report(entry, "WGSL has no 'earlydepthstencil'");
  if (std::exchange(modes.waveSize, {}))
    converter.report(entry, "WGSL has no 'WaveSize'");
  modes.numthreads = {};
  modes.derivativeGroup = {};
  modes.depthReplacing = {};
  refuseMembers(entry, modes);
  SetVector<Operation *> reached =
      getReachedSymbols(entry.getOperation(), converter.symbols);
  checkBindings(reached.getArrayRef());

  auto check = [&](Operation *op) {
    std::string missing = findMissingInStage(op, stage);
    if (missing.empty())
      return WalkResult::advance();
    converter.report(op, "WGSL has no " + missing + " in a " + stage.name +
                             " shader");
    return WalkResult::interrupt();
  };
  for (Operation *symbol : reached)
    if (symbol->walk(check).wasInterrupted())
      return;
}
