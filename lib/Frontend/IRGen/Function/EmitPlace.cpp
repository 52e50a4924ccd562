// Finds the place that an expression names, and reads and writes places.

#include "FunctionEmitter.h"

#include "ShaderDialect/Dialect/ResourceOps.h"

using namespace shader::frontend;

static bool isRef(mlir::Value value) {
  return value && isa<ir::RefType>(value.getType());
}

/// What is done to a whole when `use` is done to a part of it.
static Use getUseOfWhole(Use use) {
  return use == Use::Read ? Use::Read : Use::Modify;
}

mlir::Value FunctionEmitter::load(const Place &place) {
  if (!place.value)
    return place.read();
  return isRef(place.value) ? create<ir::LoadOp>(place.value) : place.value;
}

void FunctionEmitter::store(Value value, const Place &place) {
  // A plain value is a temporary, such as the object in `f().mutate()`.
  if (isRef(place.value))
    create<ir::StoreOp>(value, place.value);
  else if (place.write)
    place.write(value);
  else if (isa<mlir::FunctionType>(value.getType()))
    module.reportUnsupported("assigning to a variable that holds a function");
}

Place FunctionEmitter::project(Place base, ir::PathStep step, mlir::Type type) {
  if (!base.parts.empty() && !step.isDynamic() &&
      step.index < std::ssize(base.parts))
    return std::move(base.parts[step.index]);
  auto indices = [step] {
    return step.isDynamic() ? Values{step.value} : Values();
  };
  if (isRef(base.value))
    return Value(create<ir::AccessOp>(ir::RefType::get(type), base.value,
                                      ArrayRef(step.index), indices()));
  if (base.value)
    return Value(create<ir::ExtractOp>(type, base.value, ArrayRef(step.index),
                                       indices()));
  auto whole = std::make_shared<Place>(std::move(base));
  return {[=, this] { return project(load(*whole), step, type).value; },
          [=, this](Value value) {
            store(create<ir::InsertOp>(value, load(*whole), step), *whole);
          }};
}

/// The place of a vector or a pack whose elements lie at `parts`.
Place FunctionEmitter::gather(std::vector<Place> parts, mlir::Type type) {
  auto read = [=, this] {
    return construct(type, llvm::map_to_vector(parts, [&](const Place &part) {
                       return load(part);
                     }));
  };
  auto write = [=, this](Value value) {
    for (auto [element, part] : llvm::zip(getElements(value), parts))
      store(element, part);
  };
  Place place(read, write);
  place.parts = std::move(parts);
  return place;
}

mlir::Value FunctionEmitter::emitGlobalRef(DeclRef ref, Form form) {
  auto *variable = cast<VarDecl>(ref.decl);
  if (ref.args.empty())
    ref = resolve(getIdentityRef(checker, variable));
  ir::InstanceAttr instance = module.getInstance(ref, form);
  mlir::Type type = form == Form::Guard
                        ? builder.getI1Type()
                        : module.lowerSignature(ref).getResult(0);
  return create<ir::GlobalRefOp>(
      ir::RefType::get(type), instance.getSymbol().getValue(),
      getAddressSpace(variable),
      instance.getArguments().empty() ? nullptr : instance.getArguments());
}

mlir::Value FunctionEmitter::emitConstant(DeclRefExpr *expr) {
  auto *variable = cast<VarDecl>(module.getDefiningDecl(expr->ref.decl));
  DeclRef ref = resolve(expr->ref);
  if (variable->isRequirement() && isIntegral(variable->type))
    return emitInteger(module.ast.get<DeclInt>(variable, expr->ref.args),
                       expr->type);
  if (!variable->isRequirement()) {
    ensureDefinition(checker, variable);
    if (isa_and_present<IntLiteralExpr, FloatLiteralExpr, StringLiteralExpr>(
            variable->init) &&
        !variable->type->isDependent)
      return dispatch(variable->init);
    if (IntVal *value =
            variable->init && isIntegral(variable->type)
                ? tryFoldConstant(checker, getIdentityRef(checker, variable))
                : nullptr;
        getConstant(value))
      return emitInteger(value, expr->type);
  }
  return createCall(ref, Form::Initializer, {},
                    isDifferentiable ? ir::DerivativeFlow::Suppressed
                                     : ir::DerivativeFlow::Through);
}

