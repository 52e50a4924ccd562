// Makes integers of `BFloat16` and the 8-bit floats, which few devices have.
// Until here they are floats, so that derivatives pass through them.

#include "Routines.h"

#include "ShaderDialect/Transforms/Link/Passes.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_LOWERSMALLFLOATSPASS
#include "ShaderDialect/Transforms/Link/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

static bool isSmallFloat(Type type) {
  return isa<BFloat16Type, Float8E5M2Type, Float8E4M3FNType>(type);
}

static bool isSmallShaped(Type type) {
  return isSmallFloat(getScalarType(type));
}

static bool usesSmallFloats(ModuleOp module) {
  // The walker remembers each type, so it looks into a struct only once.
  AttrTypeWalker walker;
  walker.addWalk(
      [](Type type) { return WalkResult(failure(isSmallFloat(type))); });
  auto holdsOne = [&](Type type) {
    return type.isIntOrFloat() ? isSmallFloat(type)
                               : walker.walk(type).wasInterrupted();
  };
  auto visit = [&](Operation *op) -> WalkResult {
    if (auto function = dyn_cast<FuncOp>(op))
      return failure(holdsOne(function.getFunctionType()));
    if (auto global = dyn_cast<GlobalOp>(op))
      return failure(holdsOne(global.getType()));
    return failure(llvm::any_of(op->getResultTypes(), holdsOne));
  };
  return module.walk(visit).wasInterrupted();
}

static Type getBitsType(Type small) {
  return IntegerType::get(small.getContext(), small.getIntOrFloatBitWidth(),
                          IntegerType::Unsigned);
}

/// Calls `encode` or `decode` of stdlib/small-floats.slang on each component.
static Value callCoder(ImplicitLocOpBuilder &b, Routines &routines,
                       StringRef coder, Type small, Type result, Value value) {
  auto format = cast<FloatType>(small);
  unsigned mantissa = format.getFPMantissaWidth() - 1;
  return routines.callOnEach(
      b, result, (coder + "_" + getDisplayName(small)).str(),
      llvm::formatv("__SmallFloatFormat<{0}, {1}>.{2}",
                    format.getWidth() - 1 - mantissa, mantissa, coder)
          .str(),
      value);
}

/// The bits of the small floats in `value`, in 32-bit words. Those that
/// `narrow` made are taken as they were, so a round trip needs no narrow
/// integers.
static Value getWords(ImplicitLocOpBuilder &b, Value value, Type words) {
  Type type = value.getType();
  if (auto bitcast = value.getDefiningOp<BitcastOp>())
    if (auto cut = bitcast.getInput().getDefiningOp<CastOp>();
        cut && cut.getInput().getType() == words)
      return cut.getInput();
  Type bits = withScalarType(type, getBitsType(getScalarType(type)));
  return CastOp::create(b, words, BitcastOp::create(b, bits, value));
}

static Type getWordsType(Builder &b, Type type) {
  return withScalarType(type, b.getIntegerType(32, /*isSigned=*/false));
}

static Value widen(ImplicitLocOpBuilder &b, Routines &routines, Value value) {
  Type type = value.getType(), small = getScalarType(type);
  if (!isSmallFloat(small))
    return value;
  return callCoder(b, routines, "decode", small,
                   withScalarType(type, b.getF32Type()),
                   getWords(b, value, getWordsType(b, type)));
}

static Value narrow(ImplicitLocOpBuilder &b, Routines &routines, Value value,
                    Type type) {
  Type small = getScalarType(type);
  Value words =
      callCoder(b, routines, "encode", small, getWordsType(b, type), value);
  Type bits = withScalarType(type, getBitsType(small));
  return BitcastOp::create(b, type, CastOp::create(b, bits, words));
}

/// Makes `op` take and give `float` where it had a small one. The source can
/// only convert, but derivatives also add.
static void computeInFloat(Operation *op, Routines &routines) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  for (OpOperand &operand : op->getOpOperands())
    operand.set(widen(b, routines, operand.get()));
  b.setInsertionPointAfter(op);
  for (Value result : op->getResults()) {
    Type type = result.getType();
    if (!isSmallShaped(type))
      continue;
    auto uses = llvm::to_vector(llvm::make_pointer_range(result.getUses()));
    result.setType(withScalarType(type, b.getF32Type()));
    Value narrowed = narrow(b, routines, result, type);
    for (OpOperand *use : uses)
      use->set(narrowed);
  }
}

static void replaceTypes(ModuleOp module) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([](FloatType type) -> Type {
    return isSmallFloat(type) ? getBitsType(type) : type;
  });
  replacer.addReplacement([](FloatAttr constant) -> Attribute {
    if (!isSmallFloat(constant.getType()))
      return constant;
    return IntegerAttr::get(getBitsType(constant.getType()),
                            constant.getValue().bitcastToAPInt());
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  module.walk([](Operation *op) {
    if (isa<BitcastOp, CastOp>(op) &&
        op->getOperand(0).getType() == op->getResult(0).getType()) {
      op->replaceAllUsesWith(op->getOperands());
      op->erase();
    }
  });
}

namespace {
struct LowerSmallFloats
    : slangir::impl::LowerSmallFloatsPassBase<LowerSmallFloats> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (!usesSmallFloats(module))
      return;
    Routines routines;
    module.walk([&](Operation *op) {
      if (isa<CastOp, NegOp, AddOp, SubOp, MulOp, DivOp, RemOp, CompareOp,
              IntrinsicOp>(op))
        computeInFloat(op, routines);
    });
    replaceTypes(module);
    if (failed(routines.link(module)))
      signalPassFailure();
  }
};
} // namespace
