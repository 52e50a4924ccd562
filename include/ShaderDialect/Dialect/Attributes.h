// slangir's enumerations and attributes.

#ifndef SHADERDIALECT_DIALECT_ATTRIBUTES_H
#define SHADERDIALECT_DIALECT_ATTRIBUTES_H

#include "ShaderDialect/Dialect/Dialect.h"
#include "ShaderDialect/Dialect/Intrinsics.h"
#include "ShaderDialect/Support/Stages.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/OpImplementation.h"

#include "ShaderDialect/Dialect/Enums.h.inc"

namespace shader {
struct TargetInfo;
enum class AssemblyOperandKind : uint8_t;
} // namespace shader

namespace mlir::slangir {

using shader::getStageInfo;
using shader::Stage;
using shader::StageInfo;

enum class RayOperation : uint8_t;

/// Whether `value` is a compile-time integer, or has a form that specialization
/// may turn into one.
bool mayBeCompileTimeInteger(Attribute value);

/// Any attribute that `mayBeCompileTimeInteger`.
class IntegerExprAttr : public Attribute {
public:
  using Attribute::Attribute;

  static IntegerExprAttr get(MLIRContext *context, int64_t value);
  static Attribute parse(AsmParser &parser, Type);
  static bool classof(Attribute value) {
    return mayBeCompileTimeInteger(value);
  }

  /// Empty if the attribute is null, or if its value is not known yet.
  std::optional<int64_t> getKnown() const;
};

} // namespace mlir::slangir

#define GET_ATTRDEF_CLASSES
#include "ShaderDialect/Dialect/Attributes.h.inc"

namespace mlir::slangir {

/// The editable form of a variable's decorations.
using Decorations = DecorationsAttr::Values;

inline bool hasDerivativeMember(FieldAttr field) {
  return !field.getDecorations().getDerivativeMember().empty();
}

inline Majorness getMajorness(bool isRowMajor) {
  return isRowMajor ? Majorness::Row : Majorness::Column;
}

/// A known compile-time integer.
IntegerAttr getCompileTimeInteger(MLIRContext *context, int64_t value);

/// The canonical sum and product of compile-time integers, known or not.
Attribute addIntegers(Attribute lhs, Attribute rhs);
Attribute multiplyIntegers(Attribute lhs, Attribute rhs);

} // namespace mlir::slangir

#endif // SHADERDIALECT_DIALECT_ATTRIBUTES_H
