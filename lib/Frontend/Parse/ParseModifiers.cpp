// Parses keyword modifiers, attributes, `layout(...)` and semantics.

#include "Parser.h"

#include "ShaderDialect/Frontend/Diagnostics/Parse.h"

#include "llvm/ADT/Twine.h"

using namespace shader::frontend;

uint64_t shader::frontend::getModifierMask(Keyword keyword) {
  switch (keyword) {
#define KEYWORD(name, spelling)
#define MODIFIER(name, spelling)                                               \
  case Keyword::name:                                                          \
    return maskOf(Modifier::name);
#include "ShaderDialect/Frontend/Lex/Keywords.def"
  case Keyword::InOut:
    return maskOf(Modifier::In) | maskOf(Modifier::Out);
  default:
    return 0;
  }
}

void Parser::parseModifiers(Modifiers &modifiers) {
  constexpr uint64_t visibility = maskOf(Modifier::Public) |
                                  maskOf(Modifier::Internal) |
                                  maskOf(Modifier::Private);
  while (!isFailing && isModifierAt(position)) {
    uint64_t mask = getModifierMask(getKeyword());
    if ((modifiers.mask & mask) == mask)
      diags.report(token.loc, diag::duplicateModifier, token.text);
    modifiers.mask |= mask;
    file.usesVisibility |= (mask & visibility) != 0;
    consume();
  }
}

/// Whether the cursor is at a modifier such as `__implicit_conversion(100)`.
bool Parser::atAttributeModifier() const {
  return token.is(Keyword::TargetIntrinsic) ||
         (token.is(Keyword::NotKeyword) && token.text.str().starts_with("__") &&
          peek().is(TokenKind::LParen));
}

Parser::Prefix Parser::parsePrefix() {
  Prefix prefix;
  while (true) {
    parseModifiers(prefix.modifiers);
    if (token.is(TokenKind::LBracket)) {
      parseAttributeList(prefix.modifiers);
    } else if (getModifierMask(getKeyword()) &&
               peek().is(TokenKind::LBracket)) {
      prefix.modifiers.mask |= getModifierMask(consume().text.getKeyword());
    } else if (consumeIf(Keyword::Generic)) {
      prefix.generics = parseGenericParams();
    } else if (token.is(Keyword::Layout) && peek().is(TokenKind::LParen)) {
      parseLayout(prefix.modifiers);
    } else if (atAttributeModifier()) {
      Token name = consume();
      parseAttributeArguments(
          addAttribute(prefix.modifiers, name.loc, name.text.str()));
    } else {
      return prefix;
    }
  }
}

void Parser::parseAttributeArguments(Attribute *attribute) {
  if (consumeIf(TokenKind::LParen))
    parseList(TokenKind::RParen, attribute->arguments);
}

/// Reads a qualified name, and returns the usual spelling of what it names.
StringRef Parser::parseAttributeName() {
  StringRef name = expectName().text.str();
  while (consumeIf(TokenKind::ColonColon))
    name = ast.save((name + "::" + expectName().text.str()).str());
  if (name.consume_front("vk_") || name.consume_front("gl::"))
    return ast.save(("vk::" + name).str());
  if (name == "Shader" || name == "NumThreads")
    return ast.save(name.lower());
  return name;
}

void Parser::parseAttributeList(Modifiers &modifiers) {
  consume();
  bool isDouble = consumeIf(TokenKind::LBracket);
  do {
    consumeIf(TokenKind::ColonColon);
    SourceLoc loc = token.loc;
    parseAttributeArguments(addAttribute(modifiers, loc, parseAttributeName()));
  } while (consumeIf(TokenKind::Comma) || token.is(TokenKind::Identifier));
  expect(TokenKind::RBracket);
  if (isDouble)
    expect(TokenKind::RBracket);
}

/// Translates GLSL's qualifiers to the `vk::` attributes that mean the same.
void Parser::parseLayout(Modifiers &modifiers) {
  SourceLoc loc = consume().loc;
  consume();
  Expr *binding = nullptr, *set = nullptr;
  auto addWithWord = [&](const Token &word, StringRef attribute) {
    auto *text = create<StringLiteralExpr>(word.loc);
    text->value = word.text.str();
    addAttribute(modifiers, word.loc, attribute)->arguments = {text};
  };
  do {
    Token name = expectName();
    StringRef word = name.text.str();
    Expr *value = consumeIf(TokenKind::Equal) ? parseArgument() : nullptr;
    if (value && (word == "binding" || word == "set")) {
      (word == "set" ? set : binding) = value;
    } else if (word == "row_major" || word == "column_major") {
      // GLSL calls a matrix's rows its columns.
      modifiers.add(word == "row_major" ? Modifier::ColumnMajor
                                        : Modifier::RowMajor);
    } else if (word == "std140" || word == "std430" || word == "scalar") {
      addWithWord(name, "__layout");
    } else if (word == "shaderRecordEXT" || word == "shaderRecordNV") {
      addAttribute(modifiers, name.loc, "vk::shader_record");
    } else if (value || word == "push_constant") {
      Attribute *attribute =
          addAttribute(modifiers, name.loc, ast.save(("vk::" + word).str()));
      if (value)
        attribute->arguments = {value};
    } else if (word.starts_with("r") &&
               word.find_first_of("12368") != StringRef::npos) {
      addWithWord(name, "vk::image_format");
    } else if (!isFailing) {
      diags.report(name.loc, diag::unsupportedSyntax, "layout(" + word + ")");
    }
  } while (consumeIf(TokenKind::Comma));
  expect(TokenKind::RParen);

  Expr *zero = createInteger(loc, 0, ScalarKind::Int32);
  if (binding || set)
    addAttribute(modifiers, loc, "vk::binding")->arguments = {
        binding ? binding : zero, set ? set : zero};
}

void Parser::parseSemantics(Modifiers &modifiers, StringRef &semantic) {
  while (consumeIf(TokenKind::Colon)) {
    Token name = expectName();
    if (token.is(TokenKind::LParen))
      parseAttributeArguments(
          addAttribute(modifiers, name.loc, name.text.str()));
    else
      semantic = name.text.str();
  }
}
