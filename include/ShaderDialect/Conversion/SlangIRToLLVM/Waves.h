// The families of wave operations and barriers that every machine converts.

#ifndef SHADERDIALECT_CONVERSION_SLANGIRTOLLVM_WAVES_H
#define SHADERDIALECT_CONVERSION_SLANGIRTOLLVM_WAVES_H

#include "ShaderDialect/Dialect/ArithmeticOps.h"

namespace mlir::slangir::to_llvm {

/// An operator that combines the values of lanes.
enum class Reduction : uint8_t {
  Sum,
  Product,
  SignedMin,
  SignedMax,
  Min,
  Max,
  And,
  Or,
  Xor
};

/// The operator of a wave's reduction or prefix operation, if `op` is one.
std::optional<Reduction> getReduction(IntrinsicOp op);
bool isPrefix(IntrinsicOp op);
/// The bits in which a lane differs from the one that it reads, or 0 if `op`
/// is no such read.
unsigned getExchangeDistance(IntrinsicOp op);
bool hasWaveOps(Operation *root);
/// Whether `op` waits for the whole workgroup.
bool isGroupSync(Operation *op);

} // namespace mlir::slangir::to_llvm

#endif // SHADERDIALECT_CONVERSION_SLANGIRTOLLVM_WAVES_H
