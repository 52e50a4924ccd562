// Folds what an integer is taken from, but is no compile-time value itself:
// floats, and the elements of constant vectors and arrays.

#include "Exprs/Exprs.h"
#include "Fold/Folder.h"
#include "ShaderDialect/Support/Limits.h"

namespace shader::frontend {

/// The expression that gives a constant, or a part of one, its value; else
/// null.
Expr *Folder::findDefinition(Expr *expr) {
  if (auto *ref = dyn_cast<DeclRefExpr>(expr)) {
    VarDecl *variable =
        ref->ref.args.empty() ? getDefinedConstant(ref->ref.decl) : nullptr;
    return variable ? variable->init : nullptr;
  }
  std::optional<int64_t> index;
  if (auto *swizzle = dyn_cast<SwizzleExpr>(expr);
      swizzle && swizzle->indices.size() == 1 &&
      !isa<MatrixType>(swizzle->base->type))
    index = swizzle->indices.front();
  Expr *whole =
      isa<SwizzleExpr, ElementExpr>(expr) ? getContainingValue(expr) : nullptr;
  for (unsigned hops = 0; whole && !isa<ConstructExpr, ConvertExpr>(whole);
       ++hops)
    whole = hops < limits::nesting ? findDefinition(whole) : nullptr;
  if (auto *splat = dyn_cast_if_present<ConvertExpr>(whole))
    return splat->conversion == Conversion::Splat &&
                   splat->operand->type == expr->type
               ? splat->operand
               : nullptr;
  if (auto *element = dyn_cast<ElementExpr>(expr); element && whole)
    index = getConstant(fold(element->index));
  if (!whole || !index || *index < 0)
    return nullptr;
  auto *construct = cast<ConstructExpr>(whole);
  if (construct->filler && *index >= std::ssize(construct->args))
    return construct->filler;
  // The parts of a vector may be vectors, and those of a tuple packs.
  if (isa<ArrayType>(whole->type))
    return *index < std::ssize(construct->args) ? construct->args[*index]
                                                : nullptr;
  ArrayRef<Expr *> parts = ArrayRef(construct->args).take_front(*index + 1);
  bool isAligned =
      std::ssize(parts) > *index &&
      llvm::all_of(parts, [&](Expr *part) { return part->type == expr->type; });
  return isAligned ? parts.back() : nullptr;
}

/// Whether `expr` is a named constant or a part of one, so that its definition
/// has the same value each time.
static bool isPartOfName(Expr *expr) {
  while (Expr *whole = getContainingValue(expr))
    expr = whole;
  return isa<DeclRefExpr>(expr);
}

/// An element of a constant vector or array.
IntVal *Folder::foldPart(Expr *expr) {
  Expr *definition = findDefinition(expr);
  if (!definition)
    return nullptr;

  if (!isPartOfName(expr))
    return fold(definition);
  auto known = integerDefinitions.find(definition);
  IntVal *value =
      known != integerDefinitions.end() ? known->second : fold(definition);
  return integerDefinitions[definition] = value;
}

std::optional<double> Folder::foldFloatOperator(BuiltinOpExpr *expr) {
  std::optional<double> lhs = foldFloat(expr->args.front());
  std::optional<double> rhs =
      lhs && !isUnary(expr->op) ? foldFloat(expr->args.back()) : lhs;
  if (!lhs || !rhs)
    return std::nullopt;
  switch (expr->op) {
  case Operator::Add:
    return *lhs + *rhs;
  case Operator::Subtract:
    return *lhs - *rhs;
  case Operator::Multiply:
    return *lhs * *rhs;
  case Operator::Divide:
    return *lhs / *rhs;
  case Operator::Negate:
    return -*lhs;
  case Operator::Plus:
    return lhs;
  default:
    return std::nullopt;
  }
}

std::optional<double> Folder::foldFloat(Expr *expr) {
  DepthGuard depth(ctx);
  std::optional<ScalarKind> kind = getScalarKind(expr->type);
  if (!kind || *kind == ScalarKind::Half || depth.isTooDeep(expr->loc))
    return std::nullopt;
  if (!isFloatingPoint(*kind)) {
    std::optional<int64_t> integer = getConstant(fold(expr));
    return integer && llvm::isInt<33>(*integer)
               ? std::optional<double>(*integer)
               : std::nullopt;
  }
  std::optional<double> value;
  if (auto *literal = dyn_cast<FloatLiteralExpr>(expr)) {
    value = literal->value;
  } else if (auto *conversion = dyn_cast<ConvertExpr>(expr)) {
    value = foldFloat(conversion->operand);
  } else if (auto *operation = dyn_cast<BuiltinOpExpr>(expr)) {
    value = foldFloatOperator(operation);
  } else if (Expr *definition = findDefinition(expr)) {
    auto known = floatDefinitions.find(definition);
    value = known != floatDefinitions.end() && isPartOfName(expr)
                ? known->second
                : foldFloat(definition);
    floatDefinitions[definition] = value;
  }
  return value && *kind == ScalarKind::Float
             ? std::optional<double>(static_cast<float>(*value))
             : value;
}

} // namespace shader::frontend
