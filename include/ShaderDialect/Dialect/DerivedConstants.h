// Specialization constants that are computed from others, such as the size of
// `float tile[2 * N]`. They have no id, and are no parameters.
//
// The `value` of such a global is one `apply` of `add`, `mul`, `div`, `and`,
// `or`, `xor`, `shl`, `shr`, a comparison, `select` or `cast`. Its operands are
// earlier specialization constants, or numbers of the type that they need.
// `cast` never widens an unsigned integer.

#ifndef SHADERDIALECT_DIALECT_DERIVEDCONSTANTS_H
#define SHADERDIALECT_DIALECT_DERIVEDCONSTANTS_H

#include "ShaderDialect/Dialect/StructureOps.h"

namespace mlir::slangir {

/// Null unless `global` is a derived constant.
inline ApplyAttr getDerivation(GlobalOp global) {
  return global.getSpace() == AddressSpace::SpecializationConstant
             ? dyn_cast_if_present<ApplyAttr>(global.getValueAttr())
             : nullptr;
}

/// The parts of a derived constant.
struct Derivation {
  /// Fails on a global that is not as described above.
  static std::optional<Derivation> of(GlobalOp global);

  StringRef operation;
  /// The type of each operand but a condition.
  IntegerType operandType;
  /// Symbols, and integers of `operandType`.
  SmallVector<Attribute, 3> operands;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_DIALECT_DERIVEDCONSTANTS_H
