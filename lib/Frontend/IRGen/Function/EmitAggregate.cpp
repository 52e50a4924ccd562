// Builds, converts and takes apart vectors, matrices, structs and packs.

#include "FunctionEmitter.h"

using namespace shader::frontend;

/// The elements of an aggregate whose size is known.
FunctionEmitter::Values FunctionEmitter::getElements(Value value) {
  if (auto whole = value.getDefiningOp<ir::ConstructOp>();
      whole && !ir::isGenericType(whole.getType()))
    return whole.getElements();
  std::optional<int64_t> count = ir::getElementCount(value.getType());
  if (!count)
    module.reportUnsupported("taking apart a value whose size is generic");
  Values elements;
  for (int64_t index = 0; index != count.value_or(0); ++index)
    elements.push_back(create<ir::ExtractOp>(value, ir::PathStep(index)));
  return elements;
}

mlir::Value FunctionEmitter::construct(mlir::Type type, ArrayRef<Value> parts) {
  bool isVector = isa<ir::VecType>(type);
  bool isPack = isa<ir::PackType, ir::ComputedType, ir::ParamType>(type);
  if ((isVector || isPack) && parts.size() == 1 &&
      parts.front().getType() == type)
    return parts.front();
  Values elements;
  for (Value part : parts) {
    if (isVector ? isa<ir::VecType>(part.getType())
                 : isPack && isa<ir::PackType>(part.getType()))
      elements.append(getElements(part));
    else
      elements.push_back(part);
  }
  return create<ir::ConstructOp>(type, elements);
}

/// An array of `leading`, then of `filler` to its end.
mlir::Value FunctionEmitter::emitPaddedArray(mlir::Type type,
                                             ArrayRef<Expr *> leading,
                                             Expr *filler) {
  Values parts =
      llvm::map_to_vector(leading, [&](Expr *part) { return emitValue(part); });
  bool isZero = isa<DefaultExpr>(filler);
  Value array =
      isZero ? createZero(type) : create<ir::SplatOp>(type, emitValue(filler));
  for (auto [index, part] : llvm::enumerate(parts))
    if (!isZero || !ir::isZeroConstant(ir::getConstant(part)))
      array = create<ir::InsertOp>(part, array,
                                   ir::PathStep(static_cast<int64_t>(index)));
  return array;
}

mlir::Value FunctionEmitter::emitConstruct(ConstructExpr *expr) {
  if (expr->filler)
    return emitPaddedArray(lowerType(expr->type), expr->args, expr->filler);

  Values parts;
  for (Expr *arg : expr->args)
    parts.push_back(emitValue(arg));
  mlir::Type type = lowerType(expr->type);
  if (isa<TupleType>(expr->type))
    parts = {construct(ir::getElementTypeAt(type, 0), parts)};
  return construct(type, parts);
}

mlir::Value FunctionEmitter::createOptional(Type *type, Value value) {
  return construct(lowerType(type),
                   {value, createInteger(builder.getI1Type(), 1)});
}

mlir::Value FunctionEmitter::emitSwizzle(SwizzleExpr *expr) {
  if (!isa<ir::VecType>(lowerType(expr->base->type)) ||
      expr->indices.size() == 1)
    return load(emitSwizzlePlace(expr, Use::Read));
  return create<ir::SwizzleOp>(emitValue(expr->base),
                               llvm::to_vector_of<int64_t>(expr->indices));
}

