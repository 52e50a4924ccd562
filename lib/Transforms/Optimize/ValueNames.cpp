// The source's variable names, as SSA values carry them in their locations.

#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

#include "ShaderDialect/Dialect/ArithmeticOps.h"

using namespace mlir;
using namespace mlir::slangir;

static ArrayAttr getResultNames(Location location) {
  auto fused = dyn_cast<FusedLoc>(location);
  return fused ? dyn_cast_if_present<ArrayAttr>(fused.getMetadata()) : nullptr;
}

StringAttr slangir::getValueName(Value value) {
  Location location = value.getLoc();
  auto result = dyn_cast<OpResult>(value);
  if (!result || result.getOwner()->getNumResults() == 1) {
    auto named = dyn_cast<NameLoc>(location);
    return named ? named.getName() : nullptr;
  }
  ArrayAttr names = getResultNames(location);
  if (!names || result.getResultNumber() >= names.size())
    return nullptr;
  return dyn_cast<StringAttr>(names[result.getResultNumber()]);
}

void slangir::suggestValueName(Value value, StringAttr name) {
  if (!name || getValueName(value) || value.getDefiningOp<ConstantOp>())
    return;
  auto result = dyn_cast<OpResult>(value);
  if (!result)
    return value.setLoc(withValueNames(value.getLoc(), name));
  auto names =
      llvm::map_to_vector(result.getOwner()->getResults(), getValueName);
  names[result.getResultNumber()] = name;
  value.setLoc(withValueNames(value.getLoc(), names));
}

Location slangir::withValueNames(Location location,
                                 ArrayRef<StringAttr> names) {
  location = withoutValueNames(location);
  if (llvm::all_of(names, std::logical_not<>()))
    return location;
  if (names.size() == 1)
    return NameLoc::get(names.front(), location);
  MLIRContext *context = location.getContext();
  auto list = llvm::map_to_vector(names, [&](StringAttr name) {
    return name ? Attribute(name) : UnitAttr::get(context);
  });
  return FusedLoc::get(context, location, ArrayAttr::get(context, list));
}

Location slangir::withoutValueNames(Location location) {
  if (auto named = dyn_cast<NameLoc>(location))
    return named.getChildLoc();
  if (getResultNames(location))
    return cast<FusedLoc>(location).getLocations().front();
  return location;
}
