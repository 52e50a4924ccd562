// Checks the ray tracing that an entry point reaches against its stage.

#include "Rays.h"

#include "ShaderDialect/Dialect/RayOps.h"

using namespace mlir;
using namespace mlir::slangir;

bool slangir::concernsRays(Operation *op, const SymbolTable &symbols) {
  auto ref = dyn_cast<GlobalRefOp>(op);
  if (!ref || ref.getSpace() != AddressSpace::Uniform)
    return ref ? ref.getSpace() == AddressSpace::HitAttribute : isa<RayOp>(op);
  return symbols.lookup<GlobalOp>(ref.getGlobalAttr().getAttr())
      .getDecorations()
      .getBinding()
      .getShaderRecord();
}

static LogicalResult verifyRayOp(RayOp op, FuncOp entry,
                                 const shader::TargetInfo &target) {
  if (!target.hasRayTracing)
    return emitError(op.getLoc())
           << target.displayName << " has no ray tracing";
  auto isAllowed = [&](const StageInfo &stage) {
    return (op.getStages() >> llvm::to_underlying(stage.stage) & 1) != 0;
  };
  const StageInfo &stage = getStageInfo(*entry.getStage());
  if (isAllowed(stage))
    return success();
  if (op.getStages() == 0)
    return op.emitOpError("is no system value");
  return emitError(op.getLoc())
         << "the ray operation '" << op.getInfo().name << "' needs the stage "
         << shader::listStagesWhere(isAllowed) << ", but that of '"
         << entry.getDisplayName() << "' is " << stage.name;
}

LogicalResult slangir::verifyRays(FuncOp entry, ArrayRef<Operation *> ops,
                                  const shader::TargetInfo &target) {
  GlobalRefOp attributes, record;
  for (Operation *op : ops) {
    auto ref = dyn_cast<GlobalRefOp>(op);
    if (!ref) {
      if (failed(verifyRayOp(cast<RayOp>(op), entry, target)))
        return failure();
      continue;
    }
    bool isRecord = ref.getSpace() == AddressSpace::Uniform;
    if (isRecord && !getStageInfo(*entry.getStage()).isRayTracing)
      return emitError(op->getLoc())
             << "'" << entry.getDisplayName()
             << "' is no ray-tracing shader, so it has no shader record";
    GlobalRefOp earlier = std::exchange(isRecord ? record : attributes, ref);
    if (earlier && earlier.getGlobalAttr() != ref.getGlobalAttr())
      return emitError(op->getLoc())
             << "Vulkan allows one "
             << (isRecord ? "shader record" : "type of hit attributes")
             << ", but '" << entry.getDisplayName() << "' uses two";
  }
  return success();
}
