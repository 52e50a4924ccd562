// Which types a target can spell.

#ifndef SHADERDIALECT_LIB_CONVERSION_PREPARE_VERIFY_LEGALTYPES_H
#define SHADERDIALECT_LIB_CONVERSION_PREPARE_VERIFY_LEGALTYPES_H

#include "ShaderDialect/Dialect/Types.h"
#include "ShaderDialect/Support/Target.h"

#include "mlir/IR/SymbolTable.h"

namespace mlir::slangir {

class LegalTypes {
public:
  LegalTypes(const SymbolTable &symbols, const shader::TargetInfo &target)
      : symbols(symbols), target(target) {}

  static bool isScalar(Type type);
  /// Whether a value, or a variable that is no resource, may have this type.
  bool isValue(Type type);
  /// Whether a global, or a part of one, may have this type.
  bool isPlace(Type type);

private:
  /// As `isValue`, but an array may lack a size, as it does in a buffer.
  bool isData(Type type);
  bool isDataUncached(Type type);
  bool isSpecializationConstant(StringAttr symbol);

  const SymbolTable &symbols;
  const shader::TargetInfo &target;
  DenseMap<Type, bool> dataTypes, valueTypes;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_CONVERSION_PREPARE_VERIFY_LEGALTYPES_H
