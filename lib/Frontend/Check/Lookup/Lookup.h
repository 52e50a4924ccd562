// Finding declarations by name.

#ifndef SHADERDIALECT_LIB_FRONTEND_CHECK_LOOKUP_LOOKUP_H
#define SHADERDIALECT_LIB_FRONTEND_CHECK_LOOKUP_LOOKUP_H

#include "Check.h"

namespace shader::frontend {

// NameIndex.cpp

/// Records the names, namespaces and extensions that a user's module declares.
void indexModule(Context &ctx, ModuleDecl *module);
/// Brings in what the core library has under `name`.
void loadCore(Context &ctx, StringRef name);
/// The declarations called `name` in the module or namespace `container`, in
/// all that share its names. For a type: the cases of its unscoped enums.
SmallVector<Decl *, 2> getIndexedMembers(Context &ctx, Decl *container,
                                         StringRef name);
/// The key of `container` in the NameIndex.
Decl *getNameSpace(Context &ctx, Decl *container);
/// Whether the cases of `decl` are visible beside it.
bool isUnscoped(const EnumDecl *decl);
/// The `export` that defines the `extern` declaration `decl`; else `decl`.
Decl *getLinkedDefinition(Context &ctx, Decl *decl);

// Lookup.cpp

Scope *getScope(Context &ctx, Decl *decl);
/// Like `lookupName`, but passes over variables and functions.
Candidates lookupTypeName(Context &ctx, StringRef name, SourceLoc loc);
/// What `name` means in the module or namespace `container`.
Candidates lookupQualified(Context &ctx, Decl *container, StringRef name,
                           SourceLoc loc);
NameClass classifyName(Context &ctx, StringRef name);
bool declaresType(const Decl *decl);
/// The innermost struct, enum, interface or extension around the current code.
AggregateDecl *getEnclosingAggregate(Context &ctx);
inline ModuleDecl *getCurrentModule(Context &ctx) {
  return ctx.env.scope->decl->getModule();
}

// MemberLookup.cpp

/// Like `lookupMember`, but leaves out the members of interfaces.
Candidates lookupDeclaredMember(Context &ctx, Type *type, StringRef name);

// Extensions.cpp

void addExtension(Context &ctx, ExtensionDecl *extension);
/// Checks the signature of `extension`, and records what it conforms to.
void checkAndIndexBases(Context &ctx, ExtensionDecl *extension);
/// The extensions that may apply to `type` and have a member called `member`;
/// all of them if that is empty.
SmallVector<ExtensionDecl *> getExtensions(Context &ctx, Type *type,
                                           StringRef member);
/// The same for those that conform to an interface which is called `name`, or
/// has a requirement called so.
SmallVector<ExtensionDecl *> getConformingExtensions(Context &ctx, Type *type,
                                                     StringRef name);
/// `extension` with the arguments under which it applies to `type`, if it does.
DeclRef matchExtension(Context &ctx, ExtensionDecl *extension, Type *type);
/// Whether `lhs` applies to fewer types than `rhs`, and only to such.
bool isNarrower(Context &ctx, ExtensionDecl *lhs, ExtensionDecl *rhs);
/// Whether the interface or extension of the member `lhs` is a special case of
/// that of `rhs`.
bool hasNarrowerParent(Context &ctx, Decl *lhs, Decl *rhs);
void resolvePendingExtensions(Context &ctx);

// Visibility.cpp

/// Whether `from` is `module` or imports it.
bool seesModule(Context &ctx, ModuleDecl *from, ModuleDecl *module);
/// Drops what the current code may not use. If nothing is left, reports that
/// and returns false.
bool keepVisible(Context &ctx, Candidates &candidates, SourceLoc loc);

// VisibleNames.cpp

void forEachNameInScope(Context &ctx, DeclVisitor visit);
void forEachMemberOf(Context &ctx, Type *type, DeclVisitor visit);
/// Visits what the module or namespace `container` shares with its namesakes.
void forEachNameIn(Context &ctx, Decl *container, DeclVisitor visit);

// Suggestions.cpp. Each of these returns an ErrorExpr.

Expr *reportMissingName(Context &ctx, NameExpr *name);
Expr *reportMissingMember(Context &ctx, MemberExpr *member, Type *type,
                          bool hasObject);
Expr *reportMissingMember(Context &ctx, MemberExpr *member,
                          NamespaceDecl *block);

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_CHECK_LOOKUP_LOOKUP_H
