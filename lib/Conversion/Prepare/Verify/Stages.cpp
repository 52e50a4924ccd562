// Checks what an entry point reaches against its stage: only a fragment can be
// discarded, only a compute shader has a workgroup, a vertex has no neighbours,
// and a location holds one variable.

#include "Stages.h"

#include "Rays.h"
#include "ShaderDialect/Conversion/LegalForm.h"
#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/TextureOps.h"
#include "ShaderDialect/Layout/ProgramLayout.h"
#include "ShaderDialect/Layout/Roles.h"
#include "ShaderDialect/Layout/Workgroups.h"

#include <map>

using namespace mlir;
using namespace mlir::slangir;
using shader::StageTrait;
using shader::TargetInfo;

namespace {

/// Something that only the stages with a trait have.
struct Exclusive {
  Operation *op;
  std::string what;
  StageTrait trait;
};

/// What an entry point and the functions that it calls do.
struct Reached {
  Reached(FuncOp entry, const SymbolTable &symbols, const TargetInfo &target);

  /// The first that the entry point's stage lacks.
  std::optional<Exclusive> foreign;
  /// The first op that needs neighbours, or null.
  Operation *derivative = nullptr;
  /// The first op on a stream that is no parameter of the entry point, or null.
  Operation *strayStream = nullptr;
  SetVector<GlobalOp> inputsAndOutputs, payloads;
  SmallVector<Operation *> rayOps;
};

} // namespace

static StageTrait getNeededTrait(const IntrinsicInfo &info,
                                 const TargetInfo &target) {
  if (info.stages == IntrinsicStages::WithWorkgroups)
    return &StageInfo::hasWorkgroup;
  if (info.stages == IntrinsicStages::WithStreams)
    return &StageInfo::hasStreams;
  if (info.stages == IntrinsicStages::BuildingMeshes)
    return &StageInfo::buildsMeshes;
  if (info.stages == IntrinsicStages::LaunchingMeshes)
    return &StageInfo::launchesMeshes;
  if (info.stages == IntrinsicStages::Fragment &&
      !target.hasHelperLanesInAnyStage)
    return &StageInfo::shadesPixels;
  return nullptr;
}

static std::optional<Exclusive> getExclusive(Operation *op,
                                             const TargetInfo &target) {
  if (isa<DiscardOp>(op))
    return Exclusive{op, "'discard'", &StageInfo::shadesPixels};
  if (auto load = dyn_cast<TextureLoadOp>(op); load && !load.getCoordinate())
    return Exclusive{op, "a subpass input", &StageInfo::shadesPixels};
  if (auto ref = dyn_cast<GlobalRefOp>(op);
      ref && ref.getSpace() == AddressSpace::Workgroup)
    return Exclusive{op, "'groupshared' memory", &StageInfo::hasWorkgroup};
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
    if (StageTrait trait = getNeededTrait(intrinsic.getInfo(), target))
      return Exclusive{op, ("'" + intrinsic.getInfo().name + "'").str(), trait};
  return std::nullopt;
}

Reached::Reached(FuncOp entry, const SymbolTable &symbols,
                 const TargetInfo &target) {
  auto visit = [&](Operation *op) {
    if (auto ref = dyn_cast<GlobalRefOp>(op);
        ref && llvm::is_contained({AddressSpace::Input, AddressSpace::Output},
                                  ref.getSpace()))
      inputsAndOutputs.insert(
          symbols.lookup<GlobalOp>(ref.getGlobalAttr().getAttr()));
    if (concernsRays(op, symbols))
      rayOps.push_back(op);
    if (auto ref = dyn_cast<GlobalRefOp>(op);
        ref && ref.getSpace() == AddressSpace::Workgroup)
      if (auto global = symbols.lookup<GlobalOp>(ref.getGlobalAttr().getAttr());
          getRole(global.getDecorations()) == VaryingRole::Payload)
        payloads.insert(global);
    if (auto intrinsic = dyn_cast<IntrinsicOp>(op);
        intrinsic && !strayStream && op->getNumOperands() != 0 &&
        intrinsic.getInfo().stages == IntrinsicStages::WithStreams &&
        !isa<BlockArgument>(op->getOperand(0)))
      strayStream = op;
    if (!derivative && needsNeighbours(op))
      derivative = op;
    if (auto exclusive = getExclusive(op, target);
        exclusive && !foreign &&
        !(getStageInfo(*entry.getStage()).*exclusive->trait))
      foreign = std::move(exclusive);
  };
  CallGraph graph(entry.getOperation(), symbols);
  for (Operation *function : llvm::reverse(graph.getSymbols()))
    function->walk(visit);
}

