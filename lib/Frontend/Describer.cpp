// Describes a checked program's declarations for its host.

#include "ShaderDialect/Frontend/Describer.h"

#include "IRGen/Queries.h"

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"
#include "ShaderDialect/Frontend/Basic/SourceManager.h"
#include "ShaderDialect/Frontend/Check/HostNames.h"
#include "ShaderDialect/Frontend/Modules/Program.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace shader::frontend {

static constexpr diag::Error unsuitableArguments{
    38002, "the generic arguments do not suit '{0}': {1}"};

static_assert(llvm::to_underlying(TypeInfo::Scalar::Double) ==
              llvm::to_underlying(ScalarKind::Double));

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

const TypeInfo *Describer::describe(Val *val) {
  if (isa<ModifiedType>(val))
    val = stripModifiers(val);
  if (const TypeInfo *known = describedTypes.lookup(val))
    return known;
  TypeInfo &info = types.emplace_back();
  describedTypes[val] = &info;
  info.name = val->str();
  info.isDependent = val->isDependent;
  if (isa<ParamType, ParamInt>(val)) {
    info.kind = TypeInfo::Kind::Generic;
  } else if (std::optional<int64_t> number = getConstant(val)) {
    info.kind = TypeInfo::Kind::Number;
    info.count = *number;
  } else if (auto *type = dyn_cast<DeclType>(val)) {
    describeParts(info, type);
  }
  if (isa<DeclType, ParamType>(val) && !isPack(val))
    info.isDifferentiable =
        getDifferentialType(program.getChecker(), cast<Type>(val)) != nullptr;
  return &info;
}

void Describer::describeParts(TypeInfo &info, DeclType *type) {
  using Kind = TypeInfo::Kind;
  Context &checker = program.getChecker();
  ensureSignature(checker, type->decl);
  StringRef name = type->decl->name;
  bool isCore = type->decl->getModule()->isCore;
  info.baseName = name;
  if (Attribute *exported = type->decl->findAttribute("PyExport"))
    for (Expr *argument : exported->arguments)
      if (auto *literal = dyn_cast<StringLiteralExpr>(argument))
        info.exportName = literal->value;
  info.isBuiltin =
      isCore ||
      program.getSourceContext().sources.getFile(type->decl->loc).isBuiltin;
  // What a pointer points to may be a type that never ends.
  if (isa<PointerType>(type))
    return;
  for (Val *argument : type->operands)
    info.arguments.push_back(describe(argument));

  auto setElements = [&](Kind kind, Val *element) {
    info.kind = kind;
    info.element = describe(element);
    info.count = info.arguments[1]->count;
  };
  Val *underlying = type;
  if (EnumDecl *enumeration = getEnumDecl(type))
    underlying = enumeration->tagType;
  else if (isCore && name == "Atomic")
    underlying = type->operands[0];

  if (std::optional<ScalarKind> scalar = getScalarKind(underlying)) {
    info.kind = Kind::Scalar;
    info.scalar = static_cast<TypeInfo::Scalar>(*scalar);
  } else if (isa<VectorType, ArrayType>(type)) {
    setElements(isa<VectorType>(type) ? Kind::Vector : Kind::Array,
                type->operands[0]);
  } else if (auto *matrix = dyn_cast<MatrixType>(type)) {
    setElements(Kind::Matrix, getRowType(checker, matrix));
  } else if (isa<TupleType>(type) && isa<Pack>(type->operands[0])) {
    info.kind = Kind::Tuple;
    for (Val *element : type->operands[0]->operands)
      info.fields.push_back(
          {.name = "_" + std::to_string(info.fields.size()),
           .type = describe(element),
           .isDifferentiable = getDifferentialType(checker, type) != nullptr});
  } else if (isCore && (name == "ConstantBuffer" || name == "ParameterBlock")) {
    info.kind = Kind::Group;
    info.element = info.arguments[0];
  } else if (isCore && type->decl->findAttribute("__intrinsic_type") &&
             (name.ends_with("StructuredBuffer") ||
              name.ends_with("ByteAddressBuffer"))) {
    info.kind = Kind::Buffer;
    info.element = info.arguments.empty() ? nullptr : info.arguments[0];
    info.isWritable = name != "StructuredBuffer" && name != "ByteAddressBuffer";
  } else if (isExistential(type)) {
    info.kind = Kind::Interface;
  } else if (!isCore || name.ends_with("StructuredBuffer") ||
             name == "DiffTensorView" || name == "AtomicAdd") {
    info.kind = Kind::Struct;
    addFields(info, type);
  }
}

