// Dispatches on the kind of expression, and emits operators and assignments.

#include "FunctionEmitter.h"

#include "ShaderDialect/Dialect/AutodiffOps.h"
#include "ShaderDialect/Frontend/AST/Assembly.h"

using namespace shader::frontend;

mlir::Value FunctionEmitter::emitExpr(Expr *expr) {
  if (Value known = computed.lookup(expr))
    return known;
  LocationScope at(*this, expr->loc);
  inlinedExprs += inliningDepth == 0 ? 0 : 1;
  Value value = dispatch(expr);
  annotate(expr->type);
  return value;
}

mlir::Value FunctionEmitter::emitValue(Expr *expr) {
  // An assignment only calls `get` if its value is used.
  if (auto *assign = dyn_cast<AssignExpr>(expr);
      assign && assign->mayAlterValue && !computed.contains(expr))
    return load(emitPlace(assign, Use::Modify));
  if (auto *comma = dyn_cast<BuiltinOpExpr>(expr);
      comma && comma->op == Operator::Comma && !computed.contains(expr)) {
    emitExpr(comma->args.front());
    return emitValue(comma->args.back());
  }
  Value value = emitExpr(expr);
  return value ? value : createZero(lowerType(expr->type));
}

mlir::Value FunctionEmitter::emitCompileTime(mlir::Attribute value,
                                             mlir::Type type) {
  if (auto known = dyn_cast<mlir::IntegerAttr>(value);
      known && isa<mlir::IntegerType>(type))
    return createInteger(type, known.getInt());
  return create<ir::GenericValueOp>(type, value);
}

mlir::Value FunctionEmitter::emitInteger(Val *value, Type *type) {
  // A specialization constant has no value until the pipeline is made.
  if (auto *named = dyn_cast<DeclInt>(value);
      named &&
      getStorage(cast<VarDecl>(named->decl)) == Storage::SpecializationConstant)
    return convertIfNeeded(load(emitGlobalRef(named->getRef())),
                           lowerType(type));
  return emitCompileTime(lower(value), lowerType(type));
}

mlir::Value FunctionEmitter::emitAssign(AssignExpr *expr) {
  Place target = emitPlace(expr->target, Use::Write);
  Value value = emitValue(expr->value);
  store(value, target);
  return value;
}

mlir::Value FunctionEmitter::emitUpdate(UpdateExpr *expr) {
  Place target = emitPlace(expr->target, Use::Modify);
  // In `x += f()`, `x` is read after the call, which may have changed it.
  Expr *operation = expr->value;
  while (auto *conversion = dyn_cast<ConvertExpr>(operation))
    operation = conversion->operand;
  auto *binary = dyn_cast<BuiltinOpExpr>(operation);
  Expr *rhs = binary && binary->args.size() == 2 ? binary->args[1] : nullptr;
  if (rhs) {
    Value operand = emitValue(rhs);
    computed[rhs] = operand;
  }
  Value before = load(target);
  computed[expr->current] = before;
  Value after = emitValue(expr->value);
  computed.erase(expr->current);
  computed.erase(rhs);
  store(after, target);
  return expr->isPostfix ? before : after;
}

mlir::Value FunctionEmitter::emitConditional(ConditionalExpr *expr) {
  Value condition = emitValue(expr->condition);
  if (ir::isAggregate(condition.getType())) {
    Value thenValue = emitValue(expr->thenValue);
    return create<ir::SelectOp>(condition, thenValue,
                                emitValue(expr->elseValue));
  }
  if (!isVoid(expr->type))
    return emitChoice(
        condition, [&] { return emitValue(expr->thenValue); },
        [&] { return emitValue(expr->elseValue); });
  emitIf(
      condition, [&] { emitExpr(expr->thenValue); },
      [&] { emitExpr(expr->elseValue); });
  return {};
}

mlir::Value FunctionEmitter::emitBinary(Operator kind, Value lhs, Value rhs) {
  if (isComparison(kind)) {
    static_assert(static_cast<int>(Operator::GreaterEqual) -
                      static_cast<int>(Operator::Equal) ==
                  static_cast<int>(ir::Predicate::GreaterEqual));
    auto predicate = static_cast<ir::Predicate>(
        static_cast<int>(kind) - static_cast<int>(Operator::Equal));
    return create<ir::CompareOp>(predicate, lhs, rhs);
  }
  switch (kind) {
  case Operator::Add:
    return create<ir::AddOp>(lhs, rhs);
  case Operator::Subtract:
    return create<ir::SubOp>(lhs, rhs);
  case Operator::Multiply:
    return create<ir::MulOp>(lhs, rhs);
  case Operator::Divide:
    return create<ir::DivOp>(lhs, rhs);
  case Operator::Remainder:
    return create<ir::RemOp>(lhs, rhs);
  case Operator::BitAnd:
  case Operator::LogicalAnd:
    return create<ir::AndOp>(lhs, rhs);
  case Operator::BitOr:
  case Operator::LogicalOr:
    return create<ir::OrOp>(lhs, rhs);
  case Operator::BitXor:
    return create<ir::XorOp>(lhs, rhs);
  case Operator::ShiftLeft:
    return create<ir::ShlOp>(lhs, convertIfNeeded(rhs, lhs.getType()));
  case Operator::ShiftRight:
    return create<ir::ShrOp>(lhs, convertIfNeeded(rhs, lhs.getType()));
  default:
    return rhs;
  }
}