/// Checks that a compute shader's threads divide into groups of neighbours.
static LogicalResult verifyDerivativeGroup(FuncOp entry, Location loc,
                                           const TargetInfo &target) {
  // A specialization constant gets the benefit of the doubt.
  auto counts =
      llvm::map_to_vector(getThreadCounts(entry), [](Attribute count) {
        auto known = dyn_cast<IntegerAttr>(count);
        return known ? known.getValue().getZExtValue() : 4;
      });
  auto require = [&](bool holds, const Twine &what) -> LogicalResult {
    if (holds)
      return success();
    return emitError(loc) << "to take derivatives between its threads, '"
                          << entry.getDisplayName() << "' needs " << what;
  };
  if (!hasLinearDerivatives(entry))
    return require(counts[0] % 2 == 0 && counts[1] % 2 == 0,
                   "even thread counts in x and y");
  if (!target.hasLinearDerivativesInAnyGroup && counts[1] * counts[2] != 1)
    return require(false,
                   "all of them in x, or quads, on " + target.displayName);
  return require(llvm::product_of(counts) % 4 == 0,
                 "a multiple of four of them");
}

static LogicalResult verifyThreadCounts(FuncOp entry,
                                        const SymbolTable &symbols,
                                        const TargetInfo &target) {
  for (Attribute count : getThreadCounts(entry)) {
    auto symbol = dyn_cast<FlatSymbolRefAttr>(count);
    if (!symbol)
      continue;
    auto global = symbols.lookup<GlobalOp>(symbol.getAttr());
    if (!target.hasSpecializationConstants)
      return emitError(entry.getLoc())
             << target.displayName << " needs constant thread counts";
    if (!global || global.getSpace() != AddressSpace::SpecializationConstant)
      return emitError(
          entry.getLoc(),
          "a thread count must be an integer or a specialization constant");
  }
  return success();
}

static LogicalResult verifyLocations(ArrayRef<GlobalOp> globals) {
  // The two sources for blending have locations of their own.
  std::multimap<std::tuple<AddressSpace, int64_t, int64_t>, GlobalOp> sorted;
  for (GlobalOp global : globals) {
    VaryingAttr varying = global.getDecorations().getVarying();
    if (std::optional<int64_t> location = varying.getLocation().getKnown())
      sorted.emplace(std::tuple(global.getSpace(),
                                varying.getIndex().getKnown().value_or(0),
                                *location),
                     global);
  }
  if (sorted.empty())
    return success();
  for (auto [previous, next] : llvm::zip(sorted, llvm::drop_begin(sorted))) {
    auto [space, index, location] = previous.first;
    Type type = previous.second.getType();
    VaryingAttr varying = previous.second.getDecorations().getVarying();
    if ((varying.getPerVertex() || isArrayedGlobal(varying.getRole())) &&
        isa<ArrayType>(type))
      type = getElementTypeAt(type, 0);
    if (next.first <
        std::tuple(space, index, location + countVulkanLocations(type)))
      return emitError(next.second.getLoc())
             << "'" << previous.second.getSourceName() << "' and '"
             << next.second.getSourceName() << "' are both at location "
             << std::get<2>(next.first);
  }
  return success();
}

static LogicalResult verifyStage(FuncOp entry, const Reached &reached,
                                 const TargetInfo &target) {
  if (failed(verifyLocations(reached.inputsAndOutputs.getArrayRef())) ||
      failed(verifyRays(entry, reached.rayOps, target)))
    return failure();
  const StageInfo &stage = getStageInfo(*entry.getStage());
  auto refuse = [&](Operation *op, StringRef what, StageTrait needed) {
    return emitError(op->getLoc())
           << what << " needs "
           << shader::describeShader(shader::listStages(needed)) << ", but '"
           << entry.getDisplayName() << "' is "
           << shader::describeShader(stage.name);
  };
  if (const std::optional<Exclusive> &foreign = reached.foreign)
    return refuse(foreign->op, foreign->what, foreign->trait);
  if (reached.strayStream)
    return emitError(reached.strayStream->getLoc(),
                     "this stream is no parameter of the entry point");
  if (reached.payloads.size() > 1)
    return emitError(entry.getLoc())
           << "'" << entry.getDisplayName()
           << "' has more than one payload for its meshes";
  if (reached.derivative && !stage.hasQuads)
    return refuse(reached.derivative, "a derivative between pixels",
                  &StageInfo::hasQuads);
  if (!stage.hasWorkgroup)
    return success();
  if (entry.getEntryPoint().getDerivativeGroup() != DerivativeGroup::Default)
    return verifyDerivativeGroup(entry, entry.getLoc(), target);
  if (reached.derivative)
    return verifyDerivativeGroup(entry, reached.derivative->getLoc(), target);
  return success();
}

LogicalResult slangir::verifyStages(ModuleOp module, const SymbolTable &symbols,
                                    const TargetInfo &target) {
  for (FuncOp entry : module.getOps<FuncOp>())
    if (entry.getStage() &&
        (failed(verifyThreadCounts(entry, symbols, target)) ||
         failed(verifyStage(entry, Reached(entry, symbols, target), target))))
      return failure();
  return success();
}
