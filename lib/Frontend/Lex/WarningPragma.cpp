// Executes `#pragma warning(push)`, `(pop)` and `(SPECIFIER : CODES; ...)`.

#include "Directive.h"

#include "ShaderDialect/Frontend/Basic/SourceManager.h"
#include "ShaderDialect/Frontend/Diagnostics/Preprocessor.h"
#include "ShaderDialect/Frontend/Lex/Literals.h"

#include "llvm/ADT/StringSwitch.h"

using namespace shader::frontend;

void WarningPragmaStack::resumeAt(SourceLoc loc) {
  if (isUsed)
    context.diags.setWarningPragmas(loc, current);
}

void WarningPragmaStack::executeSpecifier(Directive &directive,
                                          WarningPragmas &nextLine) {
  std::optional<Token> specifier = directive.expect(TokenKind::Identifier);
  if (!specifier)
    return;
  llvm::StringRef word = specifier->text.str();
  if (word == "push") {
    saved.push_back(current);
    return;
  }
  if (word == "pop") {
    if (saved.empty()) {
      context.diags.report(specifier->loc, diag::popWithoutPush);
      return;
    }
    current = std::move(saved.back());
    saved.pop_back();
    return;
  }

  auto action = llvm::StringSwitch<std::optional<WarningAction>>(word)
                    .Case("default", WarningAction::Default)
                    .Cases({"disable", "suppress"}, WarningAction::Disable)
                    .Case("once", WarningAction::Once)
                    .Case("error", WarningAction::Error)
                    .Default(std::nullopt);
  if (!action)
    context.diags.report(specifier->loc, diag::unknownWarningSpecifier, word);
  directive.expect(TokenKind::Colon);
  WarningPragmas &pragmas = word == "suppress" ? nextLine : current;
  while (directive.peek().is(TokenKind::Number)) {
    uint64_t code = readNumber(directive.consume(), context.diags).integer;
    if (action)
      pragmas[code] = *action;
    directive.consumeIf(TokenKind::Comma);
  }
}

void WarningPragmaStack::applyToNextLine(const Directive &directive,
                                         WarningPragmas pragmas) {
  const SourceFile &file = context.sources.getFile(directive.end);
  size_t thisLineEnd = file.text.find_first_of(
      "\r\n", directive.end.getOffset() - file.start.getOffset());
  if (thisLineEnd == llvm::StringRef::npos)
    return;
  bool isCRLF = file.text.substr(thisLineEnd).starts_with("\r\n");
  size_t nextLineEnd =
      file.text.find_first_of("\r\n", thisLineEnd + (isCRLF ? 2 : 1));
  pragmas.insert(current.begin(), current.end());
  context.diags.setWarningPragmas(directive.end, std::move(pragmas));
  resumeAt(file.start + std::min(nextLineEnd, file.text.size()));
}

void WarningPragmaStack::execute(Directive &directive) {
  if (!directive.expect(TokenKind::LParen))
    return;
  isUsed = true;
  WarningPragmas nextLine;
  do
    executeSpecifier(directive, nextLine);
  while (directive.consumeIf(TokenKind::Semicolon));
  directive.expect(TokenKind::RParen);
  directive.expectEnd();
  resumeAt(directive.end);
  if (!nextLine.empty())
    applyToNextLine(directive, std::move(nextLine));
}
