// The rules that a declaration must obey beyond being well typed.

#ifndef SHADERDIALECT_LIB_FRONTEND_CHECK_VALIDATION_VALIDATION_H
#define SHADERDIALECT_LIB_FRONTEND_CHECK_VALIDATION_VALIDATION_H

#include "Check.h"
#include "Hooks.h"

namespace shader::frontend {

/// A set of the things that an attribute or a modifier may stand on.
using Sites = uint32_t;

namespace site {
// clang-format off
enum : Sites {
  Namespace = 1 << 0, Struct = 1 << 1, Enum = 1 << 2, Interface = 1 << 3,
  Extension = 1 << 4, Function = 1 << 5, Constructor = 1 << 6,
  Accessor = 1 << 7, Subscript = 1 << 8, Property = 1 << 9,
  Global = 1 << 10, Field = 1 << 11, StaticField = 1 << 12, Local = 1 << 13,
  Param = 1 << 14, EnumCase = 1 << 15, TypeAlias = 1 << 16,
  AssociatedType = 1 << 17, GenericParam = 1 << 18, Import = 1 << 19,
  Module = 1 << 20, Directive = 1 << 21,
  Loop = 1 << 22, If = 1 << 23, Switch = 1 << 24, Statement = 1 << 25,

  Code = Function | Constructor | Accessor,
  Storage = Subscript | Property,
  Callable = Code | Storage,
  Variable = Global | Field | StaticField | Local | Param,
  AnyDecl = Loop - 1,
};
// clang-format on
} // namespace site

Sites getSite(Decl *decl);
/// Names one site, with its article: "a local variable".
StringRef describeSite(Sites site);

/// The first type for which `matches` holds among `type`, its elements and its
/// fields, or null. Pointers and buffers are not followed.
Type *findStoredType(Context &ctx, Type *type,
                     llvm::function_ref<bool(Type *)> matches);

/// Reports at `loc` if `type` passes a limit on what one value holds, or has no
/// end. Each fault is reported once. Returns whether there is none.
bool validateSize(Context &ctx, SourceLoc loc, Type *type);
/// Whether `type` is a buffer, a texture or a sampler.
bool isResource(Type *type);
/// Whether `type` is an array without a size, or ends with one.
bool isUnsized(Context &ctx, Type *type);

/// A shader parameter or a mutable global that `expr` reads, or null.
Decl *findRuntimeInput(Expr *expr);

/// Resolves `[ForwardDerivative]`, `[BackwardDerivative]` and
/// `[PrimalSubstitute]`.
void resolveCustomDerivatives(Context &ctx, FunctionDecl *function);
/// Makes `rule` the forward or backward derivative of `primal`.
void attachDerivative(Context &ctx, SourceLoc loc, FunctionDecl *primal,
                      DerivativeMode mode, DeclRef rule);
void registerFuncExtension(Context &ctx, FuncDecl *function);

void validateModifiers(Context &ctx, Decl *decl);
void validatePlacement(Context &ctx, Decl *decl);
void validateRedeclaration(Context &ctx, Decl *decl);
void validateVisibility(Context &ctx, Decl *decl);
void validateBindings(Context &ctx, VarDeclBase *variable);
void validateVariable(Context &ctx, VarDeclBase *variable);
void validateCallable(Context &ctx, CallableDecl *callable);
void validateAggregate(Context &ctx, AggregateDecl *aggregate);
void validateDynInterfaces(Context &ctx, AggregateDecl *aggregate);

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_CHECK_VALIDATION_VALIDATION_H
