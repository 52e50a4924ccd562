// The parser's entry points, and its record of what names mean.

#include "Parser.h"

using namespace shader::frontend;

NameClass shader::frontend::getNameClass(const Decl *decl) {
  if (decl->generics)
    return NameClass::Generic;
  if (const auto *param = dyn_cast<GenericParamDecl>(decl))
    return param->isValue ? NameClass::Value : NameClass::Type;
  if (isa<AggregateDecl, TypeAliasDecl, AssociatedTypeDecl>(decl))
    return NameClass::Type;
  // Another overload of a function may be generic.
  return isa<VarDeclBase, EnumCaseDecl>(decl) ? NameClass::Value
                                              : NameClass::Unknown;
}

void Parser::initialize(Decl *decl, const Token &name, const Prefix &prefix) {
  decl->name = name.text.str();
  decl->modifiers = prefix.modifiers;
  decl->generics = prefix.generics;
}

void Parser::declare(const Decl *decl) {
  names.insert(decl->name, getNameClass(decl));
}

NameClass Parser::classify(const Token &name) const {
  StringRef text = name.text.str();
  if (text == "This")
    return NameClass::Type;
  if (name.is(Keyword::This))
    return NameClass::Value;
  return names.count(text) ? names.lookup(text) : classifyOuter(text);
}

NameExpr *Parser::createName(SourceLoc loc, StringRef name) {
  auto *expr = create<NameExpr>(loc);
  expr->name = name;
  return expr;
}

OperatorExpr *Parser::createOperator(SourceLoc loc, Operator op,
                                     ArrayRef<Expr *> args) {
  auto *expr = create<OperatorExpr>(loc);
  expr->op = op;
  expr->args.assign(args.begin(), args.end());
  return expr;
}

Attribute *Parser::addAttribute(Modifiers &modifiers, SourceLoc loc,
                                StringRef name) {
  auto *attribute = ast.create<Attribute>();
  attribute->name = name;
  attribute->loc = loc;
  modifiers.attributes.push_back(attribute);
  return attribute;
}

ParsedFile Parser::parseFile(ModuleDecl *module) {
  parseMembers(module, TokenKind::EndOfFile);
  return std::move(file);
}

ParsedFile shader::frontend::parseFile(PreprocessedFile file,
                                       ModuleDecl *module,
                                       const ParseContext &context) {
  auto *tokens = context.ast.create<TokenBuffer>(std::move(file));
  return Parser(*tokens, 0, context).parseFile(module);
}

BlockStmt *shader::frontend::parseBody(FunctionDecl *function,
                                       const ParseContext &context) {
  const DeferredBody &deferred = *function->deferredBody;
  return Parser(*deferred.tokens, deferred.position, context).parseBlock();
}

Expr *shader::frontend::parseTypeName(PreprocessedFile file,
                                      const ParseContext &context) {
  Parser parser(*context.ast.create<TokenBuffer>(std::move(file)), 0, context);
  Expr *type = parser.parseType();
  parser.expect(TokenKind::EndOfFile);
  return parser.hadError() ? context.ast.create<ErrorExpr>(type->loc) : type;
}
