// Evaluates the sizes of vectors, matrices, arrays and packs, and reports the
// types that generic arguments have made too large.

#include "../Specializer.h"
#include "Evaluator.h"

#include "ShaderDialect/Dialect/Target.h"
#include "ShaderDialect/Support/Limits.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;
namespace limits = shader::limits;

/// The most components of a vector, and rows or columns of a matrix.
static constexpr int64_t mostComponents = 4;
/// On CUDA and the CPU a matrix is an array of rows, which may be longer.
static constexpr int64_t mostNativeRows = 256;

std::optional<int64_t> Evaluator::expectSize(Attribute size, int64_t least,
                                             int64_t most, StringRef what) {
  if (isa_and_present<InstanceAttr, PolynomialAttr, ApplyAttr>(size)) {
    specializer.emitError()
        << (isa<InstanceAttr>(size)
                ? "the specialization constant '" + getDisplayName(size) + "'"
                : "an expression of a specialization constant")
        << " as the size of " << what << " is not supported";
    return std::nullopt;
  }
  std::optional<int64_t> count = expectInteger(size);
  if (!count || (*count >= least && *count <= most))
    return count;
  specializer.emitError() << "the size of " << what << " must be from " << least
                          << " to " << most << ", but it is " << *count;
  return std::nullopt;
}

std::optional<int64_t> Evaluator::expectPackSize(Attribute size) {
  return expectSize(size, 0, limits::unrolledIterations, "a pack");
}

std::optional<int64_t> Evaluator::evaluateCount(Attribute value,
                                                Bindings &bindings) {
  return expectPackSize(evaluate(value, bindings));
}

Type Evaluator::reduceArray(ArrayType type, Bindings &bindings) {
  MLIRContext *context = type.getContext();
  Type element = evaluate(type.getElementType(), bindings);
  if (!element)
    return {};
  Attribute unsized = getCompileTimeInteger(context, -1);
  Attribute size =
      type.isSized() ? evaluate(type.getSizeAttr(), bindings) : unsized;
  if (size == unsized)
    return ArrayType::get(context, element, Attribute());
  LateIntegers &late = specializer.getLateIntegers();
  if (late.contains(size))
    size = late.truncate(size);
  if (!late.contains(size) &&
      !expectSize(size, 0, limits::arrayElements, "an array"))
    return {};
  return ArrayType::get(context, element, size);
}

Type Evaluator::reduceShaped(Type type, Bindings &bindings) {
  if (auto array = dyn_cast<ArrayType>(type))
    return reduceArray(array, bindings);
  Type scalar = evaluate(getScalarType(type), bindings);
  if (!scalar)
    return {};
  scalar = eraseEnums(scalar);
  if (!scalar.isIntOrFloat()) {
    specializer.emitError() << "a vector or matrix holds scalars, not '"
                            << getDisplayName(scalar) << "'";
    return {};
  }
  auto getSize = [&](Attribute size, StringRef what) {
    return expectSize(evaluate(size, bindings), 1, mostComponents, what);
  };
  if (auto vector = dyn_cast<VecType>(type)) {
    std::optional<int64_t> size = getSize(vector.getSizeAttr(), "a vector");
    return size ? VecType::get(scalar, *size) : Type();
  }
  auto matrix = cast<MatrixType>(type);
  bool isNative = getTargetInfo(specializer.getModule()).bindings ==
                  shader::BindingModel::Addresses;
  std::optional<int64_t> rows =
      expectSize(evaluate(matrix.getRowsAttr(), bindings), 1,
                 isNative ? mostNativeRows : mostComponents, "a matrix");
  std::optional<int64_t> columns =
      rows ? getSize(matrix.getColumnsAttr(), "a matrix") : std::nullopt;
  return columns ? MatrixType::get(scalar, *rows, *columns) : Type();
}

Evaluator::WholeSize Evaluator::getWholeSize(Type type) {
  type = eraseEnums(type);
  if (auto array = dyn_cast<ArrayType>(type)) {
    WholeSize size = getWholeSize(array.getElementType());
    size.elements = llvm::SaturatingMultiply<uint64_t>(
        size.elements, std::max<int64_t>(getElementCount(type).value_or(1), 1));
    return size;
  }
  if (!isa<StructType, PackType>(type) || getElementCount(type) == 0)
    return {.elements = 1};
  if (auto known = wholeSizes.find(type); known != wholeSizes.end())
    return known->second;
  WholeSize size;
  for (int64_t index : llvm::seq(*getElementCount(type))) {
    WholeSize part = getWholeSize(getElementTypeAt(type, index));
    size.elements = llvm::SaturatingAdd(size.elements, part.elements);
    size.fields = llvm::SaturatingAdd<uint64_t>(size.fields, part.fields, 1);
  }
  return wholeSizes[type] = size;
}

Type Evaluator::checkWholeSize(Type type) {
  if (!isa_and_present<ArrayType, StructType, PackType>(type))
    return type;
  WholeSize size = getWholeSize(type);
  bool hasManyFields = size.fields > limits::typeParts;
  if (!hasManyFields && size.elements <= limits::arrayElements)
    return type;
  specializer.emitError() << "'" << getDisplayName(type) << "' has more than "
                          << (hasManyFields ? limits::typeParts
                                            : limits::arrayElements)
                          << (hasManyFields ? " fields" : " elements")
                          << " in all";
  return {};
}
