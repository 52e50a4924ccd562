// What IR generation asks of syntax, without the checker's help.

#ifndef SHADERDIALECT_LIB_FRONTEND_IRGEN_QUERIES_H
#define SHADERDIALECT_LIB_FRONTEND_IRGEN_QUERIES_H

#include "ShaderDialect/Frontend/AST/Decl.h"
#include "ShaderDialect/Frontend/AST/Expr.h"

namespace shader::frontend {

/// The name of `decl` after those of its types and namespaces: "Layer.forward".
std::string getQualifiedName(Decl *decl);
/// Visits the members of `container` and of the containers in it, in order.
void forEachMember(ContainerDecl *container,
                   llvm::function_ref<void(Decl *)> visit);

/// How a variable is stored.
enum class Storage : uint8_t {
  /// A local, a parameter or a field.
  Automatic,
  /// `static const`, which is not stored at all.
  Constant,
  Static,
  GroupShared,
  Uniform,
  SpecializationConstant,
  /// A global that is `in` or `out`.
  Varying,
};
Storage getStorage(const VarDeclBase *variable);

/// The op that stands for calls of `function`, or empty.
StringRef getIntrinsicName(const FunctionDecl *function);
bool hasCustomDerivative(const FunctionDecl *function);
/// Whether slangc inlines `function` before it differentiates the caller, so
/// that shaders rely on a derivative passing through it unmarked.
bool hasImpliedDerivative(FunctionDecl *function);
bool isRefAccessor(const FunctionDecl *function);
/// The function that `callee` names or differentiates, if it is known.
DeclRef getPrimal(Expr *callee);
/// How a call of `callee` passes `InvokeExpr::self`.
Direction getSelfDirection(Expr *callee);
/// Whether an argument is a reference in the IR.
inline bool isByReference(Direction direction) {
  return direction != Direction::In && direction != Direction::ConstRef;
}

/// Whether `param` is declared as `T[]`, and so takes an array of any size.
bool isUnsized(const ParamDecl *param);
/// Whether `type` is anything but a scalar, a vector or a matrix.
bool isComposite(Val *type);
/// Whether compile-time integers can have this type.
bool isIntegral(const Val *type);

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_IRGEN_QUERIES_H
