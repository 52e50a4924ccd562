// The binary integer operators other than sums and products. The checker, the
// specializer and the folders all evaluate them here, so that they agree.

#ifndef SHADERDIALECT_SUPPORT_INTEGEROPERATORS_H
#define SHADERDIALECT_SUPPORT_INTEGEROPERATORS_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace shader {

// clang-format off
enum class IntegerOperator : uint8_t {
  Divide, Remainder, And, Or, Xor, ShiftLeft, ShiftRight,
  Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual, Min, Max,
};
// clang-format on

/// The name of the operator in `#slangir.apply`, such as `shl`.
llvm::StringRef getIntegerOperatorName(IntegerOperator op);
std::optional<IntegerOperator> lookupIntegerOperator(llvm::StringRef name);
/// Whether `op` gives different bits for signed and for unsigned operands.
bool dependsOnSign(IntegerOperator op);

/// The result has the width of the operands, and is empty for a division by
/// zero. As in slangc, a shift by the width or more moves every bit out.
std::optional<llvm::APInt> applyIntegerOperator(IntegerOperator op,
                                                const llvm::APInt &lhs,
                                                const llvm::APInt &rhs,
                                                bool isSigned);
std::optional<int64_t> applyIntegerOperator(IntegerOperator op, int64_t lhs,
                                            int64_t rhs, bool isSigned);

} // namespace shader

#endif // SHADERDIALECT_SUPPORT_INTEGEROPERATORS_H
