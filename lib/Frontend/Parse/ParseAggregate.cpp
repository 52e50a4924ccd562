// Parses the declarations that have members.

#include "Parser.h"
#include "ShaderDialect/Frontend/Diagnostics/Parse.h"

using namespace shader::frontend;

Expr *Parser::referTo(Decl *decl) {
  auto *type = create<TypeExpr>(decl->loc);
  type->decl = decl;
  return type;
}

void Parser::parseBracedMembers(ContainerDecl *container) {
  if (!expect(TokenKind::LBrace))
    return;
  NameScope scope(names);
  parseMembers(container, TokenKind::RBrace);
  expect(TokenKind::RBrace);
}

void Parser::parseAggregateHeader(AggregateDecl *decl) {
  parseOptionalGenerics(decl);
  parseBounds(decl, nullptr, decl->bases);
  parseWhereClauses(decl);
}

void Parser::parseEnumCases(EnumDecl *decl) {
  expect(TokenKind::LBrace);
  while (isBefore(TokenKind::RBrace)) {
    SourceLoc firstToken = token.loc;
    Prefix prefix = parsePrefix();
    auto *enumCase = createDecl<EnumCaseDecl>(expectName(), prefix);
    if (consumeIf(TokenKind::Equal))
      enumCase->init = parseArgument();
    enumCase->firstToken = firstToken;
    enumCase->lastToken = tokens[position - 1].loc;
    decl->addMember(enumCase);
    declare(enumCase);
    if (!consumeIf(TokenKind::Comma))
      break;
  }
  expect(TokenKind::RBrace);
}

AggregateDecl *Parser::parseStructOrEnum(const Prefix &prefix) {
  Token keyword = consume();
  bool isEnumClass = keyword.is(Keyword::Enum) && consumeIf(Keyword::Class);
  Prefix extended = prefix;
  if (token.is(TokenKind::LBracket) && tokens.getLanguageVersion() >= 2026)
    diags.report(token.loc, diag::attributeAfterKeyword, keyword.text);
  while (token.is(TokenKind::LBracket))
    parseAttributeList(extended.modifiers);
  // Only a plain enum is of use without a name.
  Token name = token.is(TokenKind::Identifier) || isEnumClass
                   ? expectName()
                   : Token{.loc = keyword.loc};

  if (keyword.is(Keyword::Enum)) {
    auto *decl = createDecl<EnumDecl>(name, extended);
    decl->isClass = isEnumClass;
    if (tokens.hasUnscopedEnums() && !isEnumClass &&
        !decl->findAttribute("UnscopedEnum"))
      addAttribute(decl->modifiers, keyword.loc, "UnscopedEnum");
    parseAggregateHeader(decl);
    parseEnumCases(decl);
    return decl;
  }
  auto *decl = createDecl<StructDecl>(name, extended);
  parseAggregateHeader(decl);
  if (consumeIf(TokenKind::Equal))
    decl->aliasExpr = parseType();
  decl->hasBody = !decl->aliasExpr && !token.is(TokenKind::Semicolon);
  if (decl->hasBody)
    parseBracedMembers(decl);
  return decl;
}

/// The `;` after the body is optional, so only a name on the same line as the
/// `}`, or one that clearly starts no declaration, names a variable.
Parser::DeclList Parser::parseStructOrEnumDecl(Place place, Prefix &prefix) {
  AggregateDecl *type = parseStructOrEnum(prefix);
  DeclList decls = {type};
  bool endsDeclarator =
      llvm::is_contained({TokenKind::Semicolon, TokenKind::Comma}, peek().kind);
  bool continuesDeclarator = llvm::is_contained(
      {TokenKind::Equal, TokenKind::LBracket, TokenKind::Colon}, peek().kind);
  bool isStatement = place == Place::Local && token.startsLine;
  // A variable of a generic type would lack its arguments.
  if (!token.is(TokenKind::Identifier) || type->isGeneric() ||
      !((endsDeclarator && !isStatement) ||
        (continuesDeclarator && !token.startsLine))) {
    consumeIf(TokenKind::Semicolon);
    return decls;
  }
  // The modifiers belong to the variable, and visibility to both.
  type->modifiers.mask &= maskOf(Modifier::Public) |
                          maskOf(Modifier::Internal) |
                          maskOf(Modifier::Private);
  decls.append(parseDeclarators(place, prefix, referTo(type)));
  return decls;
}

/// `type_param T : I;` is the older spelling of `extern struct T : I;`.
Decl *Parser::parseTypeParam(const Prefix &prefix) {
  consume();
  auto *decl = createDecl<StructDecl>(expectName(), prefix);
  decl->modifiers.add(Modifier::Extern);
  decl->hasBody = false;
  parseBounds(decl, nullptr, decl->bases);
  expectSemicolon();
  return decl;
}

Decl *Parser::parseInterface(const Prefix &prefix) {
  consume();
  auto *decl = createDecl<InterfaceDecl>(expectName(), prefix);
  parseAggregateHeader(decl);
  parseBracedMembers(decl);
  return decl;
}

Decl *Parser::parseExtension(const Prefix &prefix) {
  auto *decl = createDecl<ExtensionDecl>({.loc = consume().loc}, prefix);
  parseOptionalGenerics(decl);
  decl->targetExpr = parseType();
  parseBounds(decl, nullptr, decl->bases);
  parseWhereClauses(decl);
  parseBracedMembers(decl);
  return decl;
}

Decl *Parser::parseNamespace(const Prefix &prefix) {
  NestingScope nesting(*this);
  auto *decl = createDecl<NamespaceDecl>(expectName(), prefix);
  if (consumeIf(TokenKind::Dot) || consumeIf(TokenKind::ColonColon))
    decl->addMember(parseNamespace({prefix.modifiers}));
  else
    parseBracedMembers(decl);
  return decl;
}

Parser::DeclList Parser::parseConstantBuffer(const Prefix &prefix) {
  Token keyword = consume();
  SourceLoc loc = keyword.loc;
  auto *variable = createDecl<VarDecl>(expectName(), prefix);
  variable->modifiers.add(Modifier::Transparent);
  parseSemantics(variable->modifiers, variable->semantic);
  auto *contents = create<StructDecl>(loc);
  contents->modifiers.mask = prefix.modifiers.mask & maskOf(Modifier::Public);
  parseBracedMembers(contents);

  auto *type = create<GenericAppExpr>(loc);
  type->base =
      createName(loc, keyword.text.str() == "tbuffer" ? "TextureBuffer"
                                                      : "ConstantBuffer");
  type->args = {referTo(contents)};
  variable->typeExpr = type;
  return {contents, variable};
}
