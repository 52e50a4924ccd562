// The rewrites that `slangir-expand-operations` picks from. Each builds ops
// that compute the same as `op`, and returns the value that replaces its
// result.

#ifndef SHADERDIALECT_LIB_CONVERSION_PREPARE_EXPAND_EXPANSIONS_H
#define SHADERDIALECT_LIB_CONVERSION_PREPARE_EXPAND_EXPANSIONS_H

#include "ShaderDialect/Dialect/Ops.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::slangir::expansions {

Value getElement(ImplicitLocOpBuilder &b, Value aggregate, int64_t index);
Value buildAggregate(ImplicitLocOpBuilder &b, Type type,
                     function_ref<Value(int64_t)> getPart);
Value cloneWith(ImplicitLocOpBuilder &b, Operation *op, Type type,
                ValueRange operands);
/// `value` itself if it has the type.
Value buildBitcast(ImplicitLocOpBuilder &b, Value value, Type type);

// Algebra.cpp

Value expandDot(ImplicitLocOpBuilder &b, IntrinsicOp op);
/// Returns null unless `op` is a product, a transpose or a determinant.
Value expandMatrixIntrinsic(ImplicitLocOpBuilder &b, IntrinsicOp op);
/// Returns null for a vector of several elements, which every target takes.
Value expandAnyOrAll(ImplicitLocOpBuilder &b, IntrinsicOp op);

// Bitcasts.cpp

/// Leaves what HLSL and GLSL have: a cast between scalars of one width, or
/// between an `f64` and two words. Returns null if `op` is one of those.
Value expandBitcast(ImplicitLocOpBuilder &b, BitcastOp op);

// Control.cpp

Value expandSelect(ImplicitLocOpBuilder &b, SelectOp op);
/// HLSL has no atomic arithmetic on floats, but it can compare and exchange
/// them.
Value expandFloatAtomic(ImplicitLocOpBuilder &b, AtomicOp op);
/// GLSL switches only on 32 bits, so this selects by the number of the case.
void renumberCases(SwitchOp op);
/// Text would list every element of a long array that is filled with one value,
/// so this builds loops. Returns whether they replace `op`.
bool expandFill(ImplicitLocOpBuilder &b, StoreOp op);

// Doubles.cpp

/// For HLSL. Returns null unless `op` rounds or compares.
Value expandExactDouble(ImplicitLocOpBuilder &b, IntrinsicOp op);
/// `ddx` and its kin, which every target has only for `float`.
Value expandDoubleDifference(ImplicitLocOpBuilder &b, IntrinsicOp op);

// Indices.cpp

/// Changes the indices of `op` that a target would misread or refuse.
void legalizeIndices(Operation *op);

// Waves.cpp, for HLSL

/// Computes a wave's index, and the number of waves, from `SV_GroupIndex` and
/// the group's size. Each compute entry point leaves those in a global.
void deriveWaveIndices(ModuleOp module);

} // namespace mlir::slangir::expansions

#endif // SHADERDIALECT_LIB_CONVERSION_PREPARE_EXPAND_EXPANSIONS_H
