// What all syntax nodes share: a kind for isa<> and a source location.

#ifndef SHADERDIALECT_FRONTEND_AST_NODE_H
#define SHADERDIALECT_FRONTEND_AST_NODE_H

#include "ShaderDialect/Frontend/Basic/SourceLoc.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Casting.h"

namespace shader::frontend {

using llvm::ArrayRef;
using llvm::cast;
using llvm::dyn_cast;
using llvm::dyn_cast_if_present;
using llvm::isa;
using llvm::isa_and_present;
using llvm::SmallVector;
using llvm::SmallVectorImpl;
using llvm::StringRef;

struct Decl;
struct Expr;
struct Stmt;

/// The base of a concrete node class. Nodes are made from a location by
/// `ASTContext::create`, and their fields are then filled in.
template <typename Base, auto NodeKind>
struct Node : Base {
  explicit Node(SourceLoc loc) : Base(NodeKind, loc) {}
  static bool classof(const typename Base::Root *node) {
    return node->kind == NodeKind;
  }
};

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_AST_NODE_H
