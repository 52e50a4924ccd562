// Calls a routine of the core library in place of each intrinsic that the
// target lacks, or has only for `float`.

#include "Routines.h"

#include "ShaderDialect/Dialect/Precision.h"
#include "ShaderDialect/Dialect/Target.h"
#include "ShaderDialect/Transforms/Link/Passes.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_REPLACEINTRINSICSPASS
#include "ShaderDialect/Transforms/Link/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using shader::MathLibrary;

/// The namespaces of the core library that hold routines.
static constexpr StringLiteral approximations = "__approximations",
                               doubles = "__doubles", fallbacks = "__fallbacks",
                               floats = "__floats";

/// The namespace whose routine replaces `op`, or empty if the target has it.
static StringRef findLibrary(IntrinsicOp op, const shader::TargetInfo &target,
                             bool mustBePrecise) {
  const IntrinsicInfo &info = op.getInfo();
  bool isDouble = getScalarType(op.getOperand(0).getType()).isF64();
  bool hasLibrary = target.math == MathLibrary::Complete;
  if (info.id == Intrinsic::ldexp && !hasLibrary)
    return isDouble ? doubles : floats;
  if (info.precision == IntrinsicPrecision::Transcendental) {
    if (isDouble)
      return doubles;
    if (target.math == MathLibrary::Approximations && !mustBePrecise)
      return approximations;
    if (!hasLibrary)
      return floats;
  } else if (info.precision == IntrinsicPrecision::Algebraic) {
    bool isRoot = info.id == Intrinsic::sqrt || info.id == Intrinsic::rsqrt;
    if (hasLibrary ? isDouble && !target.hasDoubleGeometry : !isRoot)
      return isRoot ? doubles : fallbacks;
  }
  return llvm::is_contained(llvm::split(target.fallbacks, ' '), info.name)
             ? StringRef(fallbacks)
             : StringRef();
}

static void callRoutine(IntrinsicOp op, StringRef library, Routines &routines) {
  ImplicitLocOpBuilder b(op.getLoc(), op);
  std::string name = op.getInfo().name.str();
  Type scalar = getScalarType(op.getOperand(0).getType());
  std::string callee = (library + "." + name).str();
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

static void callRemainder(RemOp op, Routines &routines) {
  ImplicitLocOpBuilder b(op.getLoc(), op);
  Type scalar = getScalarType(op.getType());
  op.replaceAllUsesWith(routines.callOnEach(
      b, op.getType(), "remainder_" + getDisplayName(scalar),
      scalar.isF64() ? "__fallbacks.remainder" : "__fallbacks.remainder<float>",
      op.getOperands()));
  op.erase();
}

namespace {
struct ReplaceIntrinsics
    : slangir::impl::ReplaceIntrinsicsPassBase<ReplaceIntrinsics> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    const shader::TargetInfo &target = getTargetInfo(module);
    bool hasLibrary = target.math == MathLibrary::Complete;
    // A routine may need another, as `asin` needs `sqrt` on HLSL.
    for (bool isInRoutines = false;; isInRoutines = true) {
      Routines exact, fast(Routines::Form::Fast);
      module.walk([&](Operation *op) {
        if (auto rem = dyn_cast<RemOp>(op);
            rem && !hasLibrary && isFloatShaped(rem.getType()))
          return callRemainder(rem, exact);
        auto intrinsic = dyn_cast<IntrinsicOp>(op);
        if (!intrinsic || intrinsic.getInputs().empty())
          return;
        bool mustBePrecise = precise || isPrecise(op);
        StringRef library = findLibrary(intrinsic, target, mustBePrecise);
        // What the approximations themselves call is the hardware's.
        if (library.empty() || (library == approximations && isInRoutines))
          return;
        bool isFast = !hasLibrary && !mustBePrecise &&
                      (library == approximations || library == fallbacks);
        callRoutine(intrinsic, library, isFast ? fast : exact);
      });
      if (exact.isEmpty() && fast.isEmpty())
        return;
      if (failed(exact.link(module, /*inlines=*/!hasLibrary)) ||
          failed(fast.link(module, /*inlines=*/true)))
        return signalPassFailure();
    }
  }
};
} // namespace
