// Dispatches on the kind of declaration, and parses the one-line kinds.

#include "Parser.h"

#include "ShaderDialect/Frontend/Diagnostics/Parse.h"

#include "llvm/ADT/SmallString.h"

using namespace shader::frontend;

/// Parses a block of declarations that has no name, if the cursor is at one.
bool Parser::parseSpecialBlock(ContainerDecl *container) {
  if (!peek().is(TokenKind::LBrace))
    return false;
  if (consumeIf(Keyword::IgnoredBlock)) {
    consumeGroup();
    return true;
  }
  NestingScope nesting(*this);
  if (token.is(Keyword::FileDecl)) {

    auto *block = create<NamespaceDecl>(consume().loc);
    container->addMember(block);
    parseBracedMembers(block);
    return true;
  }
  if (!consumeIf(Keyword::TransparentBlock))
    return false;
  consume();
  parseMembers(container, TokenKind::RBrace);
  expect(TokenKind::RBrace);
  return true;
}

void Parser::parseMembers(ContainerDecl *container, TokenKind closer) {
  bool isFile = isa<ModuleDecl>(container);
  while (isBefore(closer)) {
    if (parseSpecialBlock(container))
      continue;
    unsigned start = position;
    if (isa<InterfaceDecl>(container) && consumeIf("__constraint")) {
      // It is a `where` clause of the interface.
      if (!container->generics)
        container->generics = ast.create<Generics>();
      parseConstraint(container, container->generics->constraints);
      expectSemicolon();
      recover(start);
      continue;
    }
    for (Decl *decl : parseDecl(isFile ? Place::File : Place::Member)) {
      container->addMember(decl);
      if (isFailing)
        diags.markLost(decl->name);
      if (isFile)
        file.memberTokens.emplace_back(start, position);
    }
    // What was taken for a type may be the name, after a forgotten keyword.
    if (isFailing)
      diags.markLost(tokens[start].text.str());
    recover(start);
  }
}

Parser::DeclList Parser::parseDecl(Place place) {
  NestingScope nesting(*this);
  SourceLoc firstToken = token.loc;
  DeclList decls;
  {
    // Holds the declaration's generic parameters.
    NameScope scope(names);
    Prefix prefix = parsePrefix();
    if (consumeIf(TokenKind::Semicolon))
      return {};
    if (atKeywordDecl())
      decls = parseKeywordDecl(place, prefix);
    else if (token.is(Keyword::Init))
      decls = {parseConstructor(prefix)};
    else if (token.is(Keyword::Subscript))
      decls = {parseSubscript(consume(), prefix, nullptr)};
    else if (token.is(Keyword::StaticAssert))
      decls = {parseStaticAssert()};
    else if (token.is(TokenKind::Identifier) || token.is(TokenKind::ColonColon))
      decls =
          parseDeclarators(place, prefix, parseDeclaredType(prefix.modifiers));
    else
      failExpected("a declaration");
  }
  for (Decl *decl : decls) {
    if (decl->generics &&
        isa<VarDecl, NamespaceDecl, PropertyDecl, AssociatedTypeDecl>(decl)) {
      diags.report(decl->loc, diag::cannotBeGeneric);
      for (Decl *param : std::exchange(decl->generics, nullptr)->params)
        diags.markLost(param->name);
    }
    decl->firstToken = firstToken;
    decl->lastToken = tokens[position - 1].loc;
    declare(decl);
  }
  return decls;
}

static bool isAllowedInFunction(Keyword keyword) {
  return llvm::is_contained({Keyword::Struct, Keyword::Class, Keyword::Enum,
                             Keyword::Typedef, Keyword::TypeAlias, Keyword::Var,
                             Keyword::Let, Keyword::Using},
                            keyword);
}

Parser::DeclList Parser::parseKeywordDecl(Place place, Prefix &prefix) {
  if (place == Place::Local && !isAllowedInFunction(getKeyword())) {
    fail(token.is(Keyword::Func) ? diag::nestedFunction : diag::notInFunction,
         token.text);
    return {};
  }
  switch (getKeyword()) {
  case Keyword::Struct:
  case Keyword::Class:
  case Keyword::Enum:
    return parseStructOrEnumDecl(place, prefix);
  case Keyword::Interface:
    return {parseInterface(prefix)};
  case Keyword::Extension:
    return {parseExtension(prefix)};
  case Keyword::Namespace:
    consume();
    return {parseNamespace(prefix)};
  case Keyword::CBuffer:
    return parseConstantBuffer(prefix);
  case Keyword::Typedef:
    return parseTypedef(prefix);
  case Keyword::TypeAlias:
    return {parseTypeAlias(prefix)};
  case Keyword::AssociatedType:
    return {parseAssociatedType(prefix)};
  case Keyword::TypeParam:
    return {parseTypeParam(prefix)};
  case Keyword::Func:
    consume();
    return {parseFunction(prefix, nullptr)};
  case Keyword::FuncExtension:
    return {parseFuncExtension(prefix)};
  case Keyword::Var:
  case Keyword::Let:
    return parseInferredVariables(prefix);
  case Keyword::Property:
    return {parseProperty(prefix)};
  case Keyword::Using:
    return {parseUsing()};
  default:
    return parseFileDirective(place, prefix);
  }
}

