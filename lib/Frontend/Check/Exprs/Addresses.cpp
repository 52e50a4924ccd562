// Checks `&place` and `__getAddress(place)`.

#include "Exprs/Exprs.h"
#include "ShaderDialect/Frontend/Diagnostics/Expressions.h"
#include "Types/Types.h"
#include "Validation/Validation.h"

namespace shader::frontend {

/// The pointer that `place` is reached through, or else the outermost value
/// that it is a part of.
static Expr *getAddressRoot(Expr *place) {
  Expr *root = place;
  while (!isa<PointerType>(root->type) || root == place) {
    Expr *base = getContainingValue(root);
    if (!base)
      break;
    root = base;
  }
  return root;
}

Expr *checkAddressOf(Context &ctx, SourceLoc loc, Expr *place) {
  if (!checkWritable(ctx, place, "take the address of"))
    return ctx.getErrorExpr(loc);
  // An address inside a pointee keeps the pointer's access, space and layout.
  Expr *root = getAddressRoot(place);
  ValList args{place->type};
  if (root != place && isa<PointerType>(root->type))
    llvm::append_range(args, root->type->operands.drop_front());
  return makeBuiltinOp(ctx, loc, Operator::AddressOf,
                       getBuiltinType(ctx, Builtin::Ptr, args), {place});
}

/// The type of a pointer to a `pointee` in a `groupshared` variable.
static Type *getSharedPointerType(Context &ctx, SourceLoc loc, Type *pointee) {
  Type *plain = getBuiltinType(ctx, Builtin::Ptr, {pointee});
  Type *spaces = plain->decl->generics->params[2]->type;
  Expr *space = makeMember(ctx, makeTypeExpr(ctx, loc, spaces), "GroupShared");
  ValList args(plain->operands);
  args[2] = checkInteger(ctx, space, spaces);
  return getBuiltinType(ctx, Builtin::Ptr, args);
}

Expr *checkGetAddress(Context &ctx, SourceLoc loc, Expr *operand) {
  Expr *place = checkExpr(ctx, operand);
  Expr *address = checkAddressOf(ctx, loc, place);
  auto *root = dyn_cast<DeclRefExpr>(getAddressRoot(place));
  if (isError(address) || !root ||
      (root != place && isa<PointerType>(root->type)))
    return address;
  Decl *variable = root->ref.decl;
  if (variable->has(Modifier::GroupShared))
    address->type = getSharedPointerType(ctx, loc, place->type);
  else if (!isResource(root->type) &&
           (isAutomatic(variable) || variable->has(Modifier::Static)))
    return ctx.fail(loc, diag::hasNoAddress, variable->name);
  return address;
}

} // namespace shader::frontend
