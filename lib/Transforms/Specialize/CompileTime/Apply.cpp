// Evaluates `#slangir.apply`, whose description lists the built-in callees.

#include "../Specializer.h"
#include "../ValueTypes.h"
#include "Evaluator.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Target.h"
#include "ShaderDialect/Support/IntegerOperators.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;

Attribute Evaluator::rejectOperands(StringRef name) {
  specializer.emitError() << "cannot apply '" << name
                          << "' to these operands at compile time";
  return {};
}

/// Unlike generic arguments, these keep their casts.
ArrayAttr Evaluator::evaluateOperands(ArrayAttr operands, Bindings &bindings) {
  SmallVector<Attribute> values;
  for (Attribute operand : operands)
    if (!values.emplace_back(evaluate(operand, bindings)))
      return {};
  return ArrayAttr::get(operands.getContext(), values);
}

Attribute Evaluator::evaluateApply(ApplyAttr apply, Bindings &bindings) {
  auto name = dyn_cast<StringAttr>(apply.getCallee());
  ArrayAttr operands = apply.getOperands();
  if (name && name == "expand")
    return evaluateExpansion(apply, bindings);
  if (name && name == "select" && operands.size() == 3)
    return evaluateSelect(operands, bindings);

  operands = evaluateOperands(operands, bindings);
  if (!operands)
    return {};
  if (name)
    return applyBuiltin(apply, operands);
  Attribute callee = evaluate(apply.getCallee(), bindings);
  return callee ? specializer.callAtCompileTime(callee, operands) : nullptr;
}

Attribute Evaluator::evaluateSelect(ArrayAttr operands, Bindings &bindings) {
  Attribute condition = evaluate(operands[0], bindings);
  if (!isInteger(condition))
    return {};
  // Only the selected operand is evaluated, since the other may be invalid.
  if (auto known = dyn_cast<IntegerAttr>(condition))
    return evaluate(operands[known.getValue().isZero() ? 2 : 1], bindings);
  operands = evaluateOperands(operands, bindings);
  return operands && isInteger(operands[1]) && isInteger(operands[2])
             ? specializer.getLateIntegers().apply("select",
                                                   operands.getValue())
             : nullptr;
}

Attribute Evaluator::evaluateExpansion(ApplyAttr apply, Bindings &bindings) {
  ArrayAttr operands = apply.getOperands();
  if (operands.size() != 3 || !isa<StringAttr>(operands[0]))
    return rejectOperands("expand");
  std::optional<int64_t> count = evaluateCount(operands[1], bindings);
  if (!count)
    return {};
  MLIRContext *context = apply.getContext();
  if (*count == 0 && isa<TypeAttr>(operands[2]))
    return TypeAttr::get(PackType::get(context, {}));

  SmallVector<Attribute> elements;
  for (int64_t index = 0; index < *count; ++index) {
    Bindings inner = bindings.fork();
    inner.bind(cast<StringAttr>(operands[0]),
               getCompileTimeInteger(context, index));
    if (!elements.emplace_back(evaluate(operands[2], inner)))
      return {};
  }
  return getPack(context, elements);
}

Attribute Evaluator::applyBuiltin(ApplyAttr apply, ArrayAttr operands) {
  MLIRContext *context = apply.getContext();
  StringRef name = cast<StringAttr>(apply.getCallee());
  if (name == "concat")
    return applyToPack(name, operands);
  if (operands.empty())
    return rejectOperands(name);
  if (name == "is_present")
    return getCompileTimeInteger(context, !isa<UnitAttr>(operands[0]));
  if (name == "same_type")
    return getCompileTimeInteger(context, llvm::all_equal(operands));
  if (name == "differentiable")
    return ApplyAttr::get(context, apply.getCallee(), operands);
  if (name == "each" || name == "slice" ||
      (name == "count" && isa<ArrayAttr>(operands[0])))
    return applyToPack(name, operands);
  if (auto type = dyn_cast<TypeAttr>(operands[0]))
    return applyToType(name, type.getValue(), operands.getValue().drop_front());

  if (operands.size() != 2)
    return rejectOperands(name);
  if (!isInteger(operands[0]))
    return {};
  if (auto type = dyn_cast<TypeAttr>(operands[1]); type && name == "cast") {
    auto integer = dyn_cast<IntegerType>(type.getValue());
    return integer ? specializer.getLateIntegers().cast(operands[0], integer)
                   : rejectOperands(name);
  }
  return isInteger(operands[1])
             ? applyToIntegers(name, operands[0], operands[1])
             : nullptr;
}

