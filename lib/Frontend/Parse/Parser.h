// The recursive-descent parser. Each group of members below has its own file.

#ifndef SHADERDIALECT_LIB_FRONTEND_PARSE_PARSER_H
#define SHADERDIALECT_LIB_FRONTEND_PARSE_PARSER_H

#include "TokenCursor.h"

#include "ShaderDialect/Frontend/AST/Expr.h"
#include "ShaderDialect/Frontend/AST/Stmt.h"
#include "ShaderDialect/Frontend/Lex/Precedence.h"
#include "ShaderDialect/Frontend/Parse/Parse.h"

#include "llvm/ADT/ScopedHashTable.h"

namespace shader::frontend {

struct AssemblyOperand;

/// The mask of Modifier that `keyword` stands for, or zero.
uint64_t getModifierMask(Keyword keyword);
/// The query that `keyword` names, if any.
std::optional<Query> getQuery(Keyword keyword);

class Parser : public TokenCursor {
public:
  Parser(const TokenBuffer &tokens, unsigned position,
         const ParseContext &context)
      : TokenCursor(tokens, position, context.diags), ast(context.ast),
        classifyOuter(context.classify), outermostScope(names) {}

  ParsedFile parseFile(ModuleDecl *module);
  BlockStmt *parseBlock();
  Expr *parseType();

private:
  using DeclList = SmallVector<Decl *, 1>;
  using NameScope = llvm::ScopedHashTableScope<StringRef, NameClass>;
  /// Where a declaration stands.
  enum class Place : uint8_t { File, Member, Local };

  /// What precedes a declaration's keyword or type.
  struct Prefix {
    Modifiers modifiers;
    Generics *generics = nullptr;
  };

  template <typename T>
  T *create(SourceLoc loc) {
    return ast.create<T>(loc);
  }
  template <typename T>
  T *createDecl(const Token &name, const Prefix &prefix) {
    T *decl = create<T>(name.loc);
    initialize(decl, name, prefix);
    return decl;
  }
  template <typename T>
  T *createDecl(const Token &name) {
    return createDecl<T>(name, Prefix());
  }

  // Parser.cpp
  void initialize(Decl *decl, const Token &name, const Prefix &prefix);
  void declare(const Decl *decl);
  NameClass classify(const Token &name) const;
  NameExpr *createName(SourceLoc loc, StringRef name);
  OperatorExpr *createOperator(SourceLoc loc, Operator op,
                               ArrayRef<Expr *> args);
  Attribute *addAttribute(Modifiers &modifiers, SourceLoc loc, StringRef name);

  // Lookahead.cpp
  bool isNameAt(unsigned index) const;
  bool isRedeclared(const Token &word) const;
  bool isModifierAt(unsigned index) const;
  bool isPrefixKeywordAt(unsigned index) const;
  std::optional<unsigned> scanGenericArgs(unsigned index) const;
  std::optional<unsigned> scanType(unsigned index) const;
  bool atKeywordDecl() const;
  bool atLocalDecl() const;
  bool atGenericArgs(NameClass base) const;
  bool atTypeArgument() const;
  NameClass classifyPath(unsigned index, unsigned end) const;
  bool atCast() const;

  // ParseModifiers.cpp
  void parseModifiers(Modifiers &modifiers);
  Prefix parsePrefix();
  bool atAttributeModifier() const;
  StringRef parseAttributeName();
  void parseAttributeList(Modifiers &modifiers);
  void parseAttributeArguments(Attribute *attribute);
  void parseLayout(Modifiers &modifiers);
  void parseSemantics(Modifiers &modifiers, StringRef &semantic);

  // ParseGenerics.cpp
  Generics *parseGenericParams();
  void parseGenericParam(Generics &generics);
  void parseOptionalGenerics(Decl *decl);
  void parseBounds(Decl *parent, const Decl *subject,
                   SmallVectorImpl<ConstraintDecl *> &constraints);
  void parseConstraint(Decl *parent,
                       SmallVectorImpl<ConstraintDecl *> &constraints);
  void parseWhereClauses(Decl *decl);

  // ParseDecl.cpp
  bool parseSpecialBlock(ContainerDecl *container);
  void parseMembers(ContainerDecl *container, TokenKind closer);
  DeclList parseDecl(Place place);
  DeclList parseKeywordDecl(Place place, Prefix &prefix);
  DeclList parseFileDirective(Place place, const Prefix &prefix);
  FileReference parseFileReference();
  DeclList parseTypedef(const Prefix &prefix);
  Decl *parseTypeAlias(const Prefix &prefix);
  Decl *parseAssociatedType(const Prefix &prefix);
  Decl *parseUsing();
  Decl *parseStaticAssert();

