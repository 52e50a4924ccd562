// The rows of Intrinsics.td.

#ifndef SHADERDIALECT_DIALECT_INTRINSICS_H
#define SHADERDIALECT_DIALECT_INTRINSICS_H

#include "ShaderDialect/Dialect/Interfaces.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <optional>

namespace mlir::slangir {

/// Has an enumerator for each row, such as `Intrinsic::sin`.
namespace Intrinsic {
#define GET_ID_DECL
#include "ShaderDialect/Dialect/Intrinsics.inc"
} // namespace Intrinsic

/// How the types of the operands and of the result are related.
enum class IntrinsicSignature : uint8_t {
  /// The operands and the result have one type, and components do not mix.
  Elementwise,
  /// The operands and the result have one type, and are taken as whole vectors.
  Geometric,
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
  /// Reads the memory in which its first operand, a reference, lies.
  Read,
  /// Depends on which other invocations reach it, so it must stay in place.
  Convergent,
  Write,
};

/// The stages that may use an intrinsic.
enum class IntrinsicStages : uint8_t {
  Any,
  Fragment,
  WithWorkgroups,
  WithStreams,
  BuildingMeshes,
  LaunchingMeshes,
  /// Those that can take differences between neighbouring invocations.
  WithDerivatives,
};

/// What it takes to compute an intrinsic to the last bit. This decides which
/// targets have it for doubles.
enum class IntrinsicPrecision : uint8_t {
  /// Comparisons, rounding, sums and products are enough.
  Arithmetic,
  /// It takes a root, or a formula with several roundings.
  Algebraic,
  /// It takes a series.
  Transcendental,
};

/// What the result does as the operands grow without bound.
enum class IntrinsicGrowth : uint8_t {
  Bounded,
  /// It grows no faster than a polynomial.
  Polynomial,
  /// It overflows for operands of ordinary size.
  Exponential,
};

struct IntrinsicInfo {
  Intrinsic::ID id;
  llvm::StringRef name;
  unsigned arity;
  IntrinsicSignature signature;
  IntrinsicEffect effect;
  IntrinsicStages stages;
  IntrinsicPrecision precision;
  Linearity linearity;
  IntrinsicGrowth growth;
  bool differentiable;
  /// The result is infinite at zero.
  bool hasPole;
  /// The result depends on the subgroup, or on which of its lanes are active.
  bool usesWave;
  /// The first operand must be an input of a fragment shader.
  bool rereadsInput;
  /// The time it takes, counted in additions: `costPerWord` for every 32 bits
  /// of the first operand, plus `fixedCost`.
  uint8_t costPerWord, fixedCost;

  bool isMatrixProduct() const {
    return signature == IntrinsicSignature::MatrixVector ||
           signature == IntrinsicSignature::VectorMatrix ||
           signature == IntrinsicSignature::MatrixMatrix;
  }
};

const IntrinsicInfo &getIntrinsicInfo(Intrinsic::ID intrinsic);
std::optional<Intrinsic::ID> lookupIntrinsic(llvm::StringRef name);

} // namespace mlir::slangir

#endif // SHADERDIALECT_DIALECT_INTRINSICS_H
