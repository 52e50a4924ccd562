// Keeps the definitions and the `target_switch` cases that are for one target.

#include "ShaderDialect/Transforms/Link/Passes.h"

#include "SeparateStages.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/GenericOps.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/Target.h"
#include "ShaderDialect/Dialect/TargetOps.h"
#include "ShaderDialect/Support/Capabilities.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_LINKPASS
#include "ShaderDialect/Transforms/Link/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using shader::Capability;
using shader::TargetInfo;

/// Puts `variant` in the place of `base`. It inherits the derivative rules that
/// it does not have itself.
static void replaceByVariant(Operation *base, Operation *variant,
                             SymbolTable &symbols) {
  auto from = getDefinition<FuncOp>(base);
  auto to = getDefinition<FuncOp>(variant);
  to.removeTargetAttr();
  to.removeVariantOfAttr();
  for (StringAttr rule :
       {to.getForwardDerivativeAttrName(), to.getBackwardDerivativeAttrName(),
        to.getPrimalSubstituteAttrName(), to.getDifferentiabilityAttrName()})
    if (from->getAttr(rule) && !to->getAttr(rule))
      to->setAttr(rule, from->getAttr(rule));

  StringAttr name = SymbolTable::getSymbolName(base);
  symbols.erase(base);
  symbols.remove(variant);
  SymbolTable::setSymbolName(variant, name);
  symbols.insert(variant);
}

static LogicalResult chooseVariants(ModuleOp module, StringRef target) {
  SmallVector<Operation *> chosen;
  for (Operation &op : llvm::make_early_inc_range(*module.getBody())) {
    auto function = getDefinition<FuncOp>(&op);
    if (!function || !function.getVariantOf())
      continue;
    if (function.getTarget() == target)
      chosen.push_back(&op);
    else
      op.erase();
  }
  if (chosen.empty())
    return success();

  SymbolTable symbols(module);
  DenseSet<StringAttr> replaced;
  for (Operation *variant : chosen) {
    auto function = getDefinition<FuncOp>(variant);
    StringAttr name = function.getVariantOfAttr().getAttr();
    Operation *base = symbols.lookup(name);
    auto original = getDefinition<FuncOp>(base);
    if (!original || original.getVariantOf())
      return function.emitOpError("is a variant of no function");
    if (!replaced.insert(name).second)
      return emitError(function.getLoc())
             << "'" << function.getDisplayName()
             << "' has more than one definition for " << target;
    replaceByVariant(base, variant, symbols);
  }
  return success();
}

/// How specific the case `name` is, or 0 if it does not hold. A version beats
/// the bare target and earlier versions, and an extension beats them all.
static unsigned rankCase(StringRef name, const TargetInfo &target,
                         ArrayRef<std::string> capabilities) {
  if (unsigned rank = target.findCase(name))
    return rank;
  if (unsigned version = Capability::getVersion(name, target))
    return llvm::any_of(capabilities,
                        [&](StringRef given) {
                          return Capability::getVersion(given, target) >=
                                 version;
                        })
               ? version
               : 0;
  std::optional<Capability> extension = Capability::lookup(name);
  name.consume_front("_");
  return extension && extension->allows(target) &&
                 !Capability::lookupVersion(name) &&
                 llvm::is_contained(capabilities, name)
             ? UINT_MAX
             : 0;
}

static Block *findCase(TargetSwitchOp op, const TargetInfo &target,
                       ArrayRef<std::string> capabilities) {
  Block *best = nullptr;
  unsigned bestRank = 0;
  for (auto [name, region] :
       llvm::zip(op.getTargets().getAsValueRange<StringAttr>(), op.getCases()))
    if (unsigned rank = rankCase(name, target, capabilities); rank > bestRank)
      std::tie(best, bestRank) = std::pair(&region.front(), rank);
  return best;
}

static void chooseCase(TargetSwitchOp op, const TargetInfo &target,
                       ArrayRef<std::string> capabilities) {
  Block *taken = findCase(op, target, capabilities);
  if (!taken) {
    OpBuilder builder(op);
    Value never = createZero(builder, op.getLoc(), builder.getI1Type());
    StaticAssertOp::create(
        builder, op.getLoc(), never,
        ("this code has no case for " + target.getSlangName()).str());
    op.erase();
    return;
  }

  replaceWithBlock(op, *taken, /*isSource=*/isa<YieldOp>(taken->back()));
}

/// Whether the threads of `entryPoint` are known to fill subgroups of 32.
static bool fillsWarps(Operation *entryPoint, const TargetInfo &target) {
  EntryPointAttr modes = getDefinition<FuncOp>(entryPoint).getEntryPoint();
  if (target.id != shader::Target::PTX && modes.getWaveSize().getKnown() != 32)
    return false;
  uint64_t threads = 1;
  for (Attribute count : modes.getNumthreads())
    if (auto known = dyn_cast<IntegerAttr>(count))
      threads *= known.getValue().getZExtValue();
  return threads % 32 == 0;
}

namespace {
struct Link : slangir::impl::LinkPassBase<Link> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(selectTarget(getOperation(), targetName)))
      return signalPassFailure();
    const TargetInfo &target = getTargetInfo(getOperation());
    if (failed(chooseVariants(getOperation(), target.getSlangName())))
      return signalPassFailure();
    SmallVector<Operation *> choices;
    getOperation().walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (isa<TargetSwitchOp, InStageOp>(op))
        choices.push_back(op);
    });
    auto stages = getEntryPointsByStage(getOperation());
    SmallVector<std::string> holding(capabilities.begin(), capabilities.end());
    if (llvm::all_of(stages, [&](auto &stage) {
          return llvm::all_of(stage.second, [&](Operation *entryPoint) {
            return fillsWarps(entryPoint, target);
          });
        }))
      holding.push_back("subgroup_full_32");
    // A case that exits erases what follows it, so the later ones go first.
    for (Operation *op : llvm::reverse(choices))
      if (auto choice = dyn_cast<TargetSwitchOp>(op))
        chooseCase(choice, target, holding);
      else if (stages.size() == 1)
        fixStage(cast<InStageOp>(op), stages.begin()->first);
  }
};
} // namespace
