// Parses statements.

#include "Parser.h"

#include "ShaderDialect/Frontend/Diagnostics/Parse.h"
#include "ShaderDialect/Support/Capabilities.h"

#include "llvm/ADT/StringExtras.h"

using namespace shader::frontend;

BlockStmt *Parser::parseBlock() {
  auto *block = create<BlockStmt>(token.loc);
  if (!expect(TokenKind::LBrace))
    return block;
  NameScope scope(names);
  while (isBefore(TokenKind::RBrace)) {
    unsigned start = position;
    block->statements.push_back(parseStmt());
    recover(start);
  }
  block->endLoc = token.loc;
  expect(TokenKind::RBrace);
  return block;
}

/// Parses a statement with its label and attributes.
Stmt *Parser::parseStmt() {
  NestingScope nesting(*this);
  Modifiers modifiers;
  StringRef label;
  while (true) {
    if (token.is(TokenKind::LBracket)) {
      parseAttributeList(modifiers);
    } else if (token.is(TokenKind::Identifier) && peek().is(TokenKind::Colon) &&
               !token.is(Keyword::Default) && !token.is(Keyword::Enum) &&
               label.empty()) {
      label = consume().text.str();
      consume();
    } else {
      break;
    }
  }

  Stmt *statement = parseBareStmt();
  statement->label = label;
  if (auto *declarations = dyn_cast<DeclStmt>(statement)) {
    for (Decl *decl : declarations->decls)
      decl->modifiers.attributes.append(modifiers.attributes);
  } else {
    statement->modifiers.attributes.append(modifiers.attributes);
  }
  return statement;
}

Stmt *Parser::parseScopedStmt() {
  NameScope scope(names);
  return parseStmt();
}

Stmt *Parser::parseBareStmt() {
  if (token.is(TokenKind::LBrace))
    return parseBlock();
  if (token.is(TokenKind::Dollar) && peek().is(Keyword::For))
    return parseCompileTimeFor();
  switch (getKeyword()) {
  case Keyword::If:
    return parseIf();
  case Keyword::For:
    return parseFor();
  case Keyword::While:
    return parseWhile();
  case Keyword::Do:
    return parseDo();
  case Keyword::Switch:
    return parseSwitch();
  case Keyword::Case:
  case Keyword::Default:
    return parseCase();
  case Keyword::Break:
  case Keyword::Continue:
  case Keyword::Return:
  case Keyword::Discard:
  case Keyword::Throw:
  case Keyword::IntrinsicAsm: {
    Stmt *jump = parseJump();
    expectSemicolon();
    return jump;
  }
  case Keyword::Defer: {
    auto *defer = create<DeferStmt>(consume().loc);
    defer->body = parseScopedStmt();
    return defer;
  }
  case Keyword::TargetSwitch:
  case Keyword::StageSwitch:
    return parseTargetSwitch();
  case Keyword::Else:
  case Keyword::Catch:
    failExpected("a statement");
    [[fallthrough]];
  default:
    return parseSimpleStmt();
  }
}

/// Parses a declaration, an expression or nothing, and the `;`.
Stmt *Parser::parseSimpleStmt() {
  SourceLoc loc = token.loc;
  if (consumeIf(TokenKind::Semicolon))
    return create<BlockStmt>(loc);
  if (!isFailing && atLocalDecl()) {
    auto *statement = create<DeclStmt>(loc);
    statement->decls = parseDecl(Place::Local);
    return statement;
  }
  auto *statement = create<ExprStmt>(loc);
  statement->expr = parseExpr();
  expectSemicolon();
  return statement;
}

Expr *Parser::parseCondition() {
  expect(TokenKind::LParen);
  return parseEnclosed(TokenKind::RParen);
}