  // ParseAggregate.cpp
  void parseBracedMembers(ContainerDecl *container);
  void parseAggregateHeader(AggregateDecl *decl);
  AggregateDecl *parseStructOrEnum(const Prefix &prefix);
  void parseEnumCases(EnumDecl *decl);
  DeclList parseStructOrEnumDecl(Place place, Prefix &prefix);
  Decl *parseTypeParam(const Prefix &prefix);
  Decl *parseInterface(const Prefix &prefix);
  Decl *parseExtension(const Prefix &prefix);
  Decl *parseNamespace(const Prefix &prefix);
  DeclList parseConstantBuffer(const Prefix &prefix);
  Expr *referTo(Decl *decl);

  // ParseVariable.cpp
  DeclList parseDeclarators(Place place, Prefix &prefix, Expr *type);
  DeclList parseInferredVariables(const Prefix &prefix);
  Expr *parseNextDeclaratorType(Expr *first);
  Token expectVariableName();
  void parseVariableTail(VarDeclBase *variable);
  Expr *parseDeclaredType(Modifiers &modifiers);
  void parseNameAndType(VarDeclBase *variable);
  void parseParams(Decl *parent, SmallVectorImpl<ParamDecl *> &params);

  // ParseCallable.cpp
  bool atOperatorName() const;
  StringRef parseOperatorName();
  Decl *parseFunction(const Prefix &prefix, Expr *result);
  Decl *parseConstructor(const Prefix &prefix);
  void parseFunctionTail(FunctionDecl *function);
  void skipBody(FunctionDecl *function);
  Decl *parseSubscript(const Token &name, const Prefix &prefix, Expr *result);
  Decl *parseProperty(const Prefix &prefix);
  AccessorDecl *addAccessor(StorageDecl *storage, SourceLoc loc,
                            AccessorKind kind);
  void parseAccessors(StorageDecl *storage);

  // ParseType.cpp
  Expr *parseSimpleType();
  Expr *parseTypeHead();
  Expr *parseFuncType();
  Expr *parseArraySuffixes(Expr *element);
  Expr *parsePointerSuffixes(Expr *pointee);
  Expr *parseGenericApp(Expr *base);
  Expr *parseGenericArgument();

  // ParseExpr.cpp
  Expr *parseExpr(Precedence minimum = Precedence::Comma);
  Expr *parseArgument() { return parseExpr(Precedence::Assignment); }
  Expr *parseEnclosed(TokenKind closer);
  void parseList(TokenKind closer, ExprList &items);
  Precedence getInfixPrecedence() const;
  Expr *parseInfix(Expr *lhs, Precedence precedence);
  Expr *parseUnary();
  Expr *parsePrefixKeyword();
  Expr *parsePostfix(Expr *base);
  Expr *parseMember(Expr *base);
  Expr *parseIndex(Expr *base);

  // ParsePrimary.cpp
  Expr *parsePrimary();
  Expr *parseWord();
  Expr *parseName();
  Expr *parseParenthesized();
  Expr *parseLambda();
  Expr *parseQuery(Query query);
  Expr *parseDifferentiate(DerivativeMode mode);
  Decl *parseFuncExtension(const Prefix &prefix);
  Expr *parseNumber(SourceLoc minus = {});
  StringRef parseStringValue();
  IntLiteralExpr *createInteger(SourceLoc loc, int64_t value, ScalarKind kind);

  // ParseAssembly.cpp
  Expr *parseAssembly();
  AssemblyOperand parseAssemblyOperand();
  void parseAssemblyWord(AssemblyOperand &operand);
  void parseAssemblyLiteral(AssemblyOperand &operand);

  // ParseStmt.cpp
  Stmt *parseStmt();
  Stmt *parseBareStmt();
  Stmt *parseSimpleStmt();
  Stmt *parseScopedStmt();
  Expr *parseCondition();
  Stmt *parseIf();
  Stmt *parseFor();
  Stmt *parseCompileTimeFor();
  Stmt *parseWhile();
  Stmt *parseDo();
  Stmt *parseCatch(Stmt *body);
  Stmt *parseSwitch();
  Stmt *parseCase();
  Stmt *parseJump();
  Stmt *parseTargetSwitch();

  ASTContext &ast;
  NameClassifier classifyOuter;
  /// The names that the parsed text has declared so far.
  llvm::ScopedHashTable<StringRef, NameClass> names;
  NameScope outermostScope;
  /// A `>` closes generic arguments, and is no operator.
  bool inGenericArgs = false;
  ParsedFile file;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_PARSE_PARSER_H
