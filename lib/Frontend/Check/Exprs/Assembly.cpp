// Checks `spirv_asm` against SPIR-V's grammar: each instruction's name, the
// number and the kinds of its operands, and the ids of the block. What a name
// such as `Workgroup` means depends on the operand that it stands for.

#include "ShaderDialect/Frontend/AST/Assembly.h"
#include "Exprs/Exprs.h"
#include "ShaderDialect/Dialect/SPIRVExtras/Grammar.h"
#include "ShaderDialect/Frontend/Diagnostics/Assembly.h"
#include "Types/Types.h"

#include "llvm/ADT/StringSet.h"

namespace shader::frontend {
namespace grammar = mlir::spirv::extras;

namespace {

class AssemblyChecker {
public:
  explicit AssemblyChecker(Context &ctx) : ctx(ctx) {}

  Expr *run(AssemblyExpr *block);

private:
  using Kind = AssemblyOperandKind;

  void checkInstruction(AssemblyInstruction &instruction, bool isLast);
  void checkQuote(AssemblyOperand &operand);
  void define(AssemblyInstruction &instruction, size_t position, bool isLast);
  void checkOperand(AssemblyOperand &operand);
  void combineTerms(AssemblyOperand &operand, StringRef category);
  const grammar::GrammarEntry *lookup(StringRef name, StringRef category);

  template <typename... Args>
  void report(SourceLoc loc, const DiagnosticKind &kind, const Args &...args) {
    if (!std::exchange(hasFailed, true))
      ctx.report(loc, kind, args...);
  }

  Context &ctx;
  bool hasFailed = false;
  llvm::StringSet<> defined;
  Type *resultType = nullptr;

  // The instruction in progress.

