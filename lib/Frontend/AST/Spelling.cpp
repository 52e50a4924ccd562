// Spells operators and compile-time values as a user would write them.

#include "ShaderDialect/Frontend/AST/Decl.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace shader::frontend {

StringRef getSpelling(Operator op) {
  static constexpr llvm::StringLiteral spellings[] = {
      "+",  "-",  "*", "/",  "%", "&",  "|",  "^",  "<<", ">>",
      "==", "!=", "<", "<=", ">", ">=", "&&", "||", "??", ",",
      "+",  "-",  "!", "~",  "*", "&",  "++", "--", "++", "--"};
  static_assert(std::size(spellings) ==
                static_cast<size_t>(Operator::PostDecrement) + 1);
  return spellings[static_cast<size_t>(op)];
}

static std::string join(ArrayRef<Val *> vals, StringRef separator = ", ") {
  SmallVector<std::string> parts;
  for (Val *val : vals)
    if (std::string part = val->str(); !part.empty())
      parts.push_back(std::move(part));
  return llvm::join(parts, separator);
}

static std::string spellFactor(const Val *val) {
  if (isa<SumInt, OperatorInt, SelectInt>(val))
    return "(" + val->str() + ")";
  return val->str();
}

static std::string spellDecl(const Decl *decl, ArrayRef<Val *> args) {
  size_t ownCount = decl->generics ? decl->generics->params.size() : 0;
  ArrayRef<Val *> outer = args.drop_back(std::min(ownCount, args.size()));
  std::string text;
  if (isa<InterfaceDecl>(decl->parent) && !outer.empty())
    text = outer.back()->str() + ".";
  else if (isa<StructDecl, NamespaceDecl>(decl->parent))
    text = spellDecl(decl->parent, outer) + ".";
  text += decl->name.empty() ? "(unnamed)" : decl->name;
  if (ownCount)
    text += "<" + join(args.drop_front(outer.size())) + ">";
  return text;
}

static std::string spellDeclType(const DeclType *type) {
  ArrayRef<Val *> args = type->operands;
  if (const auto *array = dyn_cast<ArrayType>(type))
    return args[0]->str() + "[" + (array->isUnsized() ? "" : args[1]->str()) +
           "]";
  if (isa<VectorType, MatrixType>(type) && getScalarKind(args[0]) &&
      !type->isDependent)
    return args[0]->str() +
           join(args.slice(1, isa<VectorType>(type) ? 1 : 2), "x");
  return spellDecl(type->decl, args);
}

static std::string spellModifiers(uint64_t mask) {
  static constexpr std::pair<Modifier, llvm::StringLiteral> words[] = {
      {Modifier::NoDiff, "no_diff "},
      {Modifier::In, "in"},
      {Modifier::Out, "out "},
      {Modifier::Ref, "__ref "},
      {Modifier::ConstRef, "__constref "},
      {Modifier::Unorm, "unorm "},
      {Modifier::Snorm, "snorm "},
      {Modifier::RowMajor, "row_major "},
      {Modifier::ColumnMajor, "column_major "}};
  std::string text;
  for (auto [modifier, word] : words)
    if (mask & maskOf(modifier))
      text += word;
  return text;
}

static std::string spellQuery(const Val *val) {
  static constexpr const char *names[] = {"sizeof",    "alignof", "countof",
                                          "__first",   "__last",  "__trimFirst",
                                          "__trimLast"};
  return names[val->number] + ("(" + join(val->operands) + ")");
}

static std::string spellOperation(const OperatorInt *val) {
  std::string op = getSpelling(val->getOperator()).str();
  if (val->operands.size() == 1)
    return op + spellFactor(val->operands[0]);
  return spellFactor(val->operands[0]) + " " + op + " " +
         spellFactor(val->operands[1]);
}

std::string Val::str() const {
  switch (kind) {
  case ValKind::ErrorType:
  case ValKind::ErrorInt:
    return "(error)";
  case ValKind::DeclType:
    return spellDeclType(cast<DeclType>(this));
  case ValKind::ParamType:
  case ValKind::ParamInt:
    return decl->name.str();
  case ValKind::AssociatedType:
  case ValKind::DeclInt:
    return spellDecl(decl, operands);
  case ValKind::OpenedType:
    return (decl ? decl->name.str() : operands[0]->str()) + ".This";
  case ValKind::FuncType:
    return "(" + join(operands.drop_front()) + ") -> " + operands[0]->str();
  case ValKind::ConjunctionType:
    return join(operands, " & ");
  case ValKind::ModifiedType:
    return spellModifiers(number) + operands[0]->str();
  case ValKind::EachType:
  case ValKind::EachInt:
    return "each " + operands[0]->str();
  case ValKind::Pack:
    return join(operands);
  case ValKind::Expansion:
    return "expand " + operands[0]->str();
  case ValKind::PackSlice:
  case ValKind::PackElementType:
  case ValKind::QueryInt:
    return spellQuery(this);
  case ValKind::ConstantInt:
    return std::to_string(number);
  case ValKind::SumInt:
    return join(operands, " + ") +
           (number ? " + " + std::to_string(number) : "");
  case ValKind::ProductInt:
    return (number == 1 ? "" : std::to_string(number) + " * ") +
           llvm::join(llvm::map_to_vector(operands, spellFactor), " * ");
  case ValKind::OperatorInt:
    return spellOperation(cast<OperatorInt>(this));
  case ValKind::CastInt:
    return operands[0]->str();
  case ValKind::SelectInt:
    return operands[0]->str() + " ? " + join(operands.drop_front(), " : ");
  default:
    return operands[0]->str() + " : " + operands[1]->str();
  }
}

} // namespace shader::frontend
