// What the synthesizers of members share.

#ifndef SHADERDIALECT_LIB_FRONTEND_CHECK_SYNTHESIS_SYNTHESIS_H
#define SHADERDIALECT_LIB_FRONTEND_CHECK_SYNTHESIS_SYNTHESIS_H

#include "Check.h"
#include "Hooks.h"

namespace shader::frontend {

/// A member that the compiler supplies for `owner`, and that is as visible as
/// `model`. The caller adds it to `owner`.
template <typename T>
T *createMember(Context &ctx, StringRef name, Decl *model) {
  T *member = ctx.create<T>(model->loc);
  member->name = name;
  member->modifiers.add(Modifier::Synthesized);
  member->modifiers.add(getVisibility(model) == Modifier::Public
                            ? Modifier::Public
                            : Modifier::Internal);
  return member;
}

inline void addTypeAlias(Context &ctx, AggregateDecl *owner, StringRef name,
                         Type *type) {
  auto *alias = createMember<TypeAliasDecl>(ctx, name, owner);
  alias->typeExpr = makeTypeExpr(ctx, owner->loc, type);
  owner->addMember(alias);
}

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_CHECK_SYNTHESIS_SYNTHESIS_H