Place FunctionEmitter::emitNamedPlace(DeclRefExpr *expr) {
  Decl *decl = expr->ref.decl;
  if (Value local = locals.lookup(decl))
    return local;
  if (isa<FunctionDecl>(decl))
    return emitFunctionValue(resolve(expr->ref));
  ensureSignature(checker, decl);

  auto *variable = cast<VarDeclBase>(decl);
  Storage storage = getStorage(variable);
  if (storage == Storage::Constant || variable->isRequirement())
    return emitConstant(expr);
  if (storage != Storage::Automatic)
    return emitGlobalRef(resolve(expr->ref));
  // A variable in its own initializer, or in a `case` after the one that
  // skipped it.
  if (variable->parent == function && !variable->type->hasOpenedType) {
    mlir::OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToStart(&op.getBody().front());
    return locals[variable] =
               createVar(lowerType(variable->type), variable->name);
  }
  // A constant of the function that encloses a local struct.
  if (variable->init && variable->has(Modifier::Const) && mayInline()) {
    llvm::SaveAndRestore inside(inliningDepth, inliningDepth + 1);
    return emitValue(variable->init);
  }
  return reportUnsupported("a use of '" + variable->name +
                               "' outside its function",
                           lowerType(expr->type));
}

Place FunctionEmitter::emitElementPlace(ElementExpr *expr, Use use) {
  if (isa<PointerType>(expr->base->type)) {
    Value pointer = emitValue(expr->base);
    return Value(create<ir::DerefOp>(ir::RefType::get(lowerType(expr->type)),
                                     pointer, emitValue(expr->index)));
  }
  Place base = emitPlace(expr->base, getUseOfWhole(use));
  if (use == Use::Read && !base.value)
    base = load(base);
  auto *literal = dyn_cast<IntLiteralExpr>(expr->index);
  std::optional<int64_t> count =
      ir::getElementCount(lowerType(expr->base->type));
  bool isInRange =
      literal && literal->value >= 0 && (!count || literal->value < *count);
  return project(std::move(base),
                 isInRange ? ir::PathStep(literal->value)
                           : emitValue(expr->index),
                 lowerType(expr->type));
}

Place FunctionEmitter::emitSwizzlePlace(SwizzleExpr *expr, Use use) {
  Place base = emitPlace(expr->base, getUseOfWhole(use));
  Type *baseType = resolve(expr->base->type);
  mlir::Type whole = module.lowerType(baseType), type = lowerType(expr->type);
  if (!base.value && base.parts.empty() && expr->indices.size() > 1)
    return emitBufferedSwizzle(expr, std::move(base));
  return selectComponents(expr, std::move(base), whole, type);
}

/// Calls a property's accessors once, however many components are named.
Place FunctionEmitter::emitBufferedSwizzle(SwizzleExpr *expr, Place base) {
  mlir::Type whole = lowerType(expr->base->type), type = lowerType(expr->type);
  auto shared = std::make_shared<Place>(std::move(base));
  auto write = [=, this](Value value) {
    Value copy = createVar(whole);
    store(load(*shared), copy);
    store(value, selectComponents(expr, copy, whole, type));
    store(load(copy), *shared);
  };
  return {[=, this] {
            return load(selectComponents(expr, load(*shared), whole, type));
          },
          write};
}

Place FunctionEmitter::selectComponents(SwizzleExpr *expr, Place base,
                                        mlir::Type whole, mlir::Type type) {
  bool isTuple = isa<ir::StructType>(whole);
  bool isSingle = expr->indices.size() == 1;
  if (isTuple)
    base = project(std::move(base), 0, ir::getElementTypeAt(whole, 0));
  mlir::Type gathered =
      isTuple && !isSingle ? ir::getElementTypeAt(type, 0) : type;

  std::vector<Place> parts;
  for (unsigned index : expr->indices) {
    mlir::Type element =
        isSingle ? type : ir::getElementTypeAt(gathered, std::ssize(parts));
    if (isa<MatrixType>(expr->base->type))
      parts.push_back(project(project(base, index / SwizzleExpr::maxComponents,
                                      cast<ir::MatrixType>(whole).getRowType()),
                              index % SwizzleExpr::maxComponents, element));
    else if (ir::isAggregate(whole) || isPack(expr->base->type))
      parts.push_back(project(base, index, element));
    else
      parts.push_back(base);
  }
  if (isSingle)
    return std::move(parts.front());
  Place place = gather(std::move(parts), gathered);
  return isTuple ? gather({std::move(place)}, type) : place;
}

