// The rows of the table in which a language spells the intrinsics.

#ifndef SHADERDIALECT_LIB_CONVERSION_SLANGIRTOEMITC_SPELLING_INTRINSICS_H
#define SHADERDIALECT_LIB_CONVERSION_SLANGIRTOEMITC_SPELLING_INTRINSICS_H

#include "ShaderDialect/Dialect/Intrinsics.h"
#include "ShaderDialect/Support/Target.h"

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"

namespace mlir::slangir::to_emitc {

/// An intrinsic that has no row is an error in that language.
struct IntrinsicSpelling {
  Intrinsic::ID intrinsic;
  /// Empty for a function with the intrinsic's own name. Otherwise it is
  /// written as in `__intrinsic_asm`: either the name of a function that takes
  /// the operands, or code in which `$0` is the first operand and `$TR` the
  /// result's type. An intrinsic without operands always gives code.
  StringRef text;
  /// The extension that declares it.
  StringRef extension;
};

ArrayRef<IntrinsicSpelling> getHLSLIntrinsics();
ArrayRef<IntrinsicSpelling> getGLSLIntrinsics();

inline ArrayRef<IntrinsicSpelling> getIntrinsics(shader::Target target) {
  return target == shader::Target::HLSL ? getHLSLIntrinsics()
                                        : getGLSLIntrinsics();
}

inline const IntrinsicSpelling *findSpelling(shader::Target target,
                                             Intrinsic::ID intrinsic) {
  for (const IntrinsicSpelling &row : getIntrinsics(target))
    if (row.intrinsic == intrinsic)
      return &row;
  return nullptr;
}

} // namespace mlir::slangir::to_emitc

#endif // SHADERDIALECT_LIB_CONVERSION_SLANGIRTOEMITC_SPELLING_INTRINSICS_H
