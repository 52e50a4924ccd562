// Building, comparing and inferring types.

#ifndef SHADERDIALECT_LIB_FRONTEND_CHECK_TYPES_TYPES_H
#define SHADERDIALECT_LIB_FRONTEND_CHECK_TYPES_TYPES_H

#include "Check.h"
#include "Explanation.h"

namespace shader::frontend {

using ValList = SmallVector<Val *, 4>;

inline DeclRef saveRef(Context &ctx, Decl *decl, const ValList &args) {
  return {decl, ctx.ast.save(args)};
}

// Types.cpp

Type *getMatrixType(Context &ctx, Type *element, IntVal *rows, IntVal *columns);
Type *getTupleType(Context &ctx, ArrayRef<Val *> elements);
FuncType *getFuncType(Context &ctx, Type *result, ArrayRef<Val *> params);

/// The type or integer that `param` stands for.
Val *getParamValue(Context &ctx, GenericParamDecl *param);
/// The declaration of `type` if it is a struct outside the core library.
StructDecl *getUserStruct(Val *type);
/// Whether `type` is the core library's struct called `name`.
bool isCoreType(Val *type, StringRef name);
/// Whether an error may have cost `type` some members or conformances.
bool isIncomplete(Context &ctx, Val *type);
/// The base struct of `type`, or null.
Type *getBaseStruct(Context &ctx, Type *type);
/// The integer type behind the enum `type`, or null if it is no enum.
Type *getTagType(Context &ctx, Type *type);
/// The kind of the scalar `type`, or of the tag of the enum `type`.
std::optional<ScalarKind> getUnderlyingKind(Context &ctx, Type *type);
/// What a ConstantBuffer or ParameterBlock holds; null for other types.
Type *getBufferContents(Type *type);
/// The `T` of a `DescriptorHandle<T>`, or null.
Type *getHandleTarget(Type *type);
/// What a value of `type` stands for wherever that is wanted: one of those
/// two, or the contents of a `GLSLShaderStorageBuffer`.
Type *getReferent(Type *type);
/// The existential that `type` was opened from; any other type itself.
Type *eraseOpening(Type *type);

// Substitution.cpp

/// Rewrites `root` bottom-up, keeping it canonical. `replace` is asked first,
/// and returns null to have a value's operands rewritten.
Val *rewrite(Context &ctx, Val *root, llvm::function_ref<Val *(Val *)> replace);

// Equalities.cpp

/// Which `where` clauses count.
enum class Reach : uint8_t {
  /// All that hold in the current scope.
  Scope,
  /// Those that hold wherever the type can be named, as IR generation needs.
  Everywhere,
};

/// Lets the generic that has `constraint` rely on it, if it equates types.
void assumeEquality(Context &ctx, ConstraintDecl *constraint);
/// `type` in the spelling that it shares with all that are required to equal
/// it.
Type *applyEqualities(Context &ctx, Type *type, Reach reach = Reach::Scope);
/// The types for which `type` stands under `applyEqualities`.
SmallVector<Type *, 1> getReplacedTypes(Context &ctx, Type *type);

// AssociatedTypes.cpp

/// The type that `ref`, to an AssociatedTypeDecl, is known to be.
Type *getAssociatedType(Context &ctx, DeclRef ref);
/// If `path`, such as `This.A.B`, spells the tail of `type`, the rest of it.
Type *matchPath(Val *path, Type *type);

// Packs.cpp

Val *getPack(Context &ctx, ArrayRef<Val *> elements);
Val *getExpansion(Context &ctx, Val *pattern, ArrayRef<Val *> packs);
/// `each pack`.
Val *getEach(Context &ctx, Val *pack);
/// The packs that give `pack` its length.
ValList getLengthPacks(Val *pack);
/// The operands of a Pack; any other value alone.
ValList getElements(Val *val);
/// Whether `val` is a Pack whose length is known.
bool isFixedPack(const Val *val);

Val *getQuery(Context &ctx, Query query, Val *operand);

// GenericArguments.cpp

/// Appends the arguments written in `<...>` to `ref.args`, and drops `ref.decl`
/// if they do not fit. Each of `written` is a checked term. With `isComplete`,
/// defaults fill the rest.
DeclRef bindExplicitArgs(Context &ctx, DeclRef ref, ArrayRef<Expr *> written,
                         bool isComplete, Explanation why = {});
/// Whether one constraint holds for these operands.
bool satisfies(Context &ctx, ConstraintKind kind, Val *subject, Val *bound,
               Explanation why = {});
/// Whether `ref.args` meet the constraints of `ref.decl` itself.
bool satisfiesConstraints(Context &ctx, DeclRef ref, Explanation why = {});
/// Reports unmet constraints of `ref`, now or once that can be known.
bool checkConstraints(Context &ctx, SourceLoc loc, DeclRef ref);
void checkObligations(Context &ctx);
/// Whether `pack` is known to have an element.
bool isNonEmpty(Val *pack);

// Sizes.cpp

/// The `sizeof` or `alignof` of `type` if that is plain to see; else null.
IntVal *tryMeasure(Context &ctx, Query query, Type *type);

// Numeric.cpp

/// Whether `type` is a scalar, or is constrained to be one.
bool isScalar(Context &ctx, Type *type);
/// Whether `type` is a scalar, a vector or a matrix.
bool isNumeric(Context &ctx, Type *type);
bool isBool(const Type *type);
bool isIntegerScalar(Context &ctx, Type *type);
bool haveSameShape(Type *lhs, Type *rhs);
/// The number of scalars in a scalar, vector or matrix, if it is constant.
std::optional<int64_t> countComponents(Type *type);
/// The scalar, vector or matrix to which an operator brings both, or null.
Type *getCommonNumericType(Context &ctx, Type *lhs, Type *rhs);

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_CHECK_TYPES_TYPES_H
