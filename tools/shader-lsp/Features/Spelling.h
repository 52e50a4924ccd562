// Writes declarations out for people to read.

#ifndef SHADERDIALECT_TOOLS_SHADER_LSP_FEATURES_SPELLING_H
#define SHADERDIALECT_TOOLS_SHADER_LSP_FEATURES_SPELLING_H

#include "Analysis.h"

namespace shader::server {

struct Signature {
  /// The result and the name.
  std::string head;
  std::vector<std::string> params;

  std::string str() const;
};

/// A derivative of one of the overloads that its operand names.
struct Derivative {
  FunctionDecl *function;
  /// Innermost first.
  SmallVector<DerivativeMode, 1> modes;
  Signature signature;
};

/// One line of Slang, with the generic arguments of `ref` filled in.
std::string spell(Analysis &analysis, DeclRef ref);
/// The same for a function, a constructor or a subscript.
Signature spellCallable(Analysis &analysis, DeclRef ref);
/// The derivative that `written` was resolved to, or else all that it may be.
std::vector<Derivative> spellDerivatives(Analysis &analysis,
                                         DifferentiateExpr *written);

} // namespace shader::server

#endif // SHADERDIALECT_TOOLS_SHADER_LSP_FEATURES_SPELLING_H
