// Checks the `[require]`s of the functions that an entry point reaches against
// the target, the stage, the profile and the `[require]`s of their callers.

#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/Target.h"
#include "ShaderDialect/Support/Capabilities.h"
#include "ShaderDialect/Transforms/Diagnose/Passes.h"
#include "ShaderDialect/Transforms/Diagnose/Warnings.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_CHECKCAPABILITIESPASS
#include "ShaderDialect/Transforms/Diagnose/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using shader::Capability;
using shader::describeShaderModel;
using shader::TargetInfo;

static ArrayRef<RequireAttr> getRequirements(FuncOp function) {
  return function.getDecorations().getRequirements();
}

/// The weakest of the alternative `[require]`s in `choices` that allows
/// `target`, or nothing if none does.
static std::optional<Capability> getLeast(RequireAttr choices,
                                          const TargetInfo &target) {
  std::optional<Capability> least;
  for (ArrayAttr names : choices.getAlternatives()) {
    Capability all;
    for (StringRef name : names.getAsValueRange<StringAttr>())
      all.add(Capability::lookup(name).value_or(Capability{.targets = 0}));
    if (!all.allows(target))
      continue;
    if (!least)
      least = all;
    least->stages |= all.stages;
    least->shaderModel = std::min(least->shaderModel, all.shaderModel);
  }
  return least;
}

/// A function is allowed on a target if it or one of its parents names that
/// target. What each of those requires there must then hold.
static std::optional<Capability> getNeeded(ArrayRef<RequireAttr> requirements,
                                           const TargetInfo &target) {
  std::optional<Capability> needed;
  for (RequireAttr choices : requirements)
    if (std::optional<Capability> least = getLeast(choices, target))
      (needed ? *needed : needed.emplace()).add(*least);
  return needed;
}

static std::string spellRequirements(ArrayRef<RequireAttr> requirements) {
  SmallVector<std::string> attributes;
  for (RequireAttr choices : requirements)
    for (ArrayAttr names : choices.getAlternatives())
      attributes.push_back("[require(" +
                           llvm::join(llvm::to_vector_of<StringRef>(
                                          names.getAsValueRange<StringAttr>()),
                                      ", ") +
                           ")]");
  return llvm::join(attributes, " ");
}

namespace {

struct CheckCapabilities
    : slangir::impl::CheckCapabilitiesPassBase<CheckCapabilities> {
  using Base::Base;

  struct Use {
    /// A function, or a global, which leads to its initializer.
    Operation *symbol;
    Location loc;
    /// The shader model of the nearest caller that requires one, or 0.
    unsigned shaderModel;
  };

  void runOnOperation() override;
  LogicalResult check(Use &use, Stage stage);
  LogicalResult checkEntryPoint(FuncOp entryPoint, const SymbolTable &symbols);
};

} // namespace

/// Also updates the shader model in `use` to the one that its callees may need.
LogicalResult CheckCapabilities::check(Use &use, Stage stage) {
  auto function = dyn_cast<FuncOp>(use.symbol);
  ArrayRef<RequireAttr> requirements =
      function ? getRequirements(function) : ArrayRef<RequireAttr>();
  if (requirements.empty())
    return success();
  auto refuse = [&] {
    return emitError(use.loc) << "'" << function.getDisplayName() << "' has "
                              << spellRequirements(requirements);
  };
  const TargetInfo &target = getTargetInfo(getOperation());
  std::optional<Capability> needed = getNeeded(requirements, target);
  if (!needed)
    return refuse() << ", which rules out " << target.displayName;
  if (!needed->allowsStage(stage))
    return refuse() << ", which rules out "
                    << shader::describeShader(getStageInfo(stage).name);
  if (use.shaderModel && needed->shaderModel > use.shaderModel)
    return refuse() << ", but its caller requires only "
                    << describeShaderModel(use.shaderModel);
  unsigned profile = getShaderModel(getOperation());
  if (profile && !use.shaderModel && needed->shaderModel > profile)
    emitNumberedWarning(use.loc, 41012)
        << "'" << function.getDisplayName() << "' requires "
        << describeShaderModel(needed->shaderModel) << ", but the profile has "
        << describeShaderModel(profile);
  if (needed->shaderModel)
    use.shaderModel = needed->shaderModel;
  return success();
}

LogicalResult CheckCapabilities::checkEntryPoint(FuncOp entryPoint,
                                                 const SymbolTable &symbols) {
  CallGraph graph(entryPoint.getOperation(), symbols,
                  CallGraph::Follow::Mentions);
  SmallVector<Use> worklist{{entryPoint, entryPoint.getLoc(), 0}};
  DenseSet<std::pair<Operation *, unsigned>> seen;
  while (!worklist.empty()) {
    Use use = worklist.pop_back_val();
    if (!seen.insert({use.symbol, use.shaderModel}).second)
      continue;
    if (failed(check(use, *entryPoint.getStage())))
      return failure();
    for (const CallGraph::Edge &edge : graph.getEdges(use.symbol))
      worklist.push_back({edge.to, edge.site->getLoc(), use.shaderModel});
  }
  return success();
}

void CheckCapabilities::runOnOperation() {
  if (failed(selectTarget(getOperation(), targetName, shaderModel)))
    return signalPassFailure();
  auto functions = getOperation().getOps<FuncOp>();
  if (llvm::all_of(functions, [](FuncOp function) {
        return getRequirements(function).empty();
      }))
    return;
  SymbolTable symbols(getOperation());
  for (FuncOp function : functions)
    if (function.getStage() && failed(checkEntryPoint(function, symbols)))
      return signalPassFailure();
}
