// Checks the static assertions whose conditions became constant by inlining.

#include "ShaderDialect/Transforms/Diagnose/Passes.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/GenericOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_CHECKASSERTIONSPASS
#include "ShaderDialect/Transforms/Diagnose/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

namespace {
struct CheckAssertions
    : slangir::impl::CheckAssertionsPassBase<CheckAssertions> {
  void runOnOperation() override {
    getOperation().walk([&](StaticAssertOp op) {
      std::optional<int64_t> holds = getConstantInteger(op.getCondition());
      if (holds == 1)
        return op.erase();
      emitError(op.getLoc())
          << (holds ? op.getFailureMessage()
                    : "the condition of a 'static_assert' must be known at "
                      "compile time");
      signalPassFailure();
    });
  }
};
} // namespace
