// Finds the entry points, and gives each its stage and its execution modes.

#include "ModuleEmitter.h"

#include "ShaderDialect/Frontend/Basic/SourceManager.h"
#include "ShaderDialect/Frontend/FrontendOptions.h"
#include "ShaderDialect/Frontend/Modules/Program.h"

#include "llvm/ADT/StringExtras.h"

using namespace shader::frontend;

static std::string normalizeStage(StringRef name) {
  const ir::StageInfo *stage = shader::lookupStage(name.lower());
  return stage && stage->isSupported() ? stage->name.str() : name.lower();
}

/// The stage that the attributes of `function` give it; empty if none does.
static std::string getDeclaredStage(const FunctionDecl *function) {
  if (Attribute *attribute = function->findAttribute("shader"))
    return normalizeStage(getWord(attribute));
  if (!function->findAttribute("numthreads"))
    return "";
  return function->findAttribute("outputtopology") ? "mesh" : "compute";
}

static bool isFreeFunction(const Decl *decl) {
  const auto *function = dyn_cast<FuncDecl>(decl);
  return function && function->hasBody() && !function->isInstanceMember();
}

FunctionDecl *ModuleEmitter::findEntryPoint(StringRef name) {
  std::string wanted = llvm::join(llvm::split(name, "::"), ".");
  SmallVector<FunctionDecl *, 1> matches;
  for (ModuleDecl *user : program.getModules()) {
    forEachMember(user, [&](Decl *member) {
      if (isFreeFunction(member) && name.ends_with(member->name) &&
          getQualifiedName(member) == wanted)
        matches.push_back(cast<FunctionDecl>(member));
    });
    if (!matches.empty())
      break;
  }
  auto lacksStage = [](FunctionDecl *function) {
    return getDeclaredStage(function).empty();
  };
  if (!llvm::all_of(matches, lacksStage))
    llvm::erase_if(matches, lacksStage);
  if (matches.size() == 1)
    return matches.front();
  const SourceFile &input = program.getSourceContext().sources.getFile(
      program.getModules().front()->loc);
  if (matches.empty())
    diags.report(input.start + input.text.size(), diag::entryPointNotFound,
                 name);
  else
    diags.report(matches[1]->loc, diag::entryPointOverloaded, name);
  return nullptr;
}

/// The Pack of the arguments in a `name` such as "main<Matte, 4>"; null after
/// reporting that they do not suit `function`.
Val *ModuleEmitter::getEntryPointArgs(FunctionDecl *function, StringRef name) {
  auto *application = name.contains('<')
                          ? dyn_cast<GenericAppExpr>(program.parseName(name))
                          : nullptr;
  DeclRef ref = resolveGenericArgs(checker, function,
                                   application ? ArrayRef(application->args)
                                               : ArrayRef<Expr *>(),
                                   program.getModules().front());
  return ref ? ast.get<Pack>(nullptr, ref.args) : nullptr;
}

/// Reports each interface value in `type` at the declaration that holds it.
void ModuleEmitter::checkVarying(Decl *holder, Val *type,
                                 llvm::DenseSet<Val *> &seen) {
  if (!type || holder->has(Modifier::Uniform))
    return;
  if (isExistential(type))
    return diags.report(holder->loc, diag::existentialVarying, holder->name);
  if (isa<ArrayType, TupleType, Pack, ModifiedType>(type) ||
      getBuiltin(type) == Builtin::Optional)
    for (Val *operand : type->operands)
      checkVarying(holder, operand, seen);
  StructDecl *record = getStructDecl(type);
  if (record && !record->getModule()->isCore && seen.insert(type).second)
    for (VarDecl *field : getStoredFields(record))
      checkVarying(field, resolve(field->type, cast<DeclType>(type)->getRef()),
                   seen);
}

