// Spells expressions, with the parentheses that they need.

#include "Printer.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace shader;

namespace {
struct Operator {
  StringRef symbol;
  Precedence precedence;
};
} // namespace

static Operator getComparison(emitc::CmpOp op) {
  static constexpr StringLiteral symbols[] = {
      "==", "!=", "<", "<=", ">", ">=", "<=>"};
  return {symbols[llvm::to_underlying(op.getPredicate())],
          op.getPredicate() <= emitc::CmpPredicate::ne
              ? Precedence::Equality
              : Precedence::Relational};
}

static std::optional<Operator> getBinaryOperator(Operation *op) {
  using enum Precedence;
  auto is = [](StringRef symbol, Precedence precedence) {
    return [=](Operation *) { return Operator{symbol, precedence}; };
  };
  return TypeSwitch<Operation *, std::optional<Operator>>(op)
      .Case<emitc::AddOp>(is("+", Additive))
      .Case<emitc::SubOp>(is("-", Additive))
      .Case<emitc::MulOp>(is("*", Multiplicative))
      .Case<emitc::DivOp>(is("/", Multiplicative))
      .Case<emitc::RemOp>(is("%", Multiplicative))
      .Case<emitc::BitwiseAndOp>(is("&", BitwiseAnd))
      .Case<emitc::BitwiseOrOp>(is("|", BitwiseOr))
      .Case<emitc::BitwiseXorOp>(is("^", BitwiseXor))
      .Case<emitc::BitwiseLeftShiftOp>(is("<<", Shift))
      .Case<emitc::BitwiseRightShiftOp>(is(">>", Shift))
      .Case<emitc::LogicalAndOp>(is("&&", LogicalAnd))
      .Case<emitc::LogicalOrOp>(is("||", LogicalOr))
      .Case(getComparison)
      .Default(std::nullopt);
}

/// Whether readers expect parentheses that the grammar does not need, as in
/// `(a << 2) | b` and `(a && b) || c`. WGSL demands most of these.
static bool isHardToRead(Precedence inner, Precedence outer) {
  using enum Precedence;
  bool isBitwise =
      outer == Shift || (outer >= BitwiseOr && outer <= BitwiseAnd);
  return (isBitwise && inner != outer && inner < Prefix) || inner == Shift ||
         (outer == LogicalOr && inner == LogicalAnd) ||
         (outer == Equality && (inner == Equality || inner == Relational));
}

Expression Printer::spellBinary(Operation *op, StringRef symbol,
                                Precedence precedence) {
  auto side = [&](Value operand, bool isRight) {
    Expression inner = spell(operand);
    if (isHardToRead(inner.precedence, precedence) ||
        (isRight && inner.precedence == precedence))
      return inner.within(Precedence::Prefix);
    return inner.within(precedence);
  };
  std::string text = side(op->getOperand(0), /*isRight=*/false);
  ((text += ' ') += symbol) += ' ';
  text += side(op->getOperand(1), /*isRight=*/true);
  return {std::move(text), precedence};
}

Expression Printer::spellPrefix(StringRef prefix, Value operand) {
  // Two prefixes in a row might read as `--`.
  return {prefix.str() + spell(operand).within(Precedence::Postfix),
          Precedence::Prefix};
}

/// Takes the address of a place, or the place at an address.
Expression Printer::spellReference(Operation *op) {
  Value operand = op->getOperand(0);
  if (!syntax.spellsPointers)
    return spell(operand);
  if (auto place = operand.getDefiningOp<emitc::DereferenceOp>())
    return spell(place.getOperand());
  return spellPrefix(isa<emitc::AddressOfOp>(op) ? "&" : "*", operand);
}

std::string Printer::spellListItem(Value item, bool isLast) {
  Expression inner = spell(item);
  if (syntax.hasTemplateLists && !isLast &&
      inner.precedence <= Precedence::Relational &&
      StringRef(inner.text).contains(" < "))
    return inner.within(Precedence::Postfix);
  return std::move(inner.text);
}

Expression Printer::spellCall(StringRef callee, ValueRange arguments) {
  std::string text = callee.str() + "(";
  for (auto [index, argument] : llvm::enumerate(arguments)) {
    bool isLast = index + 1 == arguments.size();
    (text += spellListItem(argument, isLast)) += isLast ? "" : ", ";
  }
  return {text + ")"};
}

/// Whether the first character of `text` opens what its last one closes.
static bool isParenthesized(StringRef text) {
  int depth = 0;
  for (auto [at, c] : llvm::enumerate(text))
    if ((depth += (c == '(') - (c == ')')) == 0)
      return at > 0 && at + 1 == text.size();
  return false;
}

