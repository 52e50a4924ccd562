// Builds late integers, and turns them into code or into derived constants.

#include "LateIntegers.h"

#include "../Specializer.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;

bool LateIntegers::contains(Attribute value) {
  auto instance = dyn_cast_if_present<InstanceAttr>(value);
  if (!instance)
    return expressions.contains(value);
  GlobalOp global = specializer.getGlobal(instance);
  return global && global.getSpace() == AddressSpace::SpecializationConstant &&
         isa<IntegerType>(global.getType());
}

Attribute LateIntegers::add(Attribute expression) {
  if (isa<PolynomialAttr, ApplyAttr>(expression))
    expressions.insert(expression);
  return expression;
}

Attribute LateIntegers::apply(StringRef name, ArrayRef<Attribute> operands) {
  Builder builder(specializer.getContext());
  return add(builder.getAttr<ApplyAttr>(builder.getStringAttr(name),
                                        builder.getArrayAttr(operands)));
}

Attribute LateIntegers::cast(Attribute value, IntegerType type) {
  if (type.getWidth() != 1 && type.getWidth() <= 32)
    value = truncate(value);
  if (auto number = dyn_cast<IntegerAttr>(value))
    return getNumber(getIntegerValue(
        getIntegerConstant(type, number.getValue().getSExtValue())));
  return isa<InstanceAttr>(value) && getType(value) == type
             ? value
             : apply("cast", {value, TypeAttr::get(type)});
}

Attribute LateIntegers::truncate(Attribute value) {
  if (!isa<PolynomialAttr, ApplyAttr>(value))
    return value;
  if (Attribute known = truncated.lookup(value))
    return known;
  Attribute result = value;
  if (auto sum = dyn_cast<PolynomialAttr>(value)) {
    result = getNumber(0);
    for (auto [coefficient, monomial] :
         llvm::zip(sum.getCoefficients(), sum.getMonomials())) {
      Attribute product = getNumber(coefficient);
      for (Attribute factor : monomial)
        product = multiplyIntegers(product, truncate(factor));
      result = addIntegers(result, product);
    }
  } else if (auto expression = dyn_cast<ApplyAttr>(value)) {
    StringRef name = llvm::cast<StringAttr>(expression.getCallee());
    SmallVector<Attribute> operands(expression.getOperands().getValue());
    if (name == "cast" && getType(value).getWidth() >= 32) {
      result = truncate(operands[0]);
    } else if (llvm::is_contained({"and", "or", "xor", "shl", "select"},
                                  name)) {
      for (Attribute &operand : llvm::drop_begin(operands, name == "select"))
        operand = truncate(operand);
      result = apply(name, operands);
    }
  }
  return truncated[value] = add(result);
}

Attribute LateIntegers::asArgument(Attribute value) {
  auto expression = dyn_cast_if_present<ApplyAttr>(value);
  return expression && expressions.contains(value) &&
                 llvm::cast<StringAttr>(expression.getCallee()) == "cast" &&
                 getType(value).getWidth() == 32
             ? expression.getOperands()[0]
             : value;
}

Value LateIntegers::buildStep(OpBuilder &builder, Location loc, Attribute step,
                              Type type, DenseMap<Attribute, Value> &built) {
  if (auto number = dyn_cast<IntegerAttr>(step))
    return createConstant(
        builder, loc, type,
        getIntegerConstant(llvm::cast<IntegerType>(type), number.getInt()));
  if (Value known = built.lookup(step))
    return known;
  if (auto constant = dyn_cast<InstanceAttr>(step))
    return built[step] = LoadOp::create(
               builder, loc,
               GlobalRefOp::create(builder, loc,
                                   specializer.getGlobal(constant)));

  auto operation = llvm::cast<ApplyAttr>(step);
  StringRef name = llvm::cast<StringAttr>(operation.getCallee());
  ArrayRef<Attribute> steps = operation.getOperands().getValue().drop_back();
  std::optional<Predicate> predicate = symbolizePredicate(name);
  Type operandType = type = getType(step);
  if (predicate)
    operandType = getType(steps[isa<IntegerAttr>(steps[0]) ? 1 : 0]);
  auto operands = llvm::map_to_vector(steps, [&](Attribute operand) {
    return buildStep(builder, loc, operand, operandType, built);
  });
  if (predicate)
    return built[step] = CompareOp::create(builder, loc, *predicate,
                                           operands[0], operands[1]);
  // The other ops are named as the operations are.
  OperationState state(loc, ("slangir." + name).str(), operands, type);
  return built[step] = builder.create(state)->getResult(0);
}

Value LateIntegers::build(OpBuilder &builder, Location loc, Attribute value,
                          Type type) {
  DenseMap<Attribute, Value> built;
  auto integer = dyn_cast<IntegerType>(type);
  bool isNarrow =
      integer ? integer.getWidth() <= 32 : fits(value, getSigned(32));
  IntegerType wide = getSigned(isNarrow ? 32 : 64);
  Attribute step =
      type.isInteger(1) ? lowerCondition(value) : lower(value, wide.getWidth());
  Value result = buildStep(builder, loc, step, wide, built);
  return result.getType() == type ? result
                                  : CastOp::create(builder, loc, type, result);
}

Attribute LateIntegers::declareStep(Attribute step, SymbolTable &symbols) {
  auto operation = dyn_cast<ApplyAttr>(step);
  if (!operation)
    return step;
  if (Attribute known = declared.lookup(step))
    return known;
  auto operands = llvm::map_to_vector(
      operation.getOperands().getValue().drop_back(),
      [&](Attribute operand) { return declareStep(operand, symbols); });
  // It takes the name and the place of a constant that it depends on.
  auto source = symbols.lookup<GlobalOp>(
      llvm::cast<InstanceAttr>(
          *llvm::find_if(operands, llvm::IsaPred<InstanceAttr>))
          .getSymbol()
          .getAttr());
  OpBuilder builder(specializer.getContext());
  auto global = GlobalOp::create(
      builder, source.getLoc(), source.getSourceNameAttr(),
      source.getSourceNameAttr(), AddressSpace::SpecializationConstant,
      getType(step), InstanceAttr(),
      builder.getAttr<ApplyAttr>(operation.getCallee(),
                                 builder.getArrayAttr(operands)),
      DecorationsAttr());
  symbols.insert(global);
  return declared[step] = getInstance(global);
}

void LateIntegers::declareConstants() {
  if (expressions.empty())
    return;
  ModuleOp module = specializer.getModule();
  SymbolTable symbols(module);
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [&](Attribute value) -> AttrTypeReplacer::ReplaceFnResult<Attribute> {
        if (!expressions.contains(value))
          return std::nullopt;
        return {{declareStep(lower(value, 32), symbols), WalkResult::skip()}};
      });
  // The new constants follow these, and must stay as they are.
  for (Operation *op : llvm::to_vector(llvm::make_pointer_range(module)))
    replacer.recursivelyReplaceElementsIn(op, /*replaceAttrs=*/true,
                                          /*replaceLocs=*/false,
                                          /*replaceTypes=*/true);
}
