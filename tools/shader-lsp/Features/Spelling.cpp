// Spells a declaration from what the checker knows, and not from its text,
// which may infer its types or come from macros.

#include "Features/Spelling.h"

#include "ShaderDialect/Frontend/Check/Inspection.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/ScopedPrinter.h"

namespace shader::server {

std::string Signature::str() const {
  return head + "(" + llvm::join(params, ", ") + ")";
}

static std::string spellModifiers(const Decl *decl) {
  static constexpr std::pair<Modifier, llvm::StringLiteral> words[] = {
      {Modifier::Extern, "extern "},
      {Modifier::Export, "export "},
      {Modifier::Static, "static "},
      {Modifier::Const, "const "},
      {Modifier::Uniform, "uniform "},
      {Modifier::GroupShared, "groupshared "},
      {Modifier::NoDiff, "no_diff "},
      {Modifier::Ref, "__ref "},
      {Modifier::ConstRef, "__constref "}};
  std::string text;
  for (auto [modifier, word] : words)
    if (decl->has(modifier))
      text += word;
  if (decl->has(Modifier::Out))
    text += decl->has(Modifier::In) ? "inout " : "out ";
  return text;
}

namespace {
class Speller {
public:
  Speller(Analysis &analysis, DeclRef ref)
      : checker(analysis.getChecker()), ref(ref), decl(ref.decl) {
    ensureSignature(checker, decl);
  }

  std::string spell();
  Signature spellCallable();

private:
  std::string spell(Val *val) const;
  std::string spellOwner() const;
  std::string spellName() const;
  std::string spellGenericParam(GenericParamDecl *param) const;
  std::string spellGenerics() const;
  std::string spellVariable(VarDeclBase *variable) const;
  std::string spellValue() const;
  std::string spellAggregate(AggregateDecl *aggregate) const;
  std::string spellAlias(TypeAliasDecl *alias) const;