/// Parses `a.b` as "a/b", or takes a string literally: a backslash in it
/// separates folders.
FileReference Parser::parseFileReference() {
  SourceLoc loc = token.loc;
  if (token.is(TokenKind::String))
    return {consume().text.str().drop_front().drop_back(), loc};
  llvm::SmallString<32> path = expectName().text.str();
  while (consumeIf(TokenKind::Dot))
    path.append({"/", expectName().text.str()});
  return {ast.save(path.str()), loc};
}

/// Parses `import`, `__include`, `module` or `implementing`.
Parser::DeclList Parser::parseFileDirective(Place place, const Prefix &prefix) {
  if (place != Place::File) {
    fail(diag::notAtFileScope, token.text);
    return {};
  }
  Token keyword = consume();
  bool isUnnamed =
      keyword.is(Keyword::Module) && token.is(TokenKind::Semicolon);
  FileReference reference =
      isUnnamed ? FileReference{{}, keyword.loc} : parseFileReference();
  expectSemicolon();
  if (isFailing)
    return {};
  if (keyword.is(Keyword::Import)) {
    auto *decl = createDecl<ImportDecl>({.loc = reference.loc}, prefix);
    decl->path = reference.path;
    file.imports.push_back(decl);
    return {decl};
  }
  if (keyword.is(Keyword::Module))
    llvm::append_range(file.attributes, prefix.modifiers.attributes);
  if (keyword.is(Keyword::Include))
    file.includes.push_back(reference);
  else
    (keyword.is(Keyword::Module) ? file.module : file.implementing) = reference;
  return {};
}

Parser::DeclList Parser::parseTypedef(const Prefix &prefix) {
  consume();
  DeclList decls;
  Expr *first = nullptr;
  if (token.is(Keyword::Struct) || token.is(Keyword::Enum)) {
    decls.push_back(parseStructOrEnum(prefix));
    first = referTo(decls.back());
  } else {
    first = parseType();
  }
  for (Expr *type = first; type; type = parseNextDeclaratorType(first)) {
    auto *alias = createDecl<TypeAliasDecl>(expectVariableName(), prefix);
    parseOptionalGenerics(alias);
    alias->typeExpr = parseArraySuffixes(type);
    // C's `typedef struct S { ... } S;` declares one name.
    if (decls.empty() || !isa<AggregateDecl>(decls.front()) ||
        decls.front()->name != alias->name)
      decls.push_back(alias);
  }
  // slangc lets the line's end do for the `;`.
  if (!token.startsLine || token.is(TokenKind::Semicolon))
    expectSemicolon();
  return decls;
}

Decl *Parser::parseTypeAlias(const Prefix &prefix) {
  consume();
  auto *alias = createDecl<TypeAliasDecl>(expectName(), prefix);
  parseOptionalGenerics(alias);
  parseWhereClauses(alias);
  expect(TokenKind::Equal);
  alias->typeExpr = parseType();
  parseWhereClauses(alias);
  expectSemicolon();
  return alias;
}

Decl *Parser::parseAssociatedType(const Prefix &prefix) {
  consume();
  auto *decl = createDecl<AssociatedTypeDecl>(expectName(), prefix);
  parseBounds(decl, decl, decl->constraints);
  while (consumeIf(Keyword::Where))
    parseConstraint(decl, decl->constraints);
  expectSemicolon();
  return decl;
}

Decl *Parser::parseUsing() {
  auto *decl = create<UsingDecl>(consume().loc);
  consumeIf(Keyword::Namespace);
  decl->targetExpr = parseType();
  expectSemicolon();
  return decl;
}

Decl *Parser::parseStaticAssert() {
  auto *decl = create<StaticAssertDecl>(token.loc);
  decl->call = parseExpr();
  expectSemicolon();
  return decl;
}
