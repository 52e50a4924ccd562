// Proving that types conform to interfaces, and filling in the witness tables.

#ifndef SHADERDIALECT_LIB_FRONTEND_CHECK_CONFORMANCE_CONFORMANCE_H
#define SHADERDIALECT_LIB_FRONTEND_CHECK_CONFORMANCE_CONFORMANCE_H

#include "Check.h"

namespace shader::frontend {

// Witnesses.cpp

/// Selects one interface, those that declare a member, or by default all.
struct InterfaceFilter {
  Decl *interface = nullptr;
  StringRef member;

  bool accepts(Decl *other) const {
    if (interface)
      return other == interface;
    return member.empty() ||
           !cast<InterfaceDecl>(other)->lookup(member).empty();
  }
};
/// The conformances of `type` to the interfaces that `filter` accepts.
SmallVector<Witness *> getConformances(Context &ctx, Type *type,
                                       InterfaceFilter filter = {});
/// What `witness` gives the members of its interface as generic arguments.
DeclRef getMemberContext(Context &ctx, Witness *witness);

// AssumedWitnesses.cpp

/// The conformances that `type` has without a witness table: by a constraint,
/// or by being or coming from an existential.
ArrayRef<Witness *> getAssumedWitnesses(Context &ctx, Type *type);
/// The generics whose parameters `val` mentions.
SmallVector<Decl *, 2> getGenericOwners(Val *val);
/// The constraints of those generics.
SmallVector<ConstraintDecl *> getConstraintsOn(Val *val);
/// Whether the current code may rely on `constraint`.
bool isInForce(Context &ctx, ConstraintDecl *constraint);

// ConversionConstraints.cpp

bool isConvertible(Context &ctx, Type *from, Type *to, bool isImplicit);
/// The conformance that carries the conversion `constraint` into the generic.
ConstraintDecl *makeConversionConformance(Context &ctx,
                                          ConstraintDecl *constraint);
Witness *findConversionWitness(Context &ctx, Type *pair, DeclType *interface);
/// Converts `value` as a `where` clause allows; else null.
Expr *tryConvertByConstraint(Context &ctx, Expr *value, Type *type,
                             bool isCast);

// Conformances.cpp, Thunks.cpp and UnmetRequirements.cpp

/// The subscript or property of an accessor; any other declaration itself.
inline Decl *getNamed(Decl *decl) {
  return isa<AccessorDecl>(decl) ? decl->parent : decl;
}
/// Reports that none of `candidates` can stand in `table` for `requirement`.
void reportUnmet(Context &ctx, ConstraintDecl *table, DeclRef requirement,
                 Candidates candidates);

/// Checks that a user's type or extension meets all its requirements.
void checkConformances(Context &ctx, AggregateDecl *decl);
/// A function in `owner` with the signature of `requirement` that calls one of
/// the type's members, or null if none can serve.
FunctionDecl *makeThunk(Context &ctx, AggregateDecl *owner,
                        DeclRef requirement);

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_CHECK_CONFORMANCE_CONFORMANCE_H
