// The building blocks of the expansions, and those that every target uses.

#ifndef SHADERDIALECT_LIB_CONVERSION_PREPARE_EXPAND_EXPANSIONS_H
#define SHADERDIALECT_LIB_CONVERSION_PREPARE_EXPAND_EXPANSIONS_H

#include "ShaderDialect/Conversion/Expansions.h"

namespace mlir::slangir::expansions {

Value getElement(ImplicitLocOpBuilder &b, Value aggregate, int64_t index);
Value buildAggregate(ImplicitLocOpBuilder &b, Type type,
                     function_ref<Value(int64_t)> getPart);
Value cloneWith(ImplicitLocOpBuilder &b, Operation *op, Type type,
                ValueRange operands);
/// Applies an intrinsic whose result has the type of its first operand.
Value buildIntrinsic(ImplicitLocOpBuilder &b, Intrinsic::ID intrinsic,
                     ValueRange operands);
Value getNumberLike(ImplicitLocOpBuilder &b, Value like, double value);
/// 1 where `condition` holds, else 0, in the type of `like`.
Value oneWhere(ImplicitLocOpBuilder &b, Value like, Value condition);
/// `fwidth`, from `ddx` and `ddy`.
Value buildFilterWidth(ImplicitLocOpBuilder &b, Value x);

/// Returns null unless a few comparisons, roundings, sums and products give
/// `op`.
Value expandCompositeIntrinsic(ImplicitLocOpBuilder &b, IntrinsicOp op);
Value expandDot(ImplicitLocOpBuilder &b, IntrinsicOp op);
/// Returns null unless `op` is a product, a transpose or a determinant.
Value expandMatrixIntrinsic(ImplicitLocOpBuilder &b, IntrinsicOp op);
Value expandAnyOrAll(ImplicitLocOpBuilder &b, IntrinsicOp op);
/// `ddx` and its kin, which every target has only for `float`.
Value expandDoubleDifference(ImplicitLocOpBuilder &b, IntrinsicOp op);
/// The same from reads of a quad's other lanes, after `arrangeQuads`.
Value expandQuadDifference(ImplicitLocOpBuilder &b, IntrinsicOp op);
/// Makes each quad two threads wide and two high, in the entry points that take
/// differences in that way. Lanes would otherwise follow the rows.
void arrangeQuads(ModuleOp module);

LogicalResult expandBooleanSwitch(SwitchOp op, PatternRewriter &rewriter);
/// These change the indices that a target would misread or refuse.
void addIndexPatterns(RewritePatternSet &patterns);

} // namespace mlir::slangir::expansions

#endif // SHADERDIALECT_LIB_CONVERSION_PREPARE_EXPAND_EXPANSIONS_H
