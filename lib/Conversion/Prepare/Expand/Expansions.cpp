// Applies the expansions, and defines the building blocks that they share.

#include "Expansions.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Precision.h"

#include "mlir/Rewrite/PatternApplicator.h"

using namespace mlir;
using namespace mlir::slangir;

Value expansions::getElement(ImplicitLocOpBuilder &b, Value aggregate,
                             int64_t index) {
  return b.createOrFold<ExtractOp>(aggregate, PathRef(PathStep(index)));
}

Value expansions::buildAggregate(ImplicitLocOpBuilder &b, Type type,
                                 function_ref<Value(int64_t)> getPart) {
  return ConstructOp::create(
      b, type,
      llvm::map_to_vector<4>(llvm::seq(*getElementCount(type)), getPart));
}

Value expansions::cloneWith(ImplicitLocOpBuilder &b, Operation *op, Type type,
                            ValueRange operands) {
  Operation *copy = op->clone();
  copy->setLoc(b.getLoc());
  copy->setOperands(operands);
  copy->getResult(0).setType(type);
  return b.insert(copy)->getResult(0);
}

Value expansions::buildIntrinsic(ImplicitLocOpBuilder &b,
                                 Intrinsic::ID intrinsic, ValueRange operands) {
  return IntrinsicOp::create(b, operands.front().getType(), intrinsic, operands)
      .getResult(0);
}

Value expansions::getNumberLike(ImplicitLocOpBuilder &b, Value like,
                                double value) {
  return createSplatConstant(b, b.getLoc(), like.getType(), value);
}

Value expansions::oneWhere(ImplicitLocOpBuilder &b, Value like,
                           Value condition) {
  return CastOp::create(b, like.getType(), condition);
}

LogicalResult
expansions::ExpansionPattern::matchAndRewrite(Operation *op,
                                              PatternRewriter &rewriter) const {
  if (op->getNumResults() != 1)
    return failure();
  auto name = dyn_cast<NameLoc>(op->getLoc());
  ImplicitLocOpBuilder b(name ? name.getChildLoc() : op->getLoc(), rewriter);
  PrecisionScope precision(b, op);
  Operation *previous = op->getPrevNode();
  Value replacement = expand(b, op);
  if (!replacement)
    return failure();
  if (name && op->getPrevNode() != previous)
    op->getPrevNode()->setLoc(name);
  rewriter.replaceOp(op, replacement);
  return success();
}

/// Generic code is left for the conversion to refuse.
static bool hasKnownShape(Type type) {
  if (auto matrix = dyn_cast<MatrixType>(type))
    return getElementCount(matrix) > 0 && hasKnownShape(matrix.getRowType());
  return !isa<VecType>(type) || getElementCount(type) > 0;
}

/// Like `walkAndApplyPatterns`, but it goes back over the ops that a pattern
/// built, since the target may lack those too.
static void applyWithin(Operation *parent, PatternApplicator &applicator,
                        PatternRewriter &rewriter) {
  for (Region &region : parent->getRegions())
    for (Block &block : region)
      for (auto at = block.begin(); at != block.end();) {
        Operation *op = &*at++, *previous = op->getPrevNode();
        applyWithin(op, applicator, rewriter);
        if (llvm::all_of(op->getOperandTypes(), hasKnownShape) &&
            llvm::all_of(op->getResultTypes(), hasKnownShape) &&
            succeeded(applicator.matchAndRewrite(op, rewriter)))
          at = previous ? std::next(previous->getIterator()) : block.begin();
      }
}

void expansions::apply(ModuleOp module, RewritePatternSet patterns) {
  FrozenRewritePatternSet frozen(std::move(patterns));
  PatternApplicator applicator(frozen);
  applicator.applyDefaultCostModel();
  PatternRewriter rewriter(module.getContext());
  applyWithin(module, applicator, rewriter);
}
