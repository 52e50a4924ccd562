// The properties of a type that decide how the optimizer holds its values.

#include "TypeShapes.h"

#include "ShaderDialect/Dialect/Types.h"

using namespace mlir;
using namespace mlir::slangir;

bool slangir::holdsArray(Type type) {
  if (isa<StructType>(type))
    return holdsType(type, llvm::IsaPred<ArrayType>);
  return isa<ArrayType>(type);
}

/// Stops counting once past `smallArrayParts`.
static int64_t countParts(Type type) {
  constexpr int64_t tooMany = smallArrayParts + 1;
  if (auto array = dyn_cast<ArrayType>(type)) {
    int64_t size = std::min(getElementCount(type).value_or(tooMany), tooMany);
    return std::min(size * countParts(array.getElementType()), tooMany);
  }
  auto record = dyn_cast<StructType>(type);
  if (!record)
    return 1;
  int64_t count = 0;
  for (FieldAttr field : record.getFields())
    if (count < tooMany)
      count += countParts(field.getType());
  return std::max<int64_t>(count, 1);
}

bool slangir::isSmall(Type type) { return countParts(type) <= smallArrayParts; }

bool slangir::isPlainStruct(Type type) {
  auto record = dyn_cast<StructType>(type);
  return record && !record.hasOpaqueDerivative();
}

bool slangir::needsOrigin(Type type) {
  if (auto pointer = dyn_cast<PointerType>(type))
    return pointer.getSpace() != AddressSpace::Device;
  if (auto array = dyn_cast<ArrayType>(type))
    return !getElementCount(array);
  return isResource(type) || isa<RefType, RayObjectType>(type);
}
