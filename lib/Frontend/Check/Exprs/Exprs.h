// Checking expressions. A "term" is a checked expression that need not be a
// value (see `checkTerm`).

#ifndef SHADERDIALECT_LIB_FRONTEND_CHECK_EXPRS_EXPRS_H
#define SHADERDIALECT_LIB_FRONTEND_CHECK_EXPRS_EXPRS_H

#include "Check.h"

namespace shader::frontend {

// Exprs.cpp

/// The value that `term` denotes.
Expr *toValue(Context &ctx, Expr *term);
Expr *checkCondition(Context &ctx, Expr *expr);
/// Records that the code from here on may not run.
void noteBranch(Context &ctx);
/// Checks each of `args` as a term; false if one is an error.
bool checkTerms(Context &ctx, ExprList &args);
/// A value's type, or what else the term is, for messages.
std::string describe(Expr *term);

// Names.cpp

Expr *checkName(Context &ctx, NameExpr *name, bool wantsType = false);
/// The term for the results of a lookup, of which there is at least one.
Expr *referTo(Context &ctx, SourceLoc loc, Candidates candidates);
/// `this`, or null where there is none.
Expr *getThis(Context &ctx, SourceLoc loc);
/// The `this` of `function` itself, or null.
Expr *makeThis(Context &ctx, SourceLoc loc, FunctionDecl *function);
/// Whether `variable` is a local or a parameter of `function`.
bool isOwnedBy(VarDeclBase *variable, FunctionDecl *function);
/// Tells the attributes of `decl` that it is used at `loc`.
void noteUse(Context &ctx, SourceLoc loc, Decl *decl);

// Members.cpp

Expr *checkMember(Context &ctx, MemberExpr *member);
Expr *checkIndex(Context &ctx, IndexExpr *index);
/// What a pointer, ConstantBuffer or ParameterBlock refers to; else null.
Expr *tryDereference(Context &ctx, Expr *value);
/// A use of the property or subscript `ref`.
Expr *makeStorage(Context &ctx, SourceLoc loc, DeclRef ref, Expr *self,
                  ExprList args);
/// `member`, a static one that was found through `self`, after `self`.
Expr *evaluateAfter(Context &ctx, Expr *self, Expr *member);

// Swizzles.cpp

/// `base.name` as a swizzle, or null if `name` spells none.
Expr *trySwizzle(Context &ctx, SourceLoc loc, Expr *base, StringRef name);

// TypeExprs.cpp

/// The type that `term` denotes.
Type *toType(Context &ctx, Expr *term);
/// The type that `term` denotes, or null if it denotes something else.
Type *tryType(Context &ctx, Expr *term);
/// Checks a PointerTypeExpr, a FuncTypeExpr or a ModifiedTypeExpr.
Expr *checkTypeSyntax(Context &ctx, Expr *expr);
Expr *checkGenericApp(Context &ctx, GenericAppExpr *application);
Expr *checkArrayType(Context &ctx, IndexExpr *index, Type *element);
Expr *checkConjunction(Context &ctx, SourceLoc loc, Type *lhs, Type *rhs);

// PackExprs.cpp

Expr *checkExpand(Context &ctx, ExpandExpr *expand);
Expr *checkEach(Context &ctx, EachExpr *each);
Expr *checkQuery(Context &ctx, QueryExpr *query);
/// `__packBranch(pack, IfEmpty, Otherwise)`.
Expr *checkPackBranch(Context &ctx, SourceLoc loc, ArrayRef<Expr *> args);
Expr *checkTuple(Context &ctx, TupleExpr *tuple);

// Addresses.cpp

Expr *checkAddressOf(Context &ctx, SourceLoc loc, Expr *place);
/// Unlike `&`, this tells shared memory from device memory, and takes no other.
Expr *checkGetAddress(Context &ctx, SourceLoc loc, Expr *operand);

// Assembly.cpp

/// `block` is an AssemblyExpr.
Expr *checkAssembly(Context &ctx, Expr *block);

// Operators.cpp and Assignments.cpp

Expr *checkOperator(Context &ctx, OperatorExpr *expr);
/// Applies `op` to values.
Expr *applyOperator(Context &ctx, SourceLoc loc, Operator op, ExprList args);
/// The overloads of the operator `name` for a first operand like `first`.
Candidates findOperators(Context &ctx, SourceLoc loc, StringRef name,
                         Expr *first);
/// What `part` is a field, element or other part of; else null.
Expr *getContainingValue(Expr *part);
Expr *checkAssign(Context &ctx, AssignExpr *assign);
Expr *checkIncrement(Context &ctx, SourceLoc loc, Operator op, Expr *target);
/// Reports `target` unless it is an l-value. `action` completes "cannot ...".
bool checkWritable(Context &ctx, Expr *target, const llvm::Twine &action);

// Choices.cpp

Expr *checkConditional(Context &ctx, ConditionalExpr *conditional);
/// `optional ?? fallback`.
Expr *checkCoalesce(Context &ctx, SourceLoc loc, Expr *optional,
                    Expr *fallback);
/// `optional.hasValue ? onValue(optional.value) : fallback`.
Expr *makeUnwrap(Context &ctx, Expr *optional, Expr *fallback,
                 llvm::function_ref<Expr *(Expr *)> onValue);

// Existentials.cpp

/// The value inside `value` if that is an existential; else `value`.
Expr *openIfExistential(Context &ctx, Expr *value);
/// Lets the uses of a new local or parameter share one opening.
void trackExistential(Context &ctx, VarDeclBase *variable);
/// Records that the l-value `target` is written.
void noteWrite(Context &ctx, Expr *target);
/// The `where optional` constraint that `subject is bound` tests, or null.
ConstraintDecl *findOptionalConstraint(Type *subject, Type *bound);
Expr *checkTypeTest(Context &ctx, TypeTestExpr *test);

// Lambdas.cpp

Expr *checkLambda(Context &ctx, LambdaExpr *lambda);
/// `variable`, or `this` for null, of a function around the lambda `state`.
Expr *capture(Context &ctx, FunctionState *state, SourceLoc loc,
              VarDeclBase *variable);
/// The `()` of `type` if it is a lambda's; else null.
FuncDecl *getLambdaFunction(Type *type);
/// A lambda that captures nothing, as a value of FuncType; else null.
Expr *tryLambdaToFunction(Context &ctx, Expr *lambda);

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_CHECK_EXPRS_EXPRS_H