void Describer::addFields(TypeInfo &info, DeclType *type) {
  Context &checker = program.getChecker();
  auto *record = cast<StructDecl>(type->decl);
  bool isDifferentiable = getDifferentialType(checker, type) != nullptr;
  for (VarDecl *field : getFields(checker, record)) {
    VariableInfo variable = describe(field, type->getRef());
    bool hasDerivative =
        isDifferentiable && getDifferentialField(checker, field);
    variable.isDifferentiable &= hasDerivative;
    if (field != record->baseField) {
      info.fields.push_back(std::move(variable));
      continue;
    }
    for (const VariableInfo &inherited : variable.type->fields)
      info.fields.emplace_back(inherited).isDifferentiable &= hasDerivative;
  }
}

const TypeInfo *Describer::findType(StringRef name) {
  Type *type = program.resolveTypeName(program.parseName(name));
  return type->hasError ? nullptr : describe(type);
}

//===----------------------------------------------------------------------===//
// Variables
//===----------------------------------------------------------------------===//

/// Text that means `value` in any scope, or nothing if it is not that simple.
static std::string spellConstant(Expr *value) {
  if (!value || !value->type || value->type->isDependent)
    return "";
  std::string conversion = "(" + value->type->str() + ")";
  if (auto *integer = dyn_cast<IntLiteralExpr>(value))
    return llvm::formatv("({0}({1}LL))", conversion, integer->value);
  if (auto *real = dyn_cast<FloatLiteralExpr>(value))
    return llvm::formatv("({0}({1:e17}L))", conversion, real->value);
  if (auto *name = dyn_cast<DeclRefExpr>(value);
      name && isa<VarDecl>(name->ref.decl) && name->ref.args.empty())
    return spellConstant(getStorage(cast<VarDecl>(name->ref.decl)) ==
                                     Storage::Constant &&
                                 !name->ref.decl->has(Modifier::Extern)
                             ? cast<VarDecl>(name->ref.decl)->init
                             : nullptr);

  auto spellAll = [](ArrayRef<Expr *> parts, const std::string &prefix,
                     StringRef separator) -> std::string {
    auto texts = llvm::map_to_vector(parts, spellConstant);
    if (llvm::is_contained(texts, ""))
      return "";
    return "(" + prefix + "(" + llvm::join(texts, separator) + "))";
  };
  if (auto *converted = dyn_cast<ConvertExpr>(value))
    return spellAll(converted->operand, conversion, "");
  if (auto *made = dyn_cast<ConstructExpr>(value);
      made && !isComposite(value->type))
    return spellAll(made->args, value->type->str(), ", ");
  if (auto *operation = dyn_cast<BuiltinOpExpr>(value)) {
    std::string sign = getSpelling(operation->op).str();
    return spellAll(operation->args, operation->args.size() == 1 ? sign : "",
                    sign);
  }
  return "";
}

static VariableInfo::Direction describeDirection(Direction direction) {
  if (direction == Direction::Out)
    return VariableInfo::Direction::Out;
  return isByReference(direction) ? VariableInfo::Direction::InOut
                                  : VariableInfo::Direction::In;
}

VariableInfo Describer::describe(VarDeclBase *variable, DeclRef substitution) {
  Context &checker = program.getChecker();
  ensureSignature(checker, variable);
  Type *type = substitute(checker, variable->type, substitution);
  VariableInfo info = {.name = variable->name.str(),
                       .type = describe(type),
                       .isNoDiff =
                           variable->has(Modifier::NoDiff) || isNoDiff(type),
                       .hasDefault = variable->init != nullptr,
                       .defaultValue = spellConstant(variable->init),
                       .semantic = variable->semantic.str(),
                       .isTransparent = variable->has(Modifier::Transparent)};
  info.isDifferentiable = info.type->isDifferentiable && !info.isNoDiff;
  if (auto *parameter = dyn_cast<ParamDecl>(variable))
    info.direction = describeDirection(parameter->getDirection());
  return info;
}

std::vector<VariableInfo> Describer::getParameters() {
  std::vector<VariableInfo> parameters;
  for (ModuleDecl *module : program.getModules())
    forEachMember(module, [&](Decl *member) {
      auto *variable = dyn_cast<VarDecl>(member);
      if (!variable || (getStorage(variable) != Storage::Uniform &&
                        !isSpecializationConstant(variable)))
        return;
      parameters.push_back(describe(variable, {variable, {}}));
      parameters.back().isDifferentiable = false;
      // A uniform's initializer is ignored.
      parameters.back().hasDefault &= isSpecializationConstant(variable);
    });
  return parameters;
}

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

