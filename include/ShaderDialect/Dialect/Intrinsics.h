// The rows of Intrinsics.td.

#ifndef SHADERDIALECT_DIALECT_INTRINSICS_H
#define SHADERDIALECT_DIALECT_INTRINSICS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>

namespace mlir::slangir {

enum class IntrinsicSignature : uint8_t {
  /// The operands and the result have one type.
  Elementwise,
  /// The operands have one type, and the result has its shape.
  Classify,
  /// The operands have one type, and the result is its scalar.
  Reduce,
  /// The last operand is a scalar of the one type of the others and the result.
  Scaled,
  /// The operand is a matrix, and the result has its sizes swapped.
  Transposed,
  /// The products of linear algebra, by their operands.
  MatrixVector,
  VectorMatrix,
  MatrixMatrix,
  Other,
};

enum class IntrinsicEffect : uint8_t {
  Pure,
  /// Depends on which other invocations reach it, so it must stay in place.
  Convergent,
  Write,
};

struct IntrinsicInfo {
  llvm::StringRef name;
  unsigned arity;
  IntrinsicSignature signature;
  IntrinsicEffect effect;
  bool differentiable;
  llvm::StringRef spirvFloat;
  llvm::StringRef spirvSigned;
  llvm::StringRef spirvUnsigned;
  llvm::StringRef spirvBool;
  llvm::StringRef hlsl;
  llvm::StringRef glsl;
  llvm::StringRef glslExtension;
};

/// The row called `name`, or null.
const IntrinsicInfo *lookupIntrinsic(llvm::StringRef name);
llvm::ArrayRef<IntrinsicInfo> getIntrinsics();

/// Whether the first operand must be an input of a fragment shader.
inline bool rereadsInput(const IntrinsicInfo &info) {
  return info.name.contains("Attribute");
}

} // namespace mlir::slangir

#endif // SHADERDIALECT_DIALECT_INTRINSICS_H
