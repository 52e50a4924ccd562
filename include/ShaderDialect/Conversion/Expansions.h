// Rewrite patterns that build an operation which a target lacks from others.
// Each target picks its own, in its folder under lib/Backends.

#ifndef SHADERDIALECT_CONVERSION_EXPANSIONS_H
#define SHADERDIALECT_CONVERSION_EXPANSIONS_H

#include "ShaderDialect/Dialect/Ops.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::slangir::expansions {

/// Builds ops that compute the one result of an op, and returns the value that
/// replaces it. Where it does not apply, it builds nothing and returns null.
template <typename Op>
using Expansion = Value (*)(ImplicitLocOpBuilder &, Op);

/// Makes an expansion a pattern. The new ops are `precise` if the old one was,
/// and the last of them takes over its variable's name.
class ExpansionPattern : public RewritePattern {
public:
  using Function = std::function<Value(ImplicitLocOpBuilder &, Operation *)>;

  ExpansionPattern(StringRef root, MLIRContext *context, Function expand)
      : RewritePattern(root, /*benefit=*/1, context),
        expand(std::move(expand)) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override;

private:
  Function expand;
};

template <typename Op>
void add(RewritePatternSet &patterns, Expansion<Op> expand) {
  patterns.add<ExpansionPattern>(Op::getOperationName(), patterns.getContext(),
                                 [=](ImplicitLocOpBuilder &b, Operation *op) {
                                   return expand(b, cast<Op>(op));
                                 });
}

template <typename... Ops>
void addFor(RewritePatternSet &patterns, Expansion<Operation *> expand) {
  for (StringRef root : {Ops::getOperationName()...})
    patterns.add<ExpansionPattern>(root, patterns.getContext(), expand);
}

/// The patterns that every target needs.
RewritePatternSet getCommonPatterns(MLIRContext *context);

/// Applies the first pattern that matches to each op, and to the ops that it
/// builds, in one walk.
void apply(ModuleOp module, RewritePatternSet patterns);

/// Applies an elementwise `op` to each row of its matrices.
Value splitMatrix(ImplicitLocOpBuilder &b, Operation *op);
/// Computes `op` with `to` in place of the scalar type of its first operand.
Value computeIn(ImplicitLocOpBuilder &b, Operation *op, Type to);
/// Computes `x - y * trunc(x / y)`, where the target would round down instead.
Value expandFloatRemainder(ImplicitLocOpBuilder &b, RemOp op);
/// Chooses between two arrays or structs with an `if`.
Value expandAggregateSelect(ImplicitLocOpBuilder &b, SelectOp op);
/// Chooses each component on its own, where the condition is a vector.
Value expandVectorSelect(ImplicitLocOpBuilder &b, SelectOp op);
/// Leaves only casts between scalars of one width, and between an `f64` and two
/// words.
Value expandBitcast(ImplicitLocOpBuilder &b, BitcastOp op);
/// Builds the intrinsics on doubles from arithmetic, comparisons, conversions,
/// `abs` and `fma`.
Value expandDoubleIntrinsic(ImplicitLocOpBuilder &b, IntrinsicOp op);

/// Makes a switch on an integer of another width one on 32 bits.
LogicalResult narrowSwitch(SwitchOp op, PatternRewriter &rewriter);
/// Fills a long array with one value in a loop. Source code would otherwise
/// list every element.
LogicalResult expandFill(StoreOp op, PatternRewriter &rewriter);

/// Leaves only the intrinsics that a processor has instructions for, once
/// `slangir-replace-intrinsics` has taken those that need routines.
void reduceToPrimitives(ModuleOp module);

/// Computes a wave's index and the number of waves from `SV_GroupIndex` and the
/// workgroup's size. This is no pattern, as it changes the entry points.
void deriveWaveIndices(ModuleOp module);

} // namespace mlir::slangir::expansions

#endif // SHADERDIALECT_CONVERSION_EXPANSIONS_H