Place FunctionEmitter::emitConvertedPlace(ConvertExpr *expr, Use use) {
  auto base = std::make_shared<Place>(emitPlace(expr->operand, use));
  mlir::Type type = lowerType(expr->type);
  if (expr->conversion == Conversion::ToUnsizedArray ||
      type == lowerType(expr->operand->type))
    return *base;
  if (expr->conversion == Conversion::TupleToPack)
    return project(*base, 0, type);
  if (expr->conversion == Conversion::Retype && isRef(base->value))
    return retype(base->value, ir::RefType::get(type));
  // An `out` argument's conversion is undone on the way back.
  auto write = [=, this](Value value) {
    mlir::Type original = lowerType(expr->operand->type);
    store(expr->conversion == Conversion::Numeric
              ? convertIfNeeded(value, original)
              : retype(value, original),
          *base);
  };
  return {[=, this] { return emitConvert(expr, load(*base)); }, write};
}

Place FunctionEmitter::emitExpandedPlace(ExpandExpr *expr) {
  auto write = [=, this](Value pack) {
    emitExpansion(module.getCount(resolve(expr->packs.front())), {}, [&] {
      Place element = project(pack, getPackIndex(module.getExpansionIndex()),
                              lowerType(expr->pattern->type));
      store(element.value, emitPlace(expr->pattern, Use::Write));
      return Value();
    });
  };
  return {[=, this] { return emitValue(expr); }, write};
}

Place FunctionEmitter::emitPlace(Expr *expr, Use use) {
  if (Value known = computed.lookup(expr))
    return known;
  LocationScope at(*this, expr->loc);
  bool isWritten = use != Use::Read;
  switch (expr->kind) {
  case ExprKind::This:
    return thisPlace;
  case ExprKind::DeclRef:
    return emitNamedPlace(cast<DeclRefExpr>(expr));
  case ExprKind::Field: {
    auto *field = cast<FieldExpr>(expr);
    Place base = emitPlace(field->base, getUseOfWhole(use));
    annotate(field->base->type);
    return project(std::move(base), module.getFieldIndex(field->field),
                   lowerType(expr->type));
  }
  case ExprKind::Element:
    return emitElementPlace(cast<ElementExpr>(expr), use);
  case ExprKind::Swizzle:
    return isWritten ? emitSwizzlePlace(cast<SwizzleExpr>(expr), use)
                     : emitValue(expr);
  case ExprKind::Deref: {
    Value base = emitValue(cast<DerefExpr>(expr)->base);
    auto type = ir::RefType::get(lowerType(expr->type));
    if (isa<ir::BufferType>(base.getType()))
      return Value(create<ir::BufferRefOp>(type, base, Value()));
    return Value(create<ir::DerefOp>(type, base, Value()));
  }
  case ExprKind::Storage:
    return emitStoragePlace(cast<StorageExpr>(expr), use);
  case ExprKind::Open:
    return emitOpenPlace(cast<OpenExpr>(expr), use);
  case ExprKind::Each: {
    Place pack = emitPlace(cast<EachExpr>(expr)->operand, getUseOfWhole(use));
    return project(std::move(pack), getPackIndex(module.getExpansionIndex()),
                   lowerType(expr->type));
  }
  case ExprKind::Convert:
    return isWritten ? emitConvertedPlace(cast<ConvertExpr>(expr), use)
                     : emitValue(expr);
  case ExprKind::Expand:
    return isWritten ? emitExpandedPlace(cast<ExpandExpr>(expr))
                     : emitValue(expr);
  case ExprKind::Construct: {
    if (!isWritten || !isPack(expr->type))
      return emitValue(expr);
    std::vector<Place> parts;
    for (Expr *arg : cast<ConstructExpr>(expr)->args)
      parts.push_back(emitPlace(arg, use));
    bool isForwarded =
        parts.size() == 1 && isPack(cast<ConstructExpr>(expr)->args[0]->type);
    return isForwarded ? std::move(parts.front())
                       : gather(std::move(parts), lowerType(expr->type));
  }
  case ExprKind::Assign: {
    if (!isWritten)
      return emitValue(expr);
    Place target = emitPlace(cast<AssignExpr>(expr)->target, Use::Modify);
    store(emitValue(cast<AssignExpr>(expr)->value), target);
    return target;
  }
  case ExprKind::Let: {
    auto *let = cast<LetExpr>(expr);
    Value value = emitValue(let->value);
    computed[let->current] = value;
    return emitPlace(let->body, use);
  }
  default:
    return emitValue(expr);
  }
}