  Context &checker;
  DeclRef ref;
  Decl *decl;
};
} // namespace

std::string Speller::spell(Val *val) const {
  if (!val)
    return "(error)";
  return (ref.args.empty() ? val : substitute(checker, val, ref))->str();
}

/// The type or the namespace that declares it; empty for none.
std::string Speller::spellOwner() const {
  if (auto *extension = dyn_cast_if_present<ExtensionDecl>(decl->parent))
    return spell(extension->selfType);
  if (!isa_and_present<AggregateDecl, NamespaceDecl>(decl->parent) ||
      decl->parent->name.empty())
    return {};
  auto *record = dyn_cast<StructDecl>(decl->parent);
  return record ? spell(record->selfType) : decl->parent->name.str();
}

std::string Speller::spellName() const {
  std::string owner = spellOwner();
  if (isa<ConstructorDecl>(decl))
    return owner;
  bool isOperator = isa<FuncDecl>(decl) && !decl->name.empty() &&
                    decl->name.front() != '_' &&
                    llvm::isPunct(decl->name.front());
  return owner + (owner.empty() ? "" : ".") + (isOperator ? "operator" : "") +
         decl->name.str();
}

std::string Speller::spellGenericParam(GenericParamDecl *param) const {
  std::string text = (param->isPack ? "each " : "") + param->name.str();
  if (param->isValue)
    return "let " + text + " : " + spell(param->type);
  Generics *generics = param->parent ? param->parent->generics : nullptr;
  llvm::ListSeparator separator(" & ");
  std::string bounds;
  for (ConstraintDecl *constraint : generics ? ArrayRef(generics->constraints)
                                             : ArrayRef<ConstraintDecl *>())
    if (constraint->constraintKind == ConstraintKind::Conformance &&
        isa_and_present<ParamType>(constraint->subject) &&
        constraint->subject->decl == param)
      bounds += StringRef(separator).str() + spell(constraint->bound);
  return bounds.empty() ? text : text + " : " + bounds;
}

/// The arguments, if the reference has them, or else the parameters.
std::string Speller::spellGenerics() const {
  if (!decl->isGeneric())
    return {};
  ArrayRef<GenericParamDecl *> params = decl->generics->params;
  bool hasArguments = ref.args.size() == getAllParams(checker, decl).size();
  SmallVector<std::string> parts;
  if (hasArguments)
    for (Val *argument : ref.args.take_back(params.size()))
      parts.push_back(argument->str());
  else
    for (GenericParamDecl *param : params)
      parts.push_back(spellGenericParam(param));
  return "<" + llvm::join(parts, ", ") + ">";
}

std::string Speller::spellVariable(VarDeclBase *variable) const {
  std::string name = variable == decl ? spellName() : variable->name.str();
  return spellModifiers(variable) + spell(variable->type) +
         (name.empty() ? "" : " " + name) +
         (variable->semantic.empty() ? "" : " : " + variable->semantic.str());
}

/// ` = 4` for a constant whose value is plain.
std::string Speller::spellValue() const {
  if (auto *enumCase = dyn_cast<EnumCaseDecl>(decl))
    return " = " + spell(enumCase->value);
  auto *variable = cast<VarDeclBase>(decl);
  Expr *init = isConstant(variable) ? variable->init : nullptr;
  if (!init || !init->isChecked || !getScalarKind(variable->type))
    return {};
  if (auto *number = dyn_cast<FloatLiteralExpr>(init))
    return " = " + llvm::to_string(llvm::format("%g", number->value));
  std::optional<int64_t> value = getConstant(tryFoldInteger(checker, init));
  if (value && getScalarKind(variable->type) == ScalarKind::Bool)
    return *value ? " = true" : " = false";
  return value ? " = " + std::to_string(*value) : "";
}

Signature Speller::spellCallable() {
  auto *callable = cast<CallableDecl>(decl);
  Signature signature{spellName(), {}};
  if (!isa<ConstructorDecl>(decl))
    signature.head = spellModifiers(decl) + spell(callable->resultType) + " " +
                     signature.head;
  signature.head += spellGenerics();
  for (ParamDecl *param : callable->params)
    signature.params.push_back(spellVariable(param));
  return signature;
}

std::string Speller::spellAggregate(AggregateDecl *aggregate) const {
  if (isa<ExtensionDecl>(decl))
    return "extension " + spell(aggregate->selfType);
  StringRef keyword = isa<EnumDecl>(decl)        ? "enum "
                      : isa<InterfaceDecl>(decl) ? "interface "
                                                 : "struct ";
  SmallVector<std::string> bases;
  if (auto *record = dyn_cast<StructDecl>(decl); record && record->baseField)
    bases.push_back(spell(record->baseField->type));
  // The checker adds those that are implied, and an interface's constraints.
  for (ConstraintDecl *base : aggregate->bases)
    if (!base->has(Modifier::Synthesized) &&
        base->subject == aggregate->selfType && !decl->getModule()->isCore)
      bases.push_back(spell(base->bound));
  return keyword.str() + spellName() + spellGenerics() +
         (bases.empty() ? "" : " : " + llvm::join(bases, ", "));
}

std::string Speller::spellAlias(TypeAliasDecl *alias) const {
  std::string target = spell(alias->type);
  // `float3` is spelled so everywhere else.
  if (target == decl->name && isa<VectorType, MatrixType>(alias->type)) {
    auto arguments = llvm::map_to_vector(
        alias->type->operands, [](Val *argument) { return argument->str(); });
    target =
        alias->type->decl->name.str() + "<" + llvm::join(arguments, ", ") + ">";
  }
  return "typealias " + spellName() + spellGenerics() + " = " + target;
}

std::string Speller::spell() {
  if (auto *variable = dyn_cast<VarDeclBase>(decl))
    return spellVariable(variable) + spellValue();
  if (auto *property = dyn_cast<PropertyDecl>(decl))
    return spellModifiers(decl) + "property " + spell(property->resultType) +
           " " + spellName();
  if (isa<CallableDecl>(decl))
    return spellCallable().str();
  if (auto *aggregate = dyn_cast<AggregateDecl>(decl))
    return spellAggregate(aggregate);
  if (auto *alias = dyn_cast<TypeAliasDecl>(decl))
    return spellAlias(alias);
  if (auto *param = dyn_cast<GenericParamDecl>(decl))
    return spellGenericParam(param);
  if (isa<EnumCaseDecl>(decl))
    return spellName() + spellValue();
  return (isa<NamespaceDecl>(decl) ? "namespace " : "associatedtype ") +
         spellName();
}

std::string spell(Analysis &analysis, DeclRef ref) {
  return Speller(analysis, ref).spell();
}

Signature spellCallable(Analysis &analysis, DeclRef ref) {
  return Speller(analysis, ref).spellCallable();
}

/// The names of the `count` parameters of a derivative of `function`. They are
/// empty where the parameters do not follow those of the function.
static SmallVector<StringRef> nameParams(Context &checker,
                                         const Derivative &derivative,
                                         bool takesThis, size_t count) {
  FunctionDecl *function = derivative.function;
  bool isReversed = llvm::any_of(derivative.modes, [](DerivativeMode mode) {
    return mode == DerivativeMode::Backward ||
           mode == DerivativeMode::ValueAndBackward;
  });
  SmallVector<bool> activity = getDeclaredActivity(checker, function);
  ArrayRef<bool> ofParams =
      ArrayRef(activity).drop_back().take_back(function->params.size());
  SmallVector<StringRef> names;
  if (takesThis)
    names.push_back("this");
  for (auto [param, isActive] : llvm::zip(function->params, ofParams))
    if (isActive || !isReversed || param->getDirection() != Direction::Out)
      names.push_back(param->name);
  if (isReversed && activity.back())
    names.push_back("resultGradient");
  return names.size() == count ? names : SmallVector<StringRef>(count);
}

static Derivative spellDerivative(Context &checker, const Candidate &candidate,
                                  ArrayRef<DerivativeMode> modes,
                                  FuncType *type) {
  static constexpr const char *keywords[] = {"fwd_diff", "bwd_diff",
                                             "value_and_bwd_diff", "__apply"};
  Derivative derivative{
      cast<FunctionDecl>(candidate.ref.decl), llvm::to_vector<1>(modes), {}};
  std::string name = derivative.function->name.str();
  for (DerivativeMode mode : modes)
    name = keywords[static_cast<int>(mode)] + ("(" + name + ")");
  derivative.signature.head = type->getResult()->str() + " " + name;
  bool takesThis = derivative.function->isInstanceMember() && !candidate.self;
  for (auto [param, paramName] :
       llvm::zip(type->getParams(), nameParams(checker, derivative, takesThis,
                                               type->getParams().size())))
    derivative.signature.params.push_back(
        StringRef(param->str() + " " + paramName.str()).rtrim().str());
  return derivative;
}

static SmallVector<DerivativeMode> getModes(Expr *term) {
  SmallVector<DerivativeMode> modes;
  for (; isa<DifferentiateExpr>(term);
       term = cast<DifferentiateExpr>(term)->operand)
    modes.insert(modes.begin(), cast<DifferentiateExpr>(term)->mode);
  return modes;
}

std::vector<Derivative> spellDerivatives(Analysis &analysis,
                                         DifferentiateExpr *written) {
  Context &checker = analysis.getChecker();
  auto *overloads = dyn_cast<OverloadsExpr>(getPrimal(written));
  if (!overloads)
    return {};
  SmallVector<DerivativeMode> modes = getModes(written);
  std::vector<Derivative> all;
  auto found = analysis.index.chosenDerivatives.find(overloads->loc);
  DifferentiateExpr *chosen =
      found == analysis.index.chosenDerivatives.end() ? nullptr : found->second;
  for (Candidate candidate : overloads->candidates) {
    DeclRef used =
        chosen ? cast<DeclRefExpr>(getPrimal(chosen))->ref : DeclRef();
    if (!isa<FunctionDecl>(candidate.ref.decl))
      continue;
    if (used.decl == candidate.ref.decl)
      candidate.ref = used;
    ensureSignature(checker, candidate.ref.decl);
    FuncType *type = inspectDerivative(checker, candidate, modes);
    if (!type)
      continue;
    Derivative derivative = spellDerivative(checker, candidate, modes, type);
    // A method is a candidate both with its object and without.
    bool isOutermost = chosen && getModes(chosen).size() == modes.size();
    if (used == candidate.ref && (!isOutermost || type == chosen->type))
      return {derivative};
    all.push_back(std::move(derivative));
  }
  return all;
}

} // namespace shader::server
