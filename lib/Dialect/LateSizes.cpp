// Arrays with a late size: a specialization constant, which the host sets.

#include "ShaderDialect/Dialect/LateSizes.h"

using namespace mlir;
using namespace mlir::slangir;

StringAttr slangir::getLateSize(Type type) {
  auto array = dyn_cast<ArrayType>(type);
  auto size =
      dyn_cast_if_present<InstanceAttr>(array ? array.getSizeAttr() : nullptr);
  return size ? size.getSymbol().getAttr() : StringAttr();
}

static StringAttr findLateSizeOnce(Type type, SmallPtrSetImpl<Type> &seen) {
  if (StringAttr size = getLateSize(type))
    return size;
  if (auto array = dyn_cast<ArrayType>(type))
    return findLateSizeOnce(array.getElementType(), seen);
  if (auto record = dyn_cast<StructType>(type);
      record && seen.insert(type).second)
    for (FieldAttr field : record.getFields())
      if (StringAttr size = findLateSizeOnce(field.getType(), seen))
        return size;
  return {};
}

StringAttr slangir::findLateSize(Type type) {
  SmallPtrSet<Type, 8> seen;
  return findLateSizeOnce(type, seen);
}