Expression Printer::spellFormat(emitsl::FormatOp op) {
  Expression result;
  StringRef format = op.getText();
  if (isParenthesized(format)) {
    format = format.drop_front().drop_back();
    result.precedence = Precedence::Any;
  }
  SmallVector<emitsl::FormatOp::Piece> pieces = emitsl::FormatOp::split(format);
  for (auto [index, piece] : llvm::enumerate(pieces)) {
    result.text += piece.text;
    if (!piece.input)
      break;
    StringRef before = piece.text.rtrim(), after = pieces[index + 1].text;
    bool isEnclosed = !before.empty() && !after.empty() &&
                      StringRef("([{,").contains(before.back()) &&
                      StringRef(")]},").contains(after.front());
    Value input = op.getInputs()[*piece.input];
    result.text += isEnclosed ? spellListItem(input, after.front() != ',')
                              : spell(input).within(Precedence::Postfix);
  }
  return result;
}

StringRef Printer::spellType(Type type, Location loc) {
  StringRef spelling = emitsl::getSpelling(type);
  if (spelling.empty())
    refuse(loc, "a type must be 'i1' or '!emitc.opaque' to be printed");
  return spelling;
}

Expression Printer::spell(Operation *op) {
  if (std::optional<Operator> binary = getBinaryOperator(op))
    return spellBinary(op, binary->symbol, binary->precedence);
  auto prefix = [&](StringRef symbol) {
    return [this, symbol](Operation *op) {
      return spellPrefix(symbol, op->getOperand(0));
    };
  };
  return TypeSwitch<Operation *, Expression>(op)
      .Case([&](emitc::LoadOp load) { return spell(load.getOperand()); })
      .Case<emitc::AddressOfOp, emitc::DereferenceOp>(
          [&](Operation *) { return spellReference(op); })
      .Case<emitsl::DeclareOp, emitsl::NameOp>(
          [](auto named) { return Expression{named.getName().str()}; })
      .Case([](emitc::LiteralOp literal) {
        StringRef text = literal.getValue();
        bool hasPrefix = text.starts_with("-") || text.starts_with("(");
        return Expression{text.str(), hasPrefix && !isParenthesized(text)
                                          ? Precedence::Prefix
                                          : Precedence::Postfix};
      })
      .Case([&](emitsl::MemberOp member) {
        return Expression{spell(member.getBase()).within(Precedence::Postfix) +
                          "." + member.getMember().str()};
      })
      .Case([&](emitsl::IndexOp index) {
        return Expression{spell(index.getBase()).within(Precedence::Postfix) +
                          "[" + spell(index.getIndex()).text + "]"};
      })
      .Case<emitc::CallOpaqueOp, emitc::CallOp>([&](auto call) {
        return spellCall(call.getCallee(), op->getOperands());
      })
      .Case([&](emitsl::FormatOp format) { return spellFormat(format); })
      .Case([&](emitc::CastOp cast) {
        StringRef type = spellType(cast.getType(), cast.getLoc());
        return syntax.castsByPrefix
                   ? spellPrefix(("(" + type + ")").str(), cast.getSource())
                   : spellCall(type, cast.getSource());
      })
      .Case<emitc::UnaryMinusOp>(prefix("-"))
      .Case<emitc::LogicalNotOp>(prefix("!"))
      .Case<emitc::BitwiseNotOp>(prefix("~"))
      .Case([&](emitc::ConditionalOp choice) {
        auto part = [&](Value value) {
          return spell(value).within(Precedence::LogicalOr);
        };
        return Expression{part(choice.getCondition()) + " ? " +
                              part(choice.getTrueValue()) + " : " +
                              part(choice.getFalseValue()),
                          Precedence::Conditional};
      })
      .Default([&](Operation *) {
        refuse(op->getLoc(),
               "'" + op->getName().getStringRef() + "' cannot be printed here");
        return Expression();
      });
}

Expression Printer::spell(Value value) {
  if (Operation *op = value.getDefiningOp())
    return hasFailed ? Expression() : spell(op);
  return {parameterNames.lookup(value)};
}

/// Uses `+=`, `++` and their like where it can.
std::string Printer::spellAssignment(emitc::AssignOp op) {
  std::string place = spell(op.getVar()).text;
  Operation *value = op.getValue().getDefiningOp();
  std::optional<Operator> binary =
      value ? getBinaryOperator(value) : std::nullopt;
  if (!binary ||
      isa<emitc::CmpOp, emitc::LogicalAndOp, emitc::LogicalOrOp>(value))
    return place + " = " + spell(op.getValue()).text;

  std::string lhs = spell(value->getOperand(0)).text;
  std::string rhs = spell(value->getOperand(1)).text;
  if (isa<emitc::AddOp>(value) && rhs == place)
    std::swap(lhs, rhs);
  if (lhs != place)
    return place + " = " + spell(op.getValue()).text;
  if (binary->precedence == Precedence::Additive &&
      (rhs == "1" || rhs == "1u") &&
      llvm::all_equal(value->getOperandTypes()) &&
      !StringRef(place).starts_with("*"))
    return (place + binary->symbol + binary->symbol).str();
  return (place + " " + binary->symbol + "= " + rhs).str();
}
