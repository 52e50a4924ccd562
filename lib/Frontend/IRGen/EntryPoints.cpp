// Finds the entry points, and gives each its stage and its execution modes.

#include "ModuleEmitter.h"

#include "ShaderDialect/Dialect/Decorations.h"
#include "ShaderDialect/Frontend/FrontendOptions.h"
#include "ShaderDialect/Frontend/Modules/Program.h"

#include "llvm/ADT/StringExtras.h"

using namespace shader::frontend;

static std::string normalizeStage(StringRef name) {
  return name.equals_insensitive("pixel") ? "fragment" : name.lower();
}

/// The stage that the attributes of `function` give it; empty if none does.
static std::string getDeclaredStage(const FunctionDecl *function) {
  if (Attribute *attribute = findAttribute(function, "shader"))
    return normalizeStage(getWord(attribute));
  return findAttribute(function, "numthreads") ? "compute" : "";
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
  if (matches.empty())
    diags.report({}, diag::entryPointNotFound, name);
  else
    diags.report(matches[1]->loc, diag::entryPointOverloaded, name);
  return nullptr;
}

void ModuleEmitter::addEntryPoint(FunctionDecl *function,
                                  StringRef requestedStage) {
  std::string declared = getDeclaredStage(function);
  std::string name =
      requestedStage.empty() ? declared : normalizeStage(requestedStage);
  if (name.empty())
    return diags.report(function->loc, diag::entryPointWithoutStage,
                        function->name);
  std::optional<ir::Stage> stage = ir::symbolizeStage(name);
  if (!stage)
    return diags.report(function->loc, diag::unsupportedStage, name);
  if (!getAllParams(checker, function).empty())
    return diags.report(function->loc, diag::entryPointGeneric, function->name);
  if (!declared.empty() && declared != name)
    diags.report(function->loc, diag::stageMismatch, function->name, declared,
                 name);
  entryPoints[function] = *stage;
  getSymbol(function, Form::EntryPoint, nullptr);
}

void ModuleEmitter::addEntryPoints() {
  for (const EntryPointRequest &request : options.entryPoints)
    if (FunctionDecl *function = findEntryPoint(request.name))
      addEntryPoint(function, request.stage);
  if (!options.entryPoints.empty())
    return;
  forEachMember(program.getModules().front(), [&](Decl *member) {
    if (isFreeFunction(member) && !member->generics &&
        !getDeclaredStage(cast<FunctionDecl>(member)).empty())
      addEntryPoint(cast<FunctionDecl>(member), "");
  });
}

void ModuleEmitter::describeEntryPoint(ir::FuncOp op, FunctionDecl *function) {
  ir::Stage stage = entryPoints.lookup(function);
  mlir::NamedAttrList list;
  if (stage == ir::Stage::Compute) {
    SmallVector<mlir::Attribute> sizes(3, getInteger(1));
    if (Attribute *attribute = findAttribute(function, "numthreads"))
      for (auto [size, value] : llvm::zip(sizes, attribute->values))
        size = lower(value);
    list.set(ir::decoration::numThreads, builder.getArrayAttr(sizes));
  }
  if (Attribute *attribute = findAttribute(function, "WaveSize");
      attribute && !attribute->values.empty())
    list.set(ir::decoration::waveSize, lower(attribute->values[0]));
  if (findAttribute(function, "earlydepthstencil"))
    list.set(ir::decoration::earlyDepthStencil, builder.getUnitAttr());

  op.setStage(stage);
  op.setSourceName(function->name);
  op.setDecorationsAttr(list.getDictionary(context));
  if (mlir::DictionaryAttr result = getResultDecorations(function);
      !result.empty())
    op.setResultDecorationsAttr(result);
  for (ParamDecl *param : function->params)
    noteExternalType(param->type);
}
