// Calls a routine of the core library in place of each intrinsic that the
// target lacks, or has only for `float`.

#include "Routines.h"

#include "ShaderDialect/Dialect/Target.h"
#include "ShaderDialect/Transforms/Link/Passes.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_REPLACEINTRINSICSPASS
#include "ShaderDialect/Transforms/Link/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

static bool needsRoutine(IntrinsicOp op, const shader::TargetInfo &target) {
  if (op.getInputs().empty())
    return false;
  if (!getScalarType(op.getOperand(0).getType()).isF64())
    return llvm::is_contained(llvm::split(target.fallbacks, ' '),
                              op.getInfo().name);
  IntrinsicPrecision precision = op.getInfo().precision;
  return precision == IntrinsicPrecision::Transcendental ||
         (!target.hasDoubleGeometry &&
          precision == IntrinsicPrecision::Algebraic);
}

static void callRoutine(IntrinsicOp op, Routines &routines) {
  ImplicitLocOpBuilder b(op.getLoc(), op);
  std::string name = op.getInfo().name.str();
  Type scalar = getScalarType(op.getOperand(0).getType());
  std::string callee = (scalar.isF64() ? "__doubles." : "__fallbacks.") + name;
  Type type = op.getResult(0).getType();
  op.getResult(0).replaceAllUsesWith(
      op.getInfo().signature != IntrinsicSignature::Elementwise
          ? routines.call(b, type,
                          name + "_" +
                              getDisplayName(op.getOperand(0).getType()),
                          callee, op.getInputs())
          : routines.callOnEach(b, type, name + "_" + getDisplayName(scalar),
                                callee, op.getInputs()));
  op.erase();
}

namespace {
struct ReplaceIntrinsics
    : slangir::impl::ReplaceIntrinsicsPassBase<ReplaceIntrinsics> {
  using Base::Base;

  void runOnOperation() override {
    const shader::TargetInfo &target = getTargetInfo(getOperation());
    // A routine may need another, as `asin` needs `sqrt` on HLSL.
    while (true) {
      Routines routines;
      getOperation().walk([&](IntrinsicOp op) {
        if (needsRoutine(op, target))
          callRoutine(op, routines);
      });
      if (routines.isEmpty())
        return;
      if (failed(routines.link(getOperation())))
        return signalPassFailure();
    }
  }
};
} // namespace