Stmt *Parser::parseIf() {
  NameScope scope(names);
  auto *statement = create<IfStmt>(consume().loc);
  expect(TokenKind::LParen);
  if (peek().is(TokenKind::Identifier) && consumeIf(Keyword::Let)) {
    statement->binding = createDecl<VarDecl>(expectName());
    statement->binding->isLet = true;
    declare(statement->binding);
    expect(TokenKind::Equal);
  }
  statement->condition = parseEnclosed(TokenKind::RParen);
  if (token.is(TokenKind::Semicolon))
    diags.report(token.loc, diag::emptyBranch);
  statement->thenBody = parseScopedStmt();
  if (consumeIf(Keyword::Else))
    statement->elseBody = parseScopedStmt();
  return statement;
}

Stmt *Parser::parseFor() {
  NameScope scope(names);
  auto *loop = create<LoopStmt>(consume().loc);
  expect(TokenKind::LParen);
  if (!consumeIf(TokenKind::Semicolon))
    loop->init = parseSimpleStmt();
  if (!consumeIf(TokenKind::Semicolon))
    loop->condition = parseEnclosed(TokenKind::Semicolon);
  if (!consumeIf(TokenKind::RParen))
    loop->step = parseEnclosed(TokenKind::RParen);
  loop->body = parseScopedStmt();
  return loop;
}

/// Parses `$for (i in Range(first, end))` as a loop that must be unrolled.
Stmt *Parser::parseCompileTimeFor() {
  NameScope scope(names);
  SourceLoc loc = consume().loc;
  consume();
  expect(TokenKind::LParen);
  auto *counter = createDecl<VarDecl>(expectName());
  declare(counter);
  if (!consumeIf(Keyword::In) || !consumeIf("Range"))
    failExpected("'in Range'");
  expect(TokenKind::LParen);
  Expr *end = parseArgument();
  counter->typeExpr = createName(loc, "int");
  counter->init = consumeIf(TokenKind::Comma)
                      ? std::exchange(end, parseArgument())
                      : createInteger(loc, 0, ScalarKind::Int32);
  expect(TokenKind::RParen);
  expect(TokenKind::RParen);

  auto *init = create<DeclStmt>(loc);
  init->decls = {counter};
  auto *loop = create<LoopStmt>(loc);
  addAttribute(loop->modifiers, loc, "ForceUnroll");
  loop->init = init;
  loop->condition = createOperator(loc, Operator::Less,
                                   {createName(loc, counter->name), end});
  loop->step = createOperator(loc, Operator::PreIncrement,
                              createName(loc, counter->name));
  loop->isCompileTime = true;
  // The body sees a constant copy of the counter.
  auto *copy = create<VarDecl>(counter->loc);
  copy->name = counter->name;
  copy->isLet = true;
  copy->init = createName(loc, counter->name);
  auto *declaration = create<DeclStmt>(loc);
  declaration->decls = {copy};
  auto *body = create<BlockStmt>(loc);
  body->statements = {declaration, parseScopedStmt()};
  loop->body = body;
  return loop;
}

Stmt *Parser::parseWhile() {
  auto *loop = create<LoopStmt>(consume().loc);
  loop->condition = parseCondition();
  loop->body = parseScopedStmt();
  return loop;
}

Stmt *Parser::parseDo() {
  SourceLoc loc = consume().loc;
  Stmt *body = parseScopedStmt();
  if (token.is(Keyword::Catch)) {
    for (NestingScope nesting(*this); token.is(Keyword::Catch);
         nesting.deepen())
      body = parseCatch(body);
    return body;
  }
  auto *loop = create<LoopStmt>(loc);
  loop->body = body;
  loop->testsLast = true;
  if (!consumeIf(Keyword::While))
    failExpected("'while' or 'catch'");
  loop->condition = parseCondition();
  expectSemicolon();
  return loop;
}

Stmt *Parser::parseCatch(Stmt *body) {
  NameScope scope(names);
  auto *statement = create<CatchStmt>(consume().loc);
  statement->body = body;
  if (consumeIf(TokenKind::LParen)) {
    statement->error = create<VarDecl>(token.loc);
    statement->error->isLet = true;
    parseNameAndType(statement->error);
    declare(statement->error);
    expect(TokenKind::RParen);
  }
  statement->handler = parseStmt();
  return statement;
}

Stmt *Parser::parseSwitch() {
  auto *statement = create<SwitchStmt>(consume().loc);
  statement->selector = parseCondition();
  statement->body = parseBlock();
  return statement;
}

