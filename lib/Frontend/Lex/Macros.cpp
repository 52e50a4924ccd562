// Expands macros: arguments, `#`, `##`, rescanning and the limits on all that.

#include "Macros.h"

#include "ShaderDialect/Frontend/Basic/SourceManager.h"
#include "ShaderDialect/Frontend/Diagnostics/Preprocessor.h"
#include "ShaderDialect/Frontend/FrontendOptions.h"
#include "ShaderDialect/Frontend/Lex/Lexer.h"
#include "ShaderDialect/Frontend/Observer.h"
#include "ShaderDialect/Support/Limits.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace shader::frontend;
using llvm::ArrayRef;
using llvm::StringRef;

std::optional<unsigned> Macro::findParameter(const Token &token) const {
  const Identifier *found = llvm::find(parameters, token.text);
  if (found == parameters.end())
    return std::nullopt;
  return found - parameters.begin();
}

MacroTable::MacroTable(const SourceContext &context) : context(context) {
  if (!context.initialMacros)
    context.initialMacros.reset(new MacroTable(context, Initial()));
  macros = context.initialMacros->macros;
}

MacroTable::MacroTable(const SourceContext &context, Initial)
    : context(context) {
  define(context.identifiers.get("__LINE__"), {Macro::Kind::Line});
  define(context.identifiers.get("__FILE__"), {Macro::Kind::File});
  predefine("__SLANG__", "1");
  predefine("__SLANG_COMPILER__", "1");
  predefine("__HLSL__", "0");
  predefine("__HLSL_VERSION", "2018");
  for (const MacroDefinition &definition : context.options.defines)
    predefine(definition.name, definition.value);
}

void MacroTable::predefine(StringRef name, StringRef value) {
  const SourceFile &file = context.sources.addText("<command line>", value);
  Macro macro;
  macro.loc = file.start;
  Lexer(value, file.start, context.identifiers).lexAll(macro.body);
  define(context.identifiers.get(name), std::move(macro));
}

Macro *MacroTable::use(const Token &name) const {
  Macro *macro = lookup(name.text);
  if (macro && context.observer)
    context.observer->foundMacro(name.loc, name.text.str(), macro->loc);
  return macro;
}

void MacroTable::define(Identifier name, Macro macro) {
  if (context.observer)
    context.observer->foundMacro(macro.loc, name.str(), macro.loc);
  macros[name] = &storage.emplace_back(std::move(macro));
}

MacroExpander::~MacroExpander() {
  while (!expansions.empty())
    popExpansion();
}

void MacroExpander::popExpansion() {
  expansions.pop_back_val().macro->isExpanding = false;
  --table.depth;
}

/// Accounts for `cost` tokens or characters. Returns false past a limit.
bool MacroExpander::charge(SourceLoc loc, size_t cost) {
  if (table.isAborted)
    return false;
  table.cost += cost;
  if (table.depth > limits::macroDepth)
    table.context.diags.report(loc, diag::macroTooDeep, limits::macroDepth);
  else if (table.cost > limits::macroTokens)
    table.context.diags.report(loc, diag::macroTooLarge, limits::macroTokens);
  else
    return true;
  table.isAborted = true;
  return false;
}

Token MacroExpander::nextUnexpanded() {
  if (table.isAborted)
    return {};
  if (lookahead)
    return *std::exchange(lookahead, std::nullopt);
  for (; !expansions.empty(); popExpansion()) {
    Expansion &top = expansions.back();
    if (top.position == top.tokens.size())
      continue;
    Token token = top.tokens[top.position++];
    if (const Macro *macro = token.text ? table.lookup(token.text) : nullptr)
      token.noExpand |= macro->isExpanding;
    return token;
  }
  return source();
}

/// Reads up to the `)` of a call whose `(` has been read.
bool MacroExpander::readArguments(const Token &name, const Macro &macro,
                                  std::vector<Tokens> &arguments) {
  // The name may itself be an argument, written far from the call.
  SourceLoc lastLoc;
  size_t expected = macro.parameters.size();
  arguments.emplace_back();
  for (unsigned depth = 0;;) {
    Token token = nextUnexpanded();
    if (!charge(name.loc, 1))
      return false;
    if (token.is(TokenKind::EndOfFile)) {
      table.context.diags.report(name.loc, diag::unterminatedMacroCall,
                                 name.text);
      table.isAborted = true;
      return false;
    }
    lastLoc = token.loc;
    if (token.is(TokenKind::RParen) && depth-- == 0)
      break;
    depth += token.is(TokenKind::LParen);
    bool takesRest = macro.isVariadic && arguments.size() == expected;
    if (token.is(TokenKind::Comma) && depth == 0 && !takesRest)
      arguments.emplace_back();
    else
      arguments.back().push_back(token);
  }
  if (expected == 0 && arguments.size() == 1 && arguments.back().empty())
    arguments.clear();
  if (macro.isVariadic && arguments.size() + 1 == expected)
    arguments.emplace_back();
  if (arguments.size() == expected)
    return true;
  table.context.diags.report(lastLoc, diag::macroArgumentCount, name.text,
                             expected - macro.isVariadic, arguments.size());
  table.isAborted = true;
  return false;
}

