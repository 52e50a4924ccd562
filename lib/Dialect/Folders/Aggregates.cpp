// The folders of the ops on aggregates and places.

#include "ShaderDialect/Dialect/AutodiffOps.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"

using namespace mlir;
using namespace mlir::slangir;

/// The most elements that a folder spells out of a short description.
static constexpr int64_t expandedElements = 256;

/// The indices of a path whose dynamic steps are all constants.
static std::optional<SmallVector<int64_t, 4>>
resolvePath(ArrayRef<int64_t> staticPath, ArrayRef<Attribute> indices) {
  SmallVector<int64_t, 4> path(staticPath);
  for (int64_t &step : path) {
    if (step != PathStep::dynamicIndex)
      continue;
    auto index = dyn_cast_if_present<IntegerAttr>(indices.consume_front());
    if (!index)
      return std::nullopt;
    step = static_cast<int64_t>(index.getValue().getZExtValue());
  }
  return path;
}

OpFoldResult ConstructOp::fold(FoldAdaptor adaptor) {
  if (llvm::is_contained(adaptor.getElements(), Attribute()))
    return {};
  return getAggregateConstant(getContext(), adaptor.getElements());
}

OpFoldResult SplatOp::fold(FoldAdaptor adaptor) {
  Attribute element = adaptor.getInput();
  std::optional<int64_t> count = getElementCount(getType());
  if (!element || !count)
    return {};
  if (isZeroConstant(element) || isa<UndefAttr>(element))
    return getAggregateConstant(getContext(), element);
  if (*count > expandedElements)
    return {};
  if (auto matrix = dyn_cast<MatrixType>(getType())) {
    std::optional<int64_t> columns = getElementCount(matrix.getRowType());
    if (!columns)
      return {};
    element =
        ArrayAttr::get(getContext(), SmallVector<Attribute>(*columns, element));
  }
  return ArrayAttr::get(getContext(), SmallVector<Attribute>(*count, element));
}

OpFoldResult ExtractOp::fold(FoldAdaptor adaptor) {
  if (getStaticPath().empty())
    return getAggregate();
  Attribute part = adaptor.getAggregate();
  if (!part)
    return {};
  if (isa<UndefAttr>(part))
    return part;
  if (isa<ZeroAttr>(part))
    return getZeroConstant(getType());
  auto path = resolvePath(getStaticPath(), adaptor.getIndices());
  return path ? getConstantPart(part, getAggregate().getType(), *path)
              : Attribute();
}

OpFoldResult InsertOp::fold(FoldAdaptor adaptor) {
  if (getStaticPath().empty())
    return getValue();
  if (isa_and_present<UndefAttr>(adaptor.getValue()))
    return getAggregate();
  if (auto part = getValue().getDefiningOp<ExtractOp>();
      part && part.getAggregate() == getAggregate() &&
      part.getPath() == getPath())
    return getAggregate();
  if (!adaptor.getValue() || !adaptor.getAggregate())
    return {};
  if (isZeroConstant(adaptor.getValue()) &&
      isZeroConstant(adaptor.getAggregate()))
    return getAggregate();
  auto path = resolvePath(getStaticPath(), adaptor.getIndices());
  auto isShort = [](int64_t count) { return count <= expandedElements; };
  return path ? replaceConstantPart(adaptor.getAggregate(), getType(), *path,
                                    adaptor.getValue(), isShort)
              : Attribute();
}

OpFoldResult SwizzleOp::fold(FoldAdaptor adaptor) {
  VecType type = getInput().getType();
  ArrayRef<int64_t> components = getComponents();
  if (type == getType() &&
      llvm::equal(components, llvm::seq<int64_t>(components.size())))
    return getInput();
  if (!adaptor.getInput() || !getElementCount(type))
    return {};
  return getAggregateConstant(
      getContext(), llvm::map_to_vector<4>(components, [&](int64_t component) {
        return getConstantElement(adaptor.getInput(), type, component);
      }));
}

OpFoldResult AccessOp::fold(FoldAdaptor) {
  return getStaticPath().empty() ? getBase() : Value();
}

OpFoldResult DerefOp::fold(FoldAdaptor adaptor) {
  auto address = getPointer().getDefiningOp<AddressOfOp>();
  if (address && address.getRef().getType() == getType() &&
      (!getIndex() || isZeroConstant(adaptor.getIndex())))
    return address.getRef();
  return {};
}

OpFoldResult DetachOp::fold(FoldAdaptor adaptor) {
  if (adaptor.getInput() || getInput().getDefiningOp<DetachOp>() ||
      getScalarType(getType()).isInteger())
    return getInput();
  return {};
}
