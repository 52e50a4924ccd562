// Replaces the vector and matrix types that SPIR-V and GLSL lack. The ops that
// build or index a vector of one element go first; what remains is valid with
// the new types.

#include "ShaderDialect/Conversion/Passes.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/Target.h"
#include "ShaderDialect/Layout/MemoryLayout.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_LOWERSHAPESPASS
#include "ShaderDialect/Conversion/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

static bool isUnitVector(Type type) {
  return isa_and_present<VecType>(type) && getElementCount(type) == 1;
}

static std::optional<Type> lowerShape(Type type) {
  if (isUnitVector(type))
    return getScalarType(type);
  auto matrix = dyn_cast<MatrixType>(type);
  if (!matrix || isNativeMatrix(matrix))
    return std::nullopt;
  return ArrayType::get(type.getContext(), matrix.getRowType(),
                        matrix.getRowsAttr());
}

static bool needsLowering(ModuleOp module) {
  AttrTypeWalker walker;
  walker.addWalk([](Type type) {
    return lowerShape(type) ? WalkResult::interrupt() : WalkResult::advance();
  });
  auto isLowered = [&](Type type) {
    return !type.isIntOrFloat() && walker.walk(type).wasInterrupted();
  };
  auto visit = [&](Operation *op) {
    bool found = llvm::any_of(op->getResultTypes(), isLowered);
    if (auto function = dyn_cast<FuncOp>(op))
      found = isLowered(function.getFunctionType());
    else if (auto global = dyn_cast<GlobalOp>(op))
      found = isLowered(global.getType());
    return found ? WalkResult::interrupt() : WalkResult::advance();
  };
  return module.walk(visit).wasInterrupted();
}

/// Whether the host or another stage sees a matrix that would be replaced.
static bool exposesForeignMatrix(ModuleOp module) {
  AttrTypeWalker walker;
  walker.addWalk([](MatrixType type) {
    return isNativeMatrix(type) ? WalkResult::advance()
                                : WalkResult::interrupt();
  });
  return llvm::any_of(*module.getBody(), [&](Operation &op) {
    if (auto function = dyn_cast<FuncOp>(op))
      return function.getStage() &&
             walker.walk(function.getFunctionType()).wasInterrupted();
    auto global = dyn_cast<GlobalOp>(op);
    return global && global.getSpace() == AddressSpace::Uniform &&
           walker.walk(global.getType()).wasInterrupted();
  });
}

static Attribute lowerConstant(Attribute value, Type type) {
  if (isUnitVector(type))
    return getConstantElement(value, type, 0);
  auto elements = dyn_cast<ArrayAttr>(value);
  if (!elements)
    return value;
  SmallVector<Attribute> lowered;
  for (auto [index, element] : llvm::enumerate(elements))
    lowered.push_back(lowerConstant(element, getElementTypeAt(type, index)));
  return ArrayAttr::get(type.getContext(), lowered);
}

/// Drops a last step into a vector of one element. If that was the only step,
/// returns `whole`, which replaces `op`.
template <typename Op>
static Value shortenPath(Op op, Type aggregate, Value whole) {
  Path path = op.getPath();
  if (path.empty())
    return whole;
  path.pop_back();
  if (!isUnitVector(getTypeAtPath(aggregate, path)))
    return {};
  if (path.empty())
    return whole;
  SmallVector<int64_t> staticPath;
  SmallVector<Value> indices;
  splitPath(path, staticPath, indices);
  op.setStaticPath(staticPath);
  op.getIndicesMutable().assign(indices);
  return {};
}

static Value lowerSwizzle(SwizzleOp op) {
  OpBuilder builder(op);
  Value input = op.getInput();
  if (isUnitVector(input.getType()))
    return isUnitVector(op.getType())
               ? input
               : SplatOp::create(builder, op.getLoc(), op.getType(), input);
  if (isUnitVector(op.getType()))
    return ExtractOp::create(builder, op.getLoc(), input,
                             PathStep(op.getComponents().front()));
  return {};
}

/// Updates `op`, or returns the value that replaces it.
static Value lowerOp(Operation *op) {
  return TypeSwitch<Operation *, Value>(op)
      .Case<ConstructOp, SplatOp>([](auto build) {
        return isUnitVector(build.getType()) ? build->getOperand(0) : Value();
      })
      .Case([](ExtractOp extract) {
        Value aggregate = extract.getAggregate();
        return shortenPath(extract, aggregate.getType(), aggregate);
      })
      .Case([](InsertOp insert) {
        return shortenPath(insert, insert.getType(), insert.getValue());
      })
      .Case([](AccessOp access) {
        auto base = access.getBase();
        return shortenPath(access, base.getType().getValueType(), base);
      })
      .Case([](SwizzleOp swizzle) { return lowerSwizzle(swizzle); })
      .Case<ConstantOp, GlobalOp>([](auto holder) {
        if (Attribute value = holder.getValueAttr();
            value && isConstantOfType(value, holder.getType()))
          holder.setValueAttr(lowerConstant(value, holder.getType()));
        return Value();
      })
      .Default(Value());
}

namespace {

struct LowerShapesPass : slangir::impl::LowerShapesPassBase<LowerShapesPass> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (failed(selectTarget(module, targetName)))
      return signalPassFailure();
    if (!needsLowering(module) ||
        (getTargetInfo(module).hasAllShapes && exposesForeignMatrix(module)))
      return markAllAnalysesPreserved();

    // Users go first, so that each op still sees its operands' old types.
    SmallVector<Operation *> ops;
    module.walk([&](Operation *op) { ops.push_back(op); });
    for (Operation *op : llvm::reverse(ops))
      if (Value replacement = lowerOp(op)) {
        op->getResult(0).replaceAllUsesWith(replacement);
        op->erase();
      }

    AttrTypeReplacer replacer;
    replacer.addReplacement(lowerShape);
    replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                          /*replaceLocs=*/false,
                                          /*replaceTypes=*/true);
  }
};

} // namespace
