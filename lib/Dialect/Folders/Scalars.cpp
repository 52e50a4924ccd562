// Applies a folder for scalars to each scalar of a vector or matrix constant.

#include "Scalars.h"

using namespace mlir;
using namespace mlir::slangir;

Attribute slangir::foldEachScalar(Type type, ArrayRef<Attribute> operands,
                                  ScalarFolder fold) {
  if (llvm::any_of(operands, [](Attribute operand) {
        return !operand || isa<UndefAttr>(operand);
      }))
    return {};
  if (type.isIntOrFloat())
    return fold(operands);
  if (!isa<VecType, MatrixType>(type) || !getElementCount(type))
    return {};

  SmallVector<Attribute, 4> elements;
  for (int64_t index : llvm::seq(*getElementCount(type))) {
    auto parts = llvm::map_to_vector<3>(operands, [&](Attribute operand) {
      return getConstantElement(operand, type, index);
    });
    elements.push_back(
        foldEachScalar(getElementTypeAt(type, index), parts, fold));
    if (!elements.back())
      return {};
  }
  return getAggregateConstant(type.getContext(), elements);
}

bool slangir::isOneConstant(Attribute constant) {
  if (auto elements = dyn_cast_if_present<ArrayAttr>(constant))
    return llvm::all_of(elements, isOneConstant);
  if (auto real = dyn_cast_if_present<FloatAttr>(constant))
    return real.getValueAsDouble() == 1;
  auto integer = dyn_cast_if_present<IntegerAttr>(constant);
  return integer && integer.getValue().isOne();
}

bool slangir::isAllOnesConstant(Attribute constant) {
  if (auto elements = dyn_cast_if_present<ArrayAttr>(constant))
    return llvm::all_of(elements, isAllOnesConstant);
  auto integer = dyn_cast_if_present<IntegerAttr>(constant);
  return integer && integer.getValue().isAllOnes();
}
