// What parameters ask of their arguments beyond a type.

#include "Validation/Validation.h"

#include "ShaderDialect/Frontend/AST/Traversal.h"
#include "ShaderDialect/Frontend/Diagnostics/Declarations.h"

#include "llvm/Support/MathExtras.h"

using namespace shader::frontend;

/// A shader input that `argument` reads, perhaps through numbers in locals that
/// still hold their first value, and where it is read; else null.
static std::pair<Decl *, SourceLoc> traceRuntimeInput(Context &ctx,
                                                      Expr *argument) {
  FunctionState *function = ctx.env.function;
  llvm::SmallPtrSet<Decl *, 8> seen;
  for (ExprList pending{argument}; !pending.empty();) {
    Expr *next = pending.pop_back_val();
    if (Decl *input = findRuntimeInput(next))
      return {input, next->loc};
    Expr *varying = findSubexpr(next, [&](Expr *part) {
      auto *use = dyn_cast<DeclRefExpr>(part);
      auto *variable = use ? dyn_cast<VarDeclBase>(use->ref.decl) : nullptr;
      if (!function || !variable || !isAutomatic(variable) ||
          !getScalarKind(getComponentType(variable->type)) ||
          function->written.contains(variable) || !seen.insert(variable).second)
        return false;
      if (isa<VarDecl>(variable) && variable->init)
        pending.push_back(variable->init);
      return !variable->semantic.empty();
    });
    if (varying)
      return {cast<DeclRefExpr>(varying)->ref.decl, next->loc};
  }
  return {};
}

/// Only what is plainly not constant is refused: another local or parameter may
/// become so when the function is inlined or its loop is unrolled.
static void validateConstant(Context &ctx, ParamDecl *param, Expr *argument) {
  if (auto [input, loc] = traceRuntimeInput(ctx, argument); input) {
    ctx.report(loc, diag::argumentNotConstant, param->name, input->name);
    if (loc != argument->loc)
      ctx.report(argument->loc, diag::passedHere);
  }
  if (!param->findAttribute("__powerOfTwo"))
    return;
  std::optional<int64_t> value = getConstant(tryFoldInteger(ctx, argument));
  if (value && !llvm::isPowerOf2_64(*value))
    ctx.report(argument->loc, diag::argumentNotPowerOfTwo, param->name, *value);
}

void shader::frontend::validateArgument(Context &ctx, ParamDecl *param,
                                        Expr *argument) {
  if (param->has(Modifier::Constexpr))
    validateConstant(ctx, param, argument);
  // The callee may need another form of the value than the caller has.
  if ((param->has(Modifier::Ref) || param->has(Modifier::ConstRef)) &&
      findStoredType(ctx, param->type,
                     [](Type *part) { return isExistential(part); }))
    ctx.report(param->loc, diag::existentialByReference, param->name);
  if (!param->findAttribute("__readsBytes"))
    return;
  if (Type *text = findStoredType(ctx, argument->type, [](Type *part) {
        return getBuiltin(part) == Builtin::String;
      }))
    ctx.report(argument->loc, diag::hasNoBytes, text);
}