mlir::Value FunctionEmitter::emitOperator(BuiltinOpExpr *expr) {
  if (expr->op == Operator::AddressOf) {
    Value place = emitPlace(expr->args[0], Use::Modify).value;
    if (place && isa<ir::RefType>(place.getType()))
      return create<ir::AddressOfOp>(lowerType(expr->type), place);
    return reportUnsupported("a pointer to something that has no address",
                             lowerType(expr->type));
  }
  if (expr->op == Operator::Comma) {
    emitExpr(expr->args[0]);
    return emitExpr(expr->args[1]);
  }

  Value lhs = emitValue(expr->args[0]);
  if (expr->op == Operator::Negate)
    return create<ir::NegOp>(lhs);
  if (isUnary(expr->op))
    return expr->op == Operator::Plus ? lhs : create<ir::NotOp>(lhs);
  auto emitRHS = [&] { return emitValue(expr->args[1]); };
  auto keepLHS = [&] {
    return createInteger(lhs.getType(), expr->op == Operator::LogicalOr);
  };
  bool mayShorten =
      lhs.getType().isSignlessInteger(1) && module.shortCircuitsAt(expr->loc);
  if (expr->op == Operator::LogicalAnd && mayShorten)
    return emitChoice(lhs, emitRHS, keepLHS);
  if (expr->op == Operator::LogicalOr && mayShorten)
    return emitChoice(lhs, keepLHS, emitRHS);

  return emitBinary(expr->op, lhs, emitRHS());
}

mlir::Value FunctionEmitter::dispatch(Expr *expr) {
  switch (expr->kind) {
  case ExprKind::IntLiteral:
    return emitCompileTime(
        builder.getI64IntegerAttr(cast<IntLiteralExpr>(expr)->value),
        lowerType(expr->type));
  case ExprKind::FloatLiteral:
    return ir::createSplatConstant(builder, getLoc(), lowerType(expr->type),
                                   cast<FloatLiteralExpr>(expr)->value);
  case ExprKind::StringLiteral:
    return emitString(cast<StringLiteralExpr>(expr)->value);
  case ExprKind::NoneLiteral:
  case ExprKind::NullPtrLiteral:
  case ExprKind::Default:
    return createZero(lowerType(expr->type));
  case ExprKind::InitialValue: {
    DeclRef field = cast<InitialValueExpr>(expr)->ref;
    return emitInitialValue(cast<VarDecl>(field.decl), field);
  }
  case ExprKind::IntVal:
    return emitInteger(cast<IntValExpr>(expr)->value, expr->type);
  case ExprKind::This:
  case ExprKind::DeclRef:
  case ExprKind::Field:
  case ExprKind::Element:
  case ExprKind::Deref:
  case ExprKind::Storage:
  case ExprKind::Open:
  case ExprKind::Each:
    return load(emitPlace(expr, Use::Read));
  case ExprKind::Swizzle:
    return emitSwizzle(cast<SwizzleExpr>(expr));
  case ExprKind::Assign:
    return emitAssign(cast<AssignExpr>(expr));
  case ExprKind::Update:
    return emitUpdate(cast<UpdateExpr>(expr));
  case ExprKind::Conditional:
    return emitConditional(cast<ConditionalExpr>(expr));
  case ExprKind::BuiltinOp:
    return emitOperator(cast<BuiltinOpExpr>(expr));
  case ExprKind::Convert:
    return emitConvert(cast<ConvertExpr>(expr),
                       emitValue(cast<ConvertExpr>(expr)->operand));
  case ExprKind::Construct:
    return emitConstruct(cast<ConstructExpr>(expr));
  case ExprKind::Invoke:
    return emitInvoke(cast<InvokeExpr>(expr));
  case ExprKind::Try:
    return emitTry(cast<TryExpr>(expr));
  case ExprKind::TypeTest:
    return emitTypeTest(cast<TypeTestExpr>(expr));
  case ExprKind::Query:
    return emitPackQuery(cast<QueryExpr>(expr));
  case ExprKind::Differentiate:
    return emitDifferentiate(cast<DifferentiateExpr>(expr),
                             /*hidesThis=*/false);
  case ExprKind::NoDiff: {
    llvm::SaveAndRestore suppressed(isUnderNoDiff, true);
    Value value = emitExpr(cast<NoDiffExpr>(expr)->operand);
    return value ? create<ir::DetachOp>(value) : value;
  }
  case ExprKind::Expand: {
    auto *expansion = cast<ExpandExpr>(expr);
    return emitExpansion(module.getCount(resolve(expansion->packs.front())),
                         isVoid(expr->type) ? mlir::Type()
                                            : lowerType(expr->type),
                         [&] { return emitExpr(expansion->pattern); });
  }
  case ExprKind::Let: {
    auto *let = cast<LetExpr>(expr);
    Value value = emitValue(let->value);
    computed[let->current] = value;
    return emitExpr(let->body);
  }
  case ExprKind::Assembly:
    return emitAssembly(cast<AssemblyExpr>(expr));
  case ExprKind::StaticAssert:
    create<ir::StaticAssertOp>(
        emitValue(cast<StaticAssertExpr>(expr)->condition),
        cast<StaticAssertExpr>(expr)->message);
    return {};
  default:
    return reportUnsupported("this expression as a value",
                             expr->type ? lowerType(expr->type)
                                        : builder.getI1Type());
  }
}