  StringRef written;
  /// The operands that are still to come. An enumerant may add its own.
  SmallVector<grammar::OperandInfo> expected;
  /// Whether the grammar cannot tell what follows those.
  bool isOpen = false;
};

} // namespace

/// Checks the Slang that an operand quotes.
void AssemblyChecker::checkQuote(AssemblyOperand &operand) {
  Expr *&expr = operand.expr;
  if (!expr)
    return;
  if (usesOnlyType(operand.kind)) {
    Type *type = stripModifiers(checkType(ctx, expr));
    hasFailed |= type->hasError;
    expr = makeTypeExpr(ctx, operand.loc, type);
    if (isVoid(type) && operand.kind == Kind::Type)
      operand.kind = Kind::Void;
    return;
  }
  expr = checkExpr(ctx, expr);
  if (isError(expr) ||
      (operand.isAddress && !checkWritable(ctx, expr, "take the address of")))
    hasFailed = true;
  else if (auto *text = dyn_cast<StringLiteralExpr>(expr))
    operand = {.kind = Kind::String, .loc = operand.loc, .text = text->value};
}

const grammar::GrammarEntry *AssemblyChecker::lookup(StringRef name,
                                                     StringRef category) {
  if (category == "LiteralExtInstInteger")
    return grammar::lookupInstruction(("GL." + name).str());
  if (category == "LiteralSpecConstantOpInteger") {
    name.consume_front("Op");
    return grammar::lookupInstruction(name);
  }
  if (const auto *enumerant = grammar::lookupEnumerant(category, name))
    return enumerant;
  return grammar::lookupQualifiedEnumerant(name);
}

void AssemblyChecker::combineTerms(AssemblyOperand &operand,
                                   StringRef category) {
  SmallVector<const grammar::GrammarEntry *> named;
  bool isEnumeration = !category.starts_with("Literal") && category != "Ref" &&
                       category != "Scope" && category != "MemorySemantics";
  for (auto [loc, name, number] : operand.terms) {
    const grammar::GrammarEntry *entry =
        name.empty() ? nullptr : lookup(name, category);
    if (!entry && !name.empty())
      return report(loc, diag::unknownEnumerant, name);
    operand.number |= entry ? entry->code : number;
    if (entry && (isEnumeration || category == "LiteralExtInstInteger"))
      named.push_back(entry);
    isOpen |= !entry && isEnumeration;
  }
  if (!llvm::isUInt<32>(operand.number) && !llvm::isInt<32>(operand.number) &&
      category != "LiteralContextDependentNumber")
    report(operand.loc, diag::literalTooWide);
  if (category == "LiteralExtInstInteger" && !named.empty())
    expected.clear();
  // The operands of a mask's bits come in the order of those bits.
  llvm::sort(named, [](auto *a, auto *b) { return a->code > b->code; });
  for (const grammar::GrammarEntry *entry : named)
    expected.insert(expected.begin(), entry->operands.begin(),
                    entry->operands.end());
}

void AssemblyChecker::checkOperand(AssemblyOperand &operand) {
  using enum grammar::OperandKind;
  if (operand.kind == Kind::Result)
    return report(operand.loc, diag::misplacedResult);
  if (operand.kind == Kind::BuiltIn &&
      !grammar::lookupEnumerant("BuiltIn", operand.text))
    return report(operand.loc, diag::unknownEnumerant, operand.text);
  if (!isOpen && expected.empty())
    return report(operand.loc, diag::tooManyOperands, written);
  if (isOpen || expected.front().category.starts_with("Pair")) {
    isOpen = true;
    return combineTerms(operand, "LiteralInteger");
  }

  auto [kind, quantifier, category] = expected.front();
  if (quantifier != grammar::Quantifier::Any)
    expected.erase(expected.begin());
  auto require = [&](bool holds, StringRef what) {
    if (!holds)
      report(operand.loc, diag::wrongOperand, written, what);
  };
  bool isNumber = llvm::is_contained({Kind::Literal, Kind::Real}, operand.kind);
  if (category == "LiteralString") {
    require(operand.kind == Kind::String, "a string");
  } else if (kind == Literal) {
    require(isNumber || operand.kind == Kind::Immediate,
            "a literal, such as a number, an enumerant or '!(constant)'");
    isOpen |= operand.kind == Kind::Immediate;
  } else if (operand.kind == Kind::Literal &&
             (kind == Constant || !operand.terms.front().name.empty())) {
    operand.kind = Kind::Constant;
  } else {
    require(!isNumber && operand.kind != Kind::String &&
                operand.kind != Kind::Immediate,
            "an id, such as '%name' or '$(value)'");
  }
  combineTerms(operand, category);
  isOpen |= category == "LiteralSpecConstantOpInteger" ||
            category == "LiteralContextDependentNumber";
}

/// Records the id at `position`, which follows its type if it has one.
void AssemblyChecker::define(AssemblyInstruction &instruction, size_t position,
                             bool isLast) {
  const AssemblyOperand &id = instruction.operands[position];
  const AssemblyOperand &type = instruction.operands.front();
  if (position != 0 &&
      !llvm::is_contained({Kind::Type, Kind::Void, Kind::Local, Kind::ImageType,
                           Kind::SampledImageType, Kind::SampledType},
                          type.kind))
    report(type.loc, diag::wrongOperand, written, "a type");
  if (id.kind == Kind::Local) {
    if (!defined.insert(id.text).second)
      report(id.loc, diag::idRedefined, id.text);
  } else if (id.kind != Kind::Result) {
    report(id.loc, diag::wrongOperand, written, "'%name' or 'result'");
  } else if (!isLast) {
    report(id.loc, diag::misplacedResult);
  } else if (type.kind != Kind::Type && type.kind != Kind::Void) {
    report(id.loc, diag::resultWithoutType);
  } else {
    resultType = cast<TypeExpr>(type.expr)->value;
  }
}

void AssemblyChecker::checkInstruction(AssemblyInstruction &instruction,
                                       bool isLast) {
  StringRef &name = instruction.name;
  written = name;
  uint16_t opcode = 0;
  const grammar::InstructionInfo *info = nullptr;
  if (!name.getAsInteger(0, opcode)) {
    info = grammar::lookupInstruction(opcode);
    name = info ? StringRef(info->name) : ctx.ast.save(llvm::utostr(opcode));
  } else if (name == truncateInstruction) {
    // It has the operands of any binary operation.
    info = grammar::lookupInstruction("IAdd");
  } else if (!name.consume_front("Op") ||
             !(info = grammar::lookupInstruction(name))) {
    return report(instruction.loc, diag::unknownInstruction, written);
  }
  if (info && info->role == grammar::InstructionRole::Structure)
    return report(instruction.loc, diag::reservedInstruction, written);

  SmallVectorImpl<AssemblyOperand> &operands = instruction.operands;
  bool hasResult = info ? info->hasResult : instruction.result.has_value();
  bool hasType = info ? info->hasResultType : hasResult;
  if (instruction.result && !hasResult)
    return report(instruction.loc, diag::instructionLacks, written, "result");
  if (instruction.resultType && !hasType)
    return report(instruction.loc, diag::instructionLacks, written, "type");
  if (instruction.resultType)
    operands.insert(operands.begin(), *instruction.resultType);
  size_t position = hasType ? 1 : 0;
  if (instruction.result && position <= operands.size())
    operands.insert(operands.begin() + position, *instruction.result);
  if (hasResult && position >= operands.size())
    return report(instruction.loc, diag::tooFewOperands, written);
  for (AssemblyOperand &operand : operands)
    checkQuote(operand);
  if (hasResult)
    define(instruction, position, isLast);

  isOpen = !info;
  expected.assign(info ? info->operands : ArrayRef<grammar::OperandInfo>());
  for (AssemblyOperand &operand :
       llvm::drop_begin(operands, hasResult ? position + 1 : 0))
    checkOperand(operand);
  if (!expected.empty() && !isOpen &&
      expected.front().quantifier == grammar::Quantifier::One)
    report(instruction.loc, diag::tooFewOperands, written);
}

Expr *AssemblyChecker::run(AssemblyExpr *block) {
  for (AssemblyInstruction &instruction : block->instructions)
    checkInstruction(instruction, &instruction == &block->instructions.back());
  for (const AssemblyInstruction &instruction : block->instructions)
    for (const AssemblyOperand &operand : instruction.operands)
      if (operand.kind == Kind::Local && !defined.contains(operand.text))
        report(operand.loc, diag::idUndefined, operand.text);
  if (hasFailed)
    return ctx.getErrorExpr(block->loc);
  block->type = resultType ? resultType : getBuiltinType(ctx, Builtin::Void);
  block->isChecked = true;
  return block;
}

Expr *checkAssembly(Context &ctx, Expr *block) {
  return AssemblyChecker(ctx).run(cast<AssemblyExpr>(block));
}

} // namespace shader::frontend