void ModuleEmitter::addEntryPoint(FunctionDecl *function,
                                  const EntryPointRequest &request) {
  StringRef requestedStage = request.stage;
  std::string declared = getDeclaredStage(function);
  std::string name =
      requestedStage.empty() ? declared : normalizeStage(requestedStage);
  if (name.empty())
    return diags.report(function->loc, diag::entryPointWithoutStage,
                        function->name);
  const StageInfo *stage = lookupStage(name);
  if (!stage || !stage->isSupported())
    return diags.report(function->loc, diag::unsupportedStage, name,
                        listStages());
  Val *args = getEntryPointArgs(function, request.name);
  if (!args)
    return;
  // `[numthreads]` alone suits any stage that has a workgroup.
  if (!declared.empty() && declared != name &&
      (function->findAttribute("shader") || !stage->hasWorkgroup))
    diags.report(function->loc, diag::stageMismatch, function->name, declared,
                 name);
  if (stage->hasLocations) {
    ensureSignature(checker, function);
    llvm::DenseSet<Val *> seen;
    for (ParamDecl *param : function->params)
      checkVarying(param, param->type, seen);
    checkVarying(function, function->resultType, seen);
  }
  entryPoints[function] = stage->stage;
  getSymbol(function, Form::EntryPoint,
            args->operands.empty() ? nullptr : args);
}

void ModuleEmitter::addEntryPoints() {
  for (const EntryPointRequest &request : options.entryPoints)
    if (FunctionDecl *function =
            findEntryPoint(StringRef(request.name).split('<').first))
      addEntryPoint(function, request);
  if (!options.entryPoints.empty())
    return;
  forEachMember(program.getModules().front(), [&](Decl *member) {
    if (isFreeFunction(member) && !member->generics &&
        !getDeclaredStage(cast<FunctionDecl>(member)).empty())
      addEntryPoint(cast<FunctionDecl>(member), {});
  });
}

void ModuleEmitter::describeEntryPoint(ir::FuncOp op,
                                       const Definition &definition) {
  auto *function = cast<FunctionDecl>(definition.decl);
  auto lowerSize = [&](Val *size) {
    return dyn_cast<ir::IntegerExprAttr>(
        lower(size ? resolve(size, definition.getSubstitution()) : nullptr));
  };
  auto has = [&](StringRef name) {
    return function->findAttribute(name) != nullptr;
  };
  ir::EntryPointAttr::Values modes{
      .primitives = getPrimitiveModes(definition),
      .earlyDepthStencil = has("earlydepthstencil"),
      .maximallyReconverges = has("MaximallyReconverges"),
      .quadDerivatives = has("QuadDerivatives"),
      .requireFullQuads = has("RequireFullQuads")};
  Stage stage = entryPoints.lookup(function);
  if (getStageInfo(stage).hasWorkgroup) {
    modes.numthreads.assign(3, ir::IntegerExprAttr::get(context, 1));
    if (Attribute *attribute = function->findAttribute("numthreads"))
      for (auto [size, value] : llvm::zip(modes.numthreads, attribute->values))
        size = lowerSize(value);
    if (has("DerivativeGroupLinear"))
      modes.derivativeGroup = ir::DerivativeGroup::Linear;
    else if (has("DerivativeGroupQuad"))
      modes.derivativeGroup = ir::DerivativeGroup::Quad;
  }
  if (Attribute *attribute = function->findAttribute("WaveSize");
      attribute && !attribute->values.empty())
    modes.waveSize = lowerSize(attribute->values[0]);
  ir::FunctionDecorationsAttr::Values decorations =
      op.getDecorations().getValues();
  decorations.userAttributes = getUserAttributes(function);

  op.setStage(stage);
  op.setEntryPointAttr(ir::EntryPointAttr::get(context, modes));
  op.setSourceName(function->name);
  op.setDecorationsAttr(ir::FunctionDecorationsAttr::get(context, decorations));
  if (ir::DecorationsAttr result = getResultDecorations(function))
    op.setResultDecorationsAttr(result);
  for (ParamDecl *param : function->params)
    noteExternalType(resolve(param->type, definition.getSubstitution()));
}
