// Reports a cooperative matrix that is spread over the lanes of a subgroup,
// where code would take one lane's share for the whole of it.

#include "ShaderDialect/Transforms/Diagnose/Passes.h"

#include "ShaderDialect/Dialect/Ops.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_CHECKSPREADMATRICESPASS
#include "ShaderDialect/Transforms/Diagnose/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

/// The first argument is the form, as in stdlib/cooperative/forms.slangh.
static bool isSpreadShare(Type type) {
  auto record = dyn_cast<StructType>(type);
  if (!record || record.getName() != "__CoopShare" ||
      record.getArguments().empty())
    return false;
  auto form = dyn_cast<IntegerAttr>(record.getArguments()[0]);
  return form && !form.getValue().isZero();
}

static bool holdsSpreadShare(Type type) {
  return holdsType(stripReference(type), isSpreadShare);
}

/// What `op` must not do to a spread matrix, or nothing if it does not.
static StringRef findFault(Operation *op) {
  if (isa<BitcastOp>(op) && (holdsSpreadShare(op->getOperand(0).getType()) ||
                             holdsSpreadShare(op->getResult(0).getType())))
    return "reinterpreted";
  for (Value operand : op->getOperands())
    if (isa<RefType>(operand.getType()) && !isa<AccessOp>(op) &&
        !llvm::is_contained({AddressSpace::Function, AddressSpace::Private},
                            getAddressSpace(operand)) &&
        holdsSpreadShare(operand.getType()))
      return "kept in a buffer or in 'groupshared' memory";
  return {};
}

namespace {
struct CheckSpreadMatrices
    : slangir::impl::CheckSpreadMatricesPassBase<CheckSpreadMatrices> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    // Every operation on such a matrix calls a function of its share.
    if (llvm::none_of(getOperation().getOps<FuncOp>(), [](FuncOp function) {
          return llvm::any_of(function.getArgumentTypes(), isSpreadShare) ||
                 llvm::any_of(function.getResultTypes(), isSpreadShare);
        }))
      return;
    getOperation().walk([&](Operation *op) {
      StringRef fault = findFault(op);
      if (fault.empty())
        return;
      emitError(op->getLoc())
          << "a 'CoopMat' that is spread over a subgroup cannot be " << fault
          << "; use its 'Load' and 'Store'";
      signalPassFailure();
    });
  }
};
} // namespace