mlir::Value FunctionEmitter::emitReshape(Value value, mlir::Type type) {
  mlir::Type source = value.getType();
  if (source == type)
    return value;
  if (!ir::isAggregate(type))
    return emitReshape(create<ir::ExtractOp>(value, ir::PathStep(0)), type);
  std::optional<int64_t> count = ir::getElementCount(type);
  if (!count || !ir::isAggregate(source))
    return reportUnsupported("a conversion to a generic size", type);
  if (isa<ir::VecType>(source) && isa<ir::VecType>(type))
    return create<ir::SwizzleOp>(value,
                                 llvm::to_vector(llvm::seq<int64_t>(*count)));

  Values parts = getElements(value);
  if (isa<ir::VecType>(type))
    return construct(type, parts);
  mlir::Type row = cast<ir::MatrixType>(type).getRowType();
  int64_t columns = ir::getElementCount(row).value_or(0);
  if (module.diags.hasErrors())
    return createZero(type);
  Values rows;
  for (int64_t index = 0; index != *count; ++index)
    rows.push_back(
        isa<ir::MatrixType>(source)
            ? emitReshape(parts[index], row)
            : construct(row, ArrayRef(parts).slice(index * columns, columns)));
  return construct(type, rows);
}

mlir::Value FunctionEmitter::convertIfNeeded(Value value, mlir::Type type) {
  return value.getType() == type ? value : create<ir::CastOp>(type, value);
}

mlir::Value FunctionEmitter::retype(Value value, mlir::Type type) {
  return value.getType() == type ? value
                                 : create<ir::AssumeTypeOp>(type, value);
}

mlir::Value FunctionEmitter::emitConvert(ConvertExpr *expr, Value operand) {
  if (expr->conversion == Conversion::ToVoid)
    return {};
  mlir::Type type = lowerType(expr->type);
  switch (expr->conversion) {
  case Conversion::Numeric:
    return convertIfNeeded(operand, type);
  case Conversion::Splat:
    return create<ir::SplatOp>(type, operand);
  case Conversion::Reshape:
    return emitReshape(operand, type);
  case Conversion::ToExistential:
    return emitToExistential(operand, expr->operand->type, expr->type,
                             expr->witnesses);
  case Conversion::ToOptional:
    return createOptional(expr->type, operand);
  case Conversion::ToUnsizedArray:
    return operand;
  case Conversion::Pointer:
    return operand.getType() == type ? operand
                                     : create<ir::BitcastOp>(type, operand);
  case Conversion::TupleToPack:
    return create<ir::ExtractOp>(operand, ir::PathStep(0));
  default:
    return retype(operand, type);
  }
}

/// `type` is null if the pattern gives nothing.
mlir::Value
FunctionEmitter::emitExpansion(mlir::Attribute count, mlir::Type type,
                               llvm::function_ref<Value()> emitPattern) {
  auto expansion =
      create<ir::ExpandOp>(type, module.getExpansionIndex().getName(), count);
  llvm::SaveAndRestore inside(expansionDepth, expansionDepth + 1);
  emitInto(&expansion.getRegion().emplaceBlock(), [&] {
    if (Value element = emitPattern(); type)
      create<ir::YieldOp>(element);
  });
  return expansion.getResult();
}

mlir::Value FunctionEmitter::getPackIndex(mlir::Attribute index) {
  return create<ir::GenericValueOp>(module.getScalarType(ScalarKind::Int32),
                                    index);
}

mlir::Value FunctionEmitter::emitPackQuery(QueryExpr *expr) {
  Value pack = emitValue(expr->operand);
  Type *packType = resolve(expr->operand->type);
  mlir::Type type = lowerType(expr->type);

  auto offset = [&](mlir::Attribute index, int64_t by) {
    return ir::addIntegers(index, builder.getI64IntegerAttr(by));
  };
  auto extract = [&](mlir::Attribute index, mlir::Type element) {
    return load(project(pack, getPackIndex(index), element));
  };
  mlir::Attribute last = offset(module.getCount(packType), -1);
  if (expr->query == Query::First || expr->query == Query::Last)
    return extract(expr->query == Query::First ? builder.getI64IntegerAttr(0)
                                               : last,
                   type);

  mlir::Attribute index = offset(module.getExpansionIndex(),
                                 expr->query == Query::TrimFirst ? 1 : 0);
  mlir::Type element = ir::ComputedType::get(
      module.context, module.apply("each", {module.lower(packType), index}));
  return emitExpansion(last, type, [&] { return extract(index, element); });
}
