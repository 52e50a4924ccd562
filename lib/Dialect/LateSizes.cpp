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

StringAttr slangir::findLateSize(Type type) {
  StringAttr size;
  holdsType(type, [&](Type part) {
    size = getLateSize(part);
    return size != nullptr;
  });
  return size;
}