static Token makeString(StringRef text, SourceLoc loc,
                        IdentifierTable &identifiers) {
  std::string quoted = "\"";
  for (char c : text) {
    if (c == '"' || c == '\\')
      quoted += '\\';
    quoted += c;
  }
  return {.kind = TokenKind::String,
          .loc = loc,
          .text = identifiers.get(quoted + '"')};
}

Token MacroExpander::stringize(ArrayRef<Token> tokens, SourceLoc loc) {
  std::string text;
  for (const Token &token : tokens) {
    if (!charge(loc, token.getSpelling().size()))
      break;
    if (token.followsSpace && !text.empty())
      text += ' ';
    text += token.getSpelling();
  }
  return makeString(text, loc, table.context.identifiers);
}

/// Joins `right` to the last token of `result`.
void MacroExpander::paste(Tokens &result, const Token &right) {
  Token left = result.back();
  std::string text = (left.getSpelling() + right.getSpelling()).str();
  if (!charge(left.loc, text.size()))
    return;
  Tokens parts;
  Lexer(text, left.loc, table.context.identifiers).lexAll(parts);
  if (parts.size() != 1)
    table.context.diags.report(left.loc, diag::invalidPaste, text);
  result.pop_back();
  for (Token &part : parts) {
    part.loc = left.loc;
    part.followsSpace = std::exchange(left.followsSpace, false);
    result.push_back(part);
  }
}

MacroExpander::Tokens MacroExpander::substitute(const Macro &macro,
                                                ArrayRef<Tokens> arguments) {
  Tokens result;
  std::vector<std::optional<Tokens>> expanded(arguments.size());
  // Where the left operand of a `##` starts; an empty argument leaves none.
  size_t operandStart = 0;
  for (ArrayRef<Token> body = macro.body; !body.empty();) {
    bool pastesLeft = body.front().is(TokenKind::HashHash) && body.size() > 1;
    if (pastesLeft)
      body = body.drop_front();
    else
      operandStart = result.size();

    Token token = body.consume_front();
    bool followsSpace = token.followsSpace;
    ArrayRef<Token> operand = token;
    if (token.is(TokenKind::Hash) && macro.kind == Macro::Kind::Function) {
      token = stringize(arguments[*macro.findParameter(body.consume_front())],
                        token.loc);
    } else if (std::optional<unsigned> index = macro.findParameter(token)) {
      operand = arguments[*index];
      if (!pastesLeft &&
          (body.empty() || !body.front().is(TokenKind::HashHash))) {
        if (!expanded[*index])
          expanded[*index] = expandAll(operand, table);
        operand = *expanded[*index];
      }
    }

    if (!charge(token.loc, operand.size() + 1))
      break;
    if (pastesLeft && !operand.empty() && result.size() > operandStart) {
      paste(result, operand.front());
      llvm::append_range(result, operand.drop_front());
    } else if (!operand.empty()) {
      llvm::append_range(result, operand);
      result[result.size() - operand.size()].followsSpace = followsSpace;
    }
  }
  return result;
}

MacroExpander::Tokens MacroExpander::instantiate(const Token &name,
                                                 const Macro &macro) {
  IdentifierTable &identifiers = table.context.identifiers;
  if (macro.kind == Macro::Kind::Line || macro.kind == Macro::Kind::File) {
    PresumedLoc position =
        table.context.sources.getPresumedLoc(table.currentLoc);
    if (macro.kind == Macro::Kind::File)
      return {makeString(position.path, name.loc, identifiers)};
    return {{.kind = TokenKind::Number,
             .loc = name.loc,
             .text = identifiers.get(std::to_string(position.line))}};
  }
  std::vector<Tokens> arguments;
  if (macro.kind == Macro::Kind::Function &&
      !readArguments(name, macro, arguments))
    return {};
  llvm::SaveAndRestore nested(table.depth, table.depth + 1);
  return charge(name.loc, 1) ? substitute(macro, arguments) : Tokens();
}

Token MacroExpander::next() {
  while (true) {
    Token token = nextUnexpanded();
    if (!token.is(TokenKind::Identifier) || token.noExpand)
      return token;
    Macro *macro = table.use(token);
    if (!macro || macro->isExpanding)
      return token;
    if (macro->kind == Macro::Kind::Function) {
      Token following = nextUnexpanded();
      if (!following.is(TokenKind::LParen)) {
        lookahead = following;
        return token;
      }
    }
    Tokens tokens = instantiate(token, *macro);
    if (!tokens.empty())
      tokens.front().followsSpace = token.followsSpace;
    macro->isExpanding = true;
    ++table.depth;
    expansions.push_back({macro, std::move(tokens)});
  }
}

std::vector<Token> shader::frontend::expandAll(ArrayRef<Token> tokens,
                                               MacroTable &table) {
  auto source = [&] {
    return tokens.empty() ? Token() : tokens.consume_front();
  };
  MacroExpander expander(table, source);
  std::vector<Token> result;
  for (Token token = expander.next(); !token.is(TokenKind::EndOfFile);
       token = expander.next())
    result.push_back(token);
  return result;
}
