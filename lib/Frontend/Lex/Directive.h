// One line that starts with `#`, and the directives that need no more than it.

#ifndef SHADERDIALECT_LIB_FRONTEND_LEX_DIRECTIVE_H
#define SHADERDIALECT_LIB_FRONTEND_LEX_DIRECTIVE_H

#include "Macros.h"

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"

namespace shader::frontend {

/// A cursor over the tokens that follow a directive's name.
class Directive {
public:
  Directive(Token name, std::vector<Token> tokens, SourceLoc end,
            DiagnosticEngine &diags)
      : name(name), end(end), diags(diags), tokens(std::move(tokens)) {}

  bool atEnd() const { return position == tokens.size(); }
  /// An EndOfFile token at the end of the line.
  Token peek() const { return atEnd() ? Token{.loc = end} : tokens[position]; }
  Token consume();
  bool consumeIf(TokenKind kind);
  /// Consumes a token of `kind`, or reports that it is missing.
  std::optional<Token> expect(TokenKind kind);
  /// Reports that `what` is missing, unless the line already has an error.
  void reportExpected(llvm::StringRef what);
  /// Warns about unread tokens.
  void expectEnd();

  llvm::ArrayRef<Token> takeRest();
  /// The unread tokens as text.
  std::string spellRest();
  /// Expands the macros in the unread tokens.
  void expand(MacroTable &macros);

  const Token name;
  const SourceLoc end;
  DiagnosticEngine &diags;
  bool hasError = false;

private:
  std::vector<Token> tokens;
  size_t position = 0;
};

/// Executes `#define`.
void defineMacro(Directive &directive, MacroTable &macros);

/// Evaluates the expression of an `#if` or `#elif`.
bool evaluateCondition(Directive &directive, MacroTable &macros);

/// Executes `#pragma warning`, and tells the diagnostic engine which part of
/// which file each setting covers.
class WarningPragmaStack {
public:
  explicit WarningPragmaStack(const SourceContext &context)
      : context(context) {}

  /// Reads what follows `#pragma warning`.
  void execute(Directive &directive);
  /// Carries the settings to `loc`, on entering a file or returning to one.
  void resumeAt(SourceLoc loc);

private:
  void executeSpecifier(Directive &directive, WarningPragmas &nextLine);
  void applyToNextLine(const Directive &directive, WarningPragmas pragmas);

  const SourceContext &context;
  WarningPragmas current;
  std::vector<WarningPragmas> saved;
  bool isUsed = false;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_LEX_DIRECTIVE_H
