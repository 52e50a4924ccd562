// Reads the tokens of a directive, and the syntax of `#define`.

#include "Directive.h"

#include "ShaderDialect/Frontend/Diagnostics/Preprocessor.h"

using namespace shader::frontend;
using llvm::ArrayRef;

Token Directive::consume() {
  Token token = peek();
  position += !atEnd();
  return token;
}

bool Directive::consumeIf(TokenKind kind) {
  bool matches = peek().is(kind);
  position += matches;
  return matches;
}

std::optional<Token> Directive::expect(TokenKind kind) {
  if (peek().is(kind))
    return consume();
  reportExpected(describe(kind));
  return std::nullopt;
}

void Directive::reportExpected(llvm::StringRef what) {
  if (!std::exchange(hasError, true))
    diags.report(peek().loc, diag::expectedInDirective, what, name.text);
}

void Directive::expectEnd() {
  if (!atEnd() && !hasError)
    diags.report(peek().loc, diag::extraTokens, name.text);
}

ArrayRef<Token> Directive::takeRest() {
  return ArrayRef(tokens).drop_front(std::exchange(position, tokens.size()));
}

std::string Directive::spellRest() {
  std::string text;
  for (const Token &token : takeRest()) {
    if (token.followsSpace && !text.empty())
      text += ' ';
    text += token.getSpelling();
  }
  return text;
}

void Directive::expand(MacroTable &macros) {
  tokens = expandAll(takeRest(), macros);
  position = 0;
  hasError |= macros.isAborted;
}

static bool readParameters(Directive &directive, Macro &macro,
                           IdentifierTable &identifiers) {
  if (directive.consumeIf(TokenKind::RParen))
    return true;
  do {
    std::optional<Token> name = directive.peek();
    if (name->is(TokenKind::Ellipsis))
      name->text = identifiers.get("__VA_ARGS__");
    else
      name = directive.expect(TokenKind::Identifier);
    if (!name)
      return false;
    if (macro.findParameter(*name))
      directive.diags.report(name->loc, diag::duplicateMacroParameter,
                             name->text);
    macro.parameters.push_back(name->text);
    macro.isVariadic = directive.consumeIf(TokenKind::Ellipsis);
  } while (!macro.isVariadic && directive.consumeIf(TokenKind::Comma));
  return directive.expect(TokenKind::RParen).has_value();
}

static bool validateBody(const Macro &macro, DiagnosticEngine &diags) {
  for (auto [index, token] : llvm::enumerate(macro.body)) {
    bool isLast = index + 1 == macro.body.size();
    if (token.is(TokenKind::HashHash) && (index == 0 || isLast)) {
      diags.report(token.loc, diag::pasteAtEdge);
      return false;
    }
    if (token.is(TokenKind::Hash) && macro.kind == Macro::Kind::Function &&
        (isLast || !macro.findParameter(macro.body[index + 1]))) {
      diags.report(token.loc, diag::stringizeWithoutParameter);
      return false;
    }
  }
  return true;
}

static bool isSameDefinition(const Macro &lhs, const Macro &rhs) {
  return lhs.kind == rhs.kind && lhs.parameters == rhs.parameters &&
         llvm::equal(lhs.body, rhs.body, [](const Token &a, const Token &b) {
           return a.kind == b.kind && a.text == b.text;
         });
}

void shader::frontend::defineMacro(Directive &directive, MacroTable &macros) {
  std::optional<Token> name = directive.expect(TokenKind::Identifier);
  if (!name)
    return;
  Macro macro;
  macro.loc = name->loc;
  if (!directive.peek().followsSpace &&
      directive.consumeIf(TokenKind::LParen)) {
    macro.kind = Macro::Kind::Function;
    if (!readParameters(directive, macro, macros.context.identifiers))
      return;
  }
  macro.body = directive.takeRest();
  if (!validateBody(macro, directive.diags))
    return;

  const Macro *previous = macros.lookup(name->text);
  if (previous && !isSameDefinition(*previous, macro)) {
    directive.diags.report(name->loc, diag::macroRedefined, name->text);
    if (previous->loc)
      directive.diags.report(previous->loc, diag::previousMacro);
  }
  macros.define(name->text, std::move(macro));
}
