// Reports where an output of a derivative depends on a derivative that is lost,
// although the source has no `no_diff` or `detach` there.
//
// Only concrete calls show that: whether a helper passes its argument on, which
// field it goes to, and whether memory that it writes is read again.

#include "ShaderDialect/Transforms/Autodiff/Passes.h"

#include "../Types/Signature.h"
#include "LossFlow.h"
#include "ShaderDialect/Transforms/Diagnose/Warnings.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_CHECKLOSSESPASS
#include "ShaderDialect/Transforms/Autodiff/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::autodiff;

namespace {
struct CheckLossesPass : slangir::impl::CheckLossesPassBase<CheckLossesPass> {
  void runOnOperation() override;
};
} // namespace

/// The losses that the outputs of `derivative` depend on.
static SmallVector<Loss> findLosses(FuncOp derivative, FuncOp primal,
                                    LossFlow &flow) {
  SmallVector<Inlet> inlets = {{.kind = Inlet::Kind::Rules}};
  SmallVector<unsigned> results;
  for (auto [position, isActive] :
       llvm::zip(getPositions(primal),
                 derivative.getDerivativeAttr().getActive().asArrayRef())) {
    if (isActive && position.input)
      inlets.push_back(
          {.kind = Inlet::Kind::Argument, .argument = *position.input});
    if (isActive && position.result)
      results.push_back(*position.result);
  }

  auto isOutput = [&](const Outlet &outlet) {
    if (outlet.kind == Outlet::Kind::Result)
      return llvm::is_contained(results, outlet.result);
    // The results of a function that has none are the buffers that it writes.
    return outlet.kind == Outlet::Kind::Rule ||
           (results.empty() && outlet.place.owner != Place::Owner::Shader);
  };
  SmallVector<Loss> losses;
  for (const Inlet &inlet : inlets)
    for (const Outlet &outlet : flow.follow(primal, inlet))
      if (outlet.trail.loss && isOutput(outlet))
        losses.push_back(outlet.trail.loss);
  return losses;
}

static std::pair<unsigned, unsigned> getPosition(const Loss &loss) {
  auto position = loss.op->getLoc()->findInstanceOf<FileLineColLoc>();
  if (!position)
    return {};
  return {position.getLine(), position.getColumn()};
}

static void report(const Loss &loss, EffectAnalysis &effects) {
  InFlightDiagnostic message =
      emitNumberedWarning(loss.op->getLoc(), lostDerivativeWarning);
  auto call = dyn_cast<CallOp>(loss.op);
  StringRef name = call ? effects.getCallee(call).getDisplayName() : "";
  if (loss.kind == Loss::Kind::Memory) {
    message << "a derivative is lost in the memory that ";
    if (call)
      message << "'" << name << "'";
    else
      message << (isa<AtomicOp>(loss.op) ? "this atomic" : "this");
    message << " writes; keep it in a local variable or a "
               "DifferentiableBuffer, which has 'store' and 'add', or use "
               "'detach' if that is meant";
  } else if (loss.kind == Loss::Kind::Rule) {
    message << "'" << name
            << "' is not differentiable, so it loses the derivative of what "
               "it loads; mark it [Differentiable], or the call 'no_diff'";
  } else if (loss.kind == Loss::Kind::Call) {
    message << "a derivative cannot pass through '" << name
            << "', which is not differentiable; mark it [Differentiable], or "
               "the call 'no_diff'";
  } else {
    if (loss.type.empty())
      message << "a derivative is lost here, in a type that is not declared";
    else
      message << "a derivative is lost in this '" << loss.type
              << "', which is not";
    message << " IDifferentiable; make it so, or use 'detach' or 'no_diff' if "
               "that is meant";
  }
}

void CheckLossesPass::runOnOperation() {
  markAllAnalysesPreserved();
  auto derivatives = llvm::filter_to_vector(
      getOperation().getOps<FuncOp>(), [](FuncOp function) {
        return function.isDeclaration() && function.getDerivativeAttr();
      });
  if (derivatives.empty())
    return;
  if (!llvm::all_of(getOperation().getOps<FuncOp>(),
                    [](FuncOp function) { return function.getValueForm(); })) {
    getOperation().emitError("slangir-check-losses needs functions in value "
                             "form; run slangir-promote first");
    return signalPassFailure();
  }

  SymbolTable symbols(getOperation());
  EffectAnalysis effects(symbols);
  LossFlow forward(symbols, effects, /*isForward=*/true);
  LossFlow reverse(symbols, effects, /*isForward=*/false);
  DenseSet<Operation *> reported;
  SmallVector<Loss> losses;
  for (FuncOp derivative : derivatives) {
    DerivativeAttr request = derivative.getDerivativeAttr();
    FuncOp primal = symbols.lookup<FuncOp>(request.getPrimal().getAttr());
    if (!primal)
      continue;
    bool isForward = request.getMode() == DerivativeMode::Forward;
    for (Loss loss :
         findLosses(derivative, primal, isForward ? forward : reverse))
      if (reported.insert(loss.op).second)
        losses.push_back(loss);
  }
  llvm::sort(losses, [](const Loss &lhs, const Loss &rhs) {
    return getPosition(lhs) < getPosition(rhs);
  });
  for (const Loss &loss : losses)
    report(loss, effects);
}
