// Parses `spirv_asm`. It is the checker that knows SPIR-V's grammar.

#include "Parser.h"

#include "ShaderDialect/Frontend/AST/Assembly.h"
#include "ShaderDialect/Frontend/Lex/Literals.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace shader;
using namespace shader::frontend;

/// Parses names and integers that `|` joins, or one real number.
void Parser::parseAssemblyLiteral(AssemblyOperand &operand) {
  do {
    SourceLoc loc = token.loc;
    if (token.is(TokenKind::Identifier)) {
      operand.terms.push_back({loc, consume().text.str()});
      continue;
    }
    bool isNegated = consumeIf(TokenKind::Minus);
    if (!token.is(TokenKind::Number))
      return failExpected("an operand");
    Expr *number = parseNumber(isNegated ? loc : SourceLoc());
    if (auto *integer = dyn_cast<IntLiteralExpr>(number)) {
      operand.terms.push_back({loc, "", integer->value});
      continue;
    }
    operand.kind = AssemblyOperandKind::Real;
    operand.number =
        llvm::bit_cast<int64_t>(cast<FloatLiteralExpr>(number)->value);
    return;
  } while (consumeIf(TokenKind::Pipe));
}

/// Parses an operand that begins with a name.
void Parser::parseAssemblyWord(AssemblyOperand &operand) {
  using enum AssemblyOperandKind;
  StringRef word = token.text.str();
  operand.kind = llvm::StringSwitch<AssemblyOperandKind>(word)
                     .Case("result", Result)
                     .Cases({"glsl450", "debugPrintf"}, InstructionSet)
                     .Case("__entryPoint", EntryPoint)
                     .Case("__convertTexel", Texel)
                     .Case("__imageType", ImageType)
                     .Case("__sampledImageType", SampledImageType)
                     .Case("__sampledType", SampledType)
                     .Case("builtin", BuiltIn)
                     .Default(Literal);
  if (operand.kind == Literal)
    return parseAssemblyLiteral(operand);
  consume();
  if (operand.kind == InstructionSet)
    operand.text =
        word == "glsl450" ? "GLSL.std.450" : "NonSemantic.DebugPrintf";
  if (!namesInput(operand.kind))
    return;
  expect(TokenKind::LParen);
  if (operand.kind == BuiltIn) {
    operand.text = expectName().text.str();
    expect(TokenKind::Colon);
  }
  operand.expr = usesOnlyType(operand.kind) ? parseType() : parseArgument();
  expect(TokenKind::RParen);
}

AssemblyOperand Parser::parseAssemblyOperand() {
  using enum AssemblyOperandKind;
  AssemblyOperand operand{.loc = token.loc};
  auto parseValue = [&](AssemblyOperandKind kind) {
    operand.kind = kind;
    operand.expr = parsePostfix(parsePrimary());
  };
  if (consumeIf(TokenKind::Percent)) {
    operand.kind = Local;
    operand.text =
        (token.is(TokenKind::Number) ? consume() : expectName()).text.str();
  } else if (consumeIf(TokenKind::Dollar)) {
    if (consumeIf(TokenKind::Dollar))
      return {.kind = Type, .loc = operand.loc, .expr = parseSimpleType()};
    parseValue(Input);
  } else if (consumeIf(TokenKind::Amp)) {
    operand.isAddress = true;
    parseValue(Input);
  } else if (consumeIf(TokenKind::Bang)) {
    parseValue(Immediate);
  } else if (token.is(TokenKind::String)) {
    operand.kind = String;
    operand.text = ast.save(readString(consume(), diags));
  } else if (token.is(TokenKind::Identifier)) {
    parseAssemblyWord(operand);
  } else {
    parseAssemblyLiteral(operand);
  }
  return operand;
}

Expr *Parser::parseAssembly() {
  llvm::SaveAndRestore outside(inGenericArgs, false);
  auto *block = create<AssemblyExpr>(consume().loc);
  expect(TokenKind::LBrace);
  while (isBefore(TokenKind::RBrace)) {
    if (consumeIf(TokenKind::Semicolon))
      continue;
    AssemblyInstruction instruction;
    if (token.is(TokenKind::Percent) || token.text.str() == "result") {
      instruction.result = parseAssemblyOperand();
      if (consumeIf(TokenKind::Colon))
        instruction.resultType = parseAssemblyOperand();
      expect(TokenKind::Equal);
    }
    instruction.loc = token.loc;
    if (!token.is(TokenKind::Identifier) && !token.is(TokenKind::Number))
      failExpected("an instruction");
    instruction.name = consume().text.str();
    while (isBefore(TokenKind::Semicolon) && !token.is(TokenKind::RBrace))
      instruction.operands.push_back(parseAssemblyOperand());
    block->instructions.push_back(std::move(instruction));
  }
  if (!expect(TokenKind::RBrace))
    return create<ErrorExpr>(block->loc);
  return block;
}