Attribute Evaluator::applyToIntegers(StringRef name, Attribute lhs,
                                     Attribute rhs) {
  bool isUnsigned = name.starts_with("u");
  std::optional<shader::IntegerOperator> op =
      shader::lookupIntegerOperator(name.drop_front(isUnsigned));
  if (!op)
    return rejectOperands(name);
  if (!isa<IntegerAttr>(lhs) || !isa<IntegerAttr>(rhs))
    return specializer.getLateIntegers().apply(name, {lhs, rhs});
  if (std::optional<int64_t> result = shader::applyIntegerOperator(
          *op, *expectInteger(lhs), *expectInteger(rhs), !isUnsigned))
    return getCompileTimeInteger(specializer.getContext(), *result);
  specializer.emitError() << "division by zero at compile time";
  return {};
}

Attribute Evaluator::applyToPack(StringRef name, ArrayAttr operands) {
  MLIRContext *context = operands.getContext();
  // Unlike `getPack`, this keeps the kind of a pack that has become empty.
  auto repack = [&](ArrayRef<Attribute> elements) -> Attribute {
    if (elements.empty() && llvm::any_of(operands, llvm::IsaPred<TypeAttr>))
      return TypeAttr::get(PackType::get(context, {}));
    return getPack(context, elements);
  };
  if (name == "concat") {
    SmallVector<Attribute> all;
    for (Attribute part : operands)
      all.append(getPackElements(part).value_or(SmallVector<Attribute>{part}));
    return expectPackSize(getCompileTimeInteger(context, std::ssize(all)))
               ? repack(all)
               : nullptr;
  }

  std::optional<SmallVector<Attribute>> elements = getPackElements(operands[0]);
  if (elements && name == "count")
    return getCompileTimeInteger(context, elements->size());
  if (!elements || operands.size() != (name == "each" ? 2 : 3))
    return rejectOperands(name);
  std::optional<int64_t> first = expectInteger(operands[1]);
  std::optional<int64_t> count =
      name == "each" ? 1 : expectInteger(operands[2]);
  if (!first || !count)
    return {};
  int64_t size = elements->size();
  if (*first < 0 || *count < 0 || *count > size - *first) {
    specializer.emitError()
        << "this needs more than the " << size << " elements that the pack has";
    return {};
  }
  return name == "each" ? (*elements)[*first]
                        : repack(ArrayRef(*elements).slice(*first, *count));
}

static bool hasLateSize(Type type) {
  auto array = dyn_cast<ArrayType>(type);
  return array && array.isSized() && !isa<IntegerAttr>(array.getSizeAttr());
}

Attribute Evaluator::applyToType(StringRef name, Type type,
                                 ArrayRef<Attribute> rest) {
  if (name == "handle") {
    Builder builder(type.getContext());
    bool isAddress = getTargetInfo(specializer.getModule()).bindings ==
                     shader::BindingModel::Addresses;
    return TypeAttr::get(
        isAddress
            ? type
            : VecType::get(builder.getIntegerType(32, /*isSigned=*/false), 2));
  }
  std::optional<int64_t> result;
  if (name == "count")
    result = getElementCount(type);
  if (name == "conforms" && rest.size() == 1 && isa<InstanceAttr>(rest[0]))
    result = findConformance(type, cast<InstanceAttr>(rest[0])) != nullptr;
  if (name == "sizeof" || name == "alignof") {
    std::optional<int64_t> rule = rest.empty() ? 0 : expectInteger(rest[0]);
    if (!rule)
      return {};
    std::optional<Extent> extent = specializer.getExtent(
        type, symbolizeLayoutRule(*rule).value_or(LayoutRule::Default));
    if (!extent || holdsType(type, hasLateSize)) {
      specializer.emitError() << "'" << getDisplayName(type) << "' has no size";
      return {};
    }
    result = name == "sizeof" ? extent->size : extent->alignment;
  }
  return result ? getCompileTimeInteger(type.getContext(), *result)
                : rejectOperands(name);
}
