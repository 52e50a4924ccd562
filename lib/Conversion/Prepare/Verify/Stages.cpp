// Checks what an entry point reaches against its stage: only a fragment can be
// discarded, and a vertex has no neighbours.

#include "Stages.h"

#include "ShaderDialect/Conversion/LegalForm.h"
#include "ShaderDialect/Dialect/Decorations.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Layout/Workgroups.h"

using namespace mlir;
using namespace mlir::slangir;
using shader::Target;

namespace {

/// What an entry point and the functions that it calls do.
struct Reached {
  Reached(FuncOp entry, const SymbolTable &symbols);

  /// The first op of each kind, or null.
  Operation *discard = nullptr;
  Operation *derivative = nullptr;
};

} // namespace

Reached::Reached(FuncOp entry, const SymbolTable &symbols) {
  SetVector<Operation *> functions;
  functions.insert(entry);
  for (size_t index = 0; index < functions.size(); ++index)
    functions[index]->walk([&](Operation *op) {
      if (auto call = dyn_cast<CallOp>(op))
        functions.insert(symbols.lookup(call.getCalleeAttr().getAttr()));
      else if (!discard && isa<DiscardOp>(op))
        discard = op;
      else if (!derivative && needsNeighbours(op))
        derivative = op;
    });
}

/// Checks that a compute shader's threads divide into groups of neighbours.
static LogicalResult verifyDerivativeGroup(FuncOp entry, Location loc,
                                           Target target) {
  // A specialization constant gets the benefit of the doubt.
  auto counts =
      llvm::map_to_vector(getThreadCounts(entry), [](Attribute count) {
        auto known = dyn_cast<IntegerAttr>(count);
        return known ? known.getValue().getZExtValue() : 4;
      });
  auto require = [&](bool holds, StringRef what) -> LogicalResult {
    if (holds)
      return success();
    return emitError(loc) << "to take derivatives between its threads, '"
                          << entry.getDisplayName() << "' needs " << what;
  };
  if (!hasLinearDerivatives(entry))
    return require(counts[0] % 2 == 0 && counts[1] % 2 == 0,
                   "even thread counts in x and y");
  if (target == Target::HLSL && counts[1] * counts[2] != 1)
    return require(false, "all of them in x, or quads, on HLSL");
  return require(llvm::product_of(counts) % 4 == 0,
                 "a multiple of four of them");
}

static LogicalResult verifyStage(FuncOp entry, const Reached &reached,
                                 Target target) {
  Stage stage = *entry.getStage();
  if (stage == Stage::Fragment)
    return success();
  auto refuse = [&](Operation *op, StringRef what) {
    return emitError(op->getLoc())
           << what << " shader, but '" << entry.getDisplayName() << "' is a "
           << stringifyStage(stage) << " shader";
  };
  if (reached.discard)
    return refuse(reached.discard, "'discard' needs a fragment");
  if (reached.derivative && stage != Stage::Compute)
    return refuse(reached.derivative,
                  "a derivative between pixels needs a fragment or compute");
  if (hasDecoration(entry.getDecorationsAttr(), decoration::derivativeGroup))
    return verifyDerivativeGroup(entry, entry.getLoc(), target);
  if (reached.derivative)
    return verifyDerivativeGroup(entry, reached.derivative->getLoc(), target);
  return success();
}

LogicalResult slangir::verifyStages(ModuleOp module, const SymbolTable &symbols,
                                    Target target) {
  for (FuncOp entry : module.getOps<FuncOp>())
    if (entry.getStage() &&
        failed(verifyStage(entry, Reached(entry, symbols), target)))
      return failure();
  return success();
}
