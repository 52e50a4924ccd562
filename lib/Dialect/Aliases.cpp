// Short names for types and generic parameters in printed IR.

#include "ShaderDialect/Dialect/Types.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::slangir;

/// The source's name for the common scalars, or nothing.
static StringRef getScalarName(Type scalar) {
  if (scalar.isF32())
    return "float";
  if (scalar.isSignedInteger(32))
    return "int";
  if (scalar.isUnsignedInteger(32))
    return "uint";
  return scalar.isSignlessInteger(1) ? "bool" : "";
}

namespace {
struct AliasInterface : OpAsmDialectInterface {
  using OpAsmDialectInterface::OpAsmDialectInterface;

  AliasResult getAlias(Type type, raw_ostream &os) const override {
    if (auto record = dyn_cast<StructType>(type))
      return alias(record.getName(), os);
    if (auto param = dyn_cast<ParamType>(type))
      return alias(param.getName(), os);
    auto vector = dyn_cast<VecType>(type);
    if (!vector || !getElementCount(vector))
      return AliasResult::NoAlias;
    StringRef scalar = getScalarName(vector.getElementType());
    if (scalar.empty())
      return AliasResult::NoAlias;
    // The printer would put an underscore after a final digit.
    os << scalar << vector.getSize() << 'v';
    return AliasResult::FinalAlias;
  }

  AliasResult getAlias(Attribute attr, raw_ostream &os) const override {
    auto param = dyn_cast<ParamAttr>(attr);
    return param ? alias(param.getName(), os) : AliasResult::NoAlias;
  }

private:
  /// A dot would make the alias read as a dialect's type or attribute.
  static AliasResult alias(StringRef name, raw_ostream &os) {
    if (name.empty())
      return AliasResult::NoAlias;
    for (char character : name)
      os << (llvm::isAlnum(character) ? character : '_');
    return AliasResult::FinalAlias;
  }
};
} // namespace

void SlangIRDialect::registerAliases() { addInterfaces<AliasInterface>(); }