Stmt *Parser::parseCase() {
  Token keyword = consume();
  auto *label = create<CaseStmt>(keyword.loc);
  if (keyword.is(Keyword::Case))
    label->valueExpr = parseExpr();
  expect(TokenKind::Colon);
  return label;
}

/// Parses a statement that leaves its block, without the `;`.
Stmt *Parser::parseJump() {
  Token keyword = consume();
  switch (keyword.text.getKeyword()) {
  case Keyword::Break: {
    auto *statement = create<BreakStmt>(keyword.loc);
    if (token.is(TokenKind::Identifier) && peek().is(TokenKind::Semicolon))
      statement->targetLabel = consume().text.str();
    return statement;
  }
  case Keyword::Continue:
    return create<ContinueStmt>(keyword.loc);
  case Keyword::Discard:
    return create<DiscardStmt>(keyword.loc);
  case Keyword::Throw: {
    auto *statement = create<ThrowStmt>(keyword.loc);
    statement->value = parseExpr();
    return statement;
  }
  case Keyword::IntrinsicAsm: {
    auto *statement = create<IntrinsicAsmStmt>(keyword.loc);
    statement->text = parseStringValue();
    return statement;
  }
  default:
    auto *statement = create<ReturnStmt>(keyword.loc);
    if (!token.is(TokenKind::Semicolon))
      statement->value = parseExpr();
    return statement;
  }
}

/// Whether Slang has a target, or a family of versions or extensions, so named.
static bool isTargetName(StringRef name) {
  static constexpr llvm::StringLiteral targets[] = {
      "c",    "cpp",   "cuda",    "default", "glsl", "hlsl",
      "llvm", "metal", "slangvm", "spirv",   "wgsl"};
  static constexpr llvm::StringLiteral families[] = {
      "GLSL_", "GL_",        "SPV_",     "cooperative_", "cuda_sm_",
      "dxil_", "glsl_spirv", "hlsl_",    "metallib_",    "optix",
      "sm_",   "spirv_",     "subgroup_"};
  if (llvm::is_contained(targets, name))
    return true;
  // SPIR-V's capabilities are named like `spvImageQuery`.
  if (name.consume_front("spv"))
    return !name.empty() && llvm::isUpper(name.front());
  name.consume_front("_");
  return llvm::any_of(
      families, [&](StringRef family) { return name.starts_with(family); });
}

static bool isStageName(StringRef name) {
  std::optional<shader::Capability> named = shader::Capability::lookup(name);
  return name == "default" ||
         (named && named->stages != shader::Capability().stages);
}

Stmt *Parser::parseTargetSwitch() {
  auto *statement = create<TargetSwitchStmt>(token.loc);
  bool isByStage = statement->isByStage = consume().is(Keyword::StageSwitch);
  auto atLabel = [&] {
    return token.is(Keyword::Case) || token.is(Keyword::Default);
  };
  expect(TokenKind::LBrace);
  while (isBefore(TokenKind::RBrace)) {
    if (!atLabel())
      failExpected("'case' or 'default'");
    TargetSwitchStmt::Case &branch = statement->cases.emplace_back();
    while (atLabel()) {
      consumeIf(Keyword::Case);
      Token name = expectName();
      if (name.text &&
          !(isByStage ? isStageName : isTargetName)(name.text.str()))
        diags.report(name.loc,
                     isByStage ? diag::unknownStageCase : diag::unknownTarget,
                     name.text);
      branch.targets.push_back(name.text.str());
      expect(TokenKind::Colon);
    }
    NameScope scope(names);
    branch.body = create<BlockStmt>(token.loc);
    SmallVectorImpl<Stmt *> &statements = branch.body->statements;
    while (isBefore(TokenKind::RBrace) && !atLabel())
      statements.push_back(parseStmt());
    auto *last =
        statements.empty() ? nullptr : dyn_cast<BreakStmt>(statements.back());
    if (last && last->targetLabel.empty())
      statements.pop_back();
  }
  expect(TokenKind::RBrace);
  return statement;
}