void Describer::listNames(std::vector<std::string> &functionNames,
                          std::vector<std::string> &typeNames) {
  llvm::StringSet<> seen;
  forEachMember(program.getModules().front(), [&](Decl *member) {
    auto *function = dyn_cast<FuncDecl>(member);
    bool isFunction = function && !function->isRequirement() &&
                      !function->extension && !function->wrapped;
    if (member->name.empty() || member->has(Modifier::Synthesized) ||
        (!isFunction &&
         !isa<StructDecl, EnumDecl, InterfaceDecl, TypeAliasDecl>(member)))
      return;
    std::string name = getQualifiedName(member);
    if (seen.insert(name).second)
      (isFunction ? functionNames : typeNames).push_back(name);
  });
}

const FunctionInfo *Describer::describe(DeclRef function, StringRef name) {
  Context &checker = program.getChecker();
  auto *decl = cast<FunctionDecl>(function.decl);
  ensureDefinition(checker, decl);
  FunctionInfo &info = functions.emplace_back();
  origins[&info] = {function, name.str()};

  ArrayRef<GenericParamDecl *> generics = getAllParams(checker, decl);
  for (GenericParamDecl *open : generics.drop_front(function.args.size()))
    info.genericParameters.push_back(
        {open->name.str(), open->defaultValue != nullptr});
  size_t numOwn = decl->generics ? decl->generics->params.size() : 0;
  info.isMethod = decl->isInstanceMember();
  info.name = info.isMethod ? decl->name : name;
  if (numOwn && info.genericParameters.empty())
    info.name += "<" +
                 llvm::join(llvm::map_range(function.args.take_back(numOwn),
                                            std::mem_fn(&Val::str)),
                            ", ") +
                 ">";

  if (info.isMethod)
    info.parameters.push_back(
        {.name = "this",
         .type = describe(
             substitute(checker, getThisType(checker, decl), function)),
         .direction = describeDirection(decl->getThisDirection()),
         .isDifferentiable = hasDifferentiableThis(checker, decl)});
  for (ParamDecl *parameter : decl->params)
    info.parameters.push_back(describe(parameter, function));
  Type *result = substitute(checker, decl->resultType, function);
  if (!isVoid(result)) {
    bool declines = decl->has(Modifier::NoDiff);
    const TypeInfo *type = describe(result);
    info.result = {.name = "result",
                   .type = type,
                   .direction = VariableInfo::Direction::Out,
                   .isDifferentiable = type->isDifferentiable && !declines,
                   .isNoDiff = declines};
  }

  for (Attribute *attribute : decl->modifiers.attributes)
    info.attributes.push_back(attribute->name.str());
  info.isComputeEntryPoint =
      decl->findAttribute("shader")
          ? getWord(decl->findAttribute("shader")).equals_insensitive("compute")
          : decl->findAttribute("numthreads") != nullptr;
  info.isDifferentiable =
      getDifferentiability(checker, decl) != Differentiability::None;
  return &info;
}

std::vector<const FunctionInfo *> Describer::findFunctions(StringRef name) {
  Expr *parsed = program.parseName(name);
  // The arguments are spelled again once all of them are known.
  if (auto *application = dyn_cast<GenericAppExpr>(parsed)) {
    const SourceManager &sources = program.getSourceContext().sources;
    size_t last = sources.getPresumedLoc(application->base->loc).column;
    name = name.take_front(name.find('<', last - 1));
  }
  std::vector<const FunctionInfo *> found;
  for (DeclRef function : resolveFunctions(program.getChecker(), parsed,
                                           program.getModules().front()))
    found.push_back(describe(function, name));
  return found;
}

const FunctionInfo *Describer::specialize(const FunctionInfo &function,
                                          ArrayRef<std::string> arguments) {
  auto [generic, name] = origins.at(&function);
  auto *application = dyn_cast<GenericAppExpr>(
      program.parseName("f<" + llvm::join(arguments, ", ") + ">"));
  if (!application && !arguments.empty())
    return nullptr;
  DeclRef instance = completeGenericArgs(
      program.getChecker(), generic,
      application ? ArrayRef(application->args) : ArrayRef<Expr *>(),
      program.getModules().front(), unsuitableArguments);
  return instance ? describe(instance, name) : nullptr;
}

} // namespace shader::frontend
