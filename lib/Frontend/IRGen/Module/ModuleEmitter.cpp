// Starts from the roots of a program, and emits until nothing more is named.

#include "ModuleEmitter.h"

#include "ShaderDialect/Dialect/Format.h"
#include "ShaderDialect/Frontend/Basic/SourceManager.h"
#include "ShaderDialect/Frontend/FrontendOptions.h"
#include "ShaderDialect/Frontend/IRGen/IRGen.h"
#include "ShaderDialect/Frontend/Modules/Program.h"
#include "ShaderDialect/Layout/Reflection.h"

using namespace shader::frontend;

ModuleEmitter::ModuleEmitter(Program &program, mlir::MLIRContext &context)
    : program(program), checker(program.getChecker()), ast(program.getAST()),
      diags(program.getSourceContext().diags), context(&context),
      options(program.getSourceContext().options), builder(&context) {
  context.loadDialect<ir::SlangIRDialect>();
  module = mlir::ModuleOp::create(getLoc(program.getModules().front()->loc));
  ir::setFormatVersion(*module);
}

mlir::Location ModuleEmitter::getLoc(SourceLoc loc) {
  const SourceManager &sources = program.getSourceContext().sources;
  if (!loc || sources.getFile(loc).isBuiltin)
    return builder.getUnknownLoc();
  PresumedLoc position = sources.getPresumedLoc(loc);
  if (!lastPath || lastPath.getValue() != position.path)
    lastPath = builder.getStringAttr(position.path);
  return mlir::FileLineColLoc::get(lastPath, position.line, position.column);
}

/// The library's own `&&` and `||` always do, as they guard its accesses.
bool ModuleEmitter::shortCircuitsAt(SourceLoc loc) {
  return options.shortCircuits || isa<mlir::UnknownLoc>(getLoc(loc));
}

void ModuleEmitter::reportUnsupported(const llvm::Twine &what) {
  diags.report(currentLoc, diag::cannotLower, what);
}

Val *ModuleEmitter::resolve(Val *val, DeclRef substitution) {
  return substitution && val->isDependent
             ? substitute(checker, val, substitution)
             : val;
}

DeclRef ModuleEmitter::resolve(DeclRef ref, DeclRef substitution) {
  return substitution ? substitute(checker, ref, substitution) : ref;
}

/// In the order of their bindings, which is breadth-first through imports, and
/// within a module through namespaces.
static SmallVector<VarDecl *> getShaderParameters(ArrayRef<ModuleDecl *> all) {
  SmallVector<VarDecl *> parameters;
  llvm::SmallSetVector<ModuleDecl *, 8> modules;
  modules.insert(all.front());
  for (size_t next = 0; next != modules.size(); ++next) {
    SmallVector<ContainerDecl *> scopes{modules[next]};
    for (size_t scope = 0; scope != scopes.size(); ++scope)
      for (Decl *member : scopes[scope]->members) {
        auto *variable = dyn_cast<VarDecl>(member);
        if (variable && getStorage(variable) >= Storage::Uniform)
          parameters.push_back(variable);
        else if (auto *nested = dyn_cast<ContainerDecl>(member))
          scopes.push_back(nested);
        else if (auto *import = dyn_cast<ImportDecl>(member);
                 import && import->module)
          modules.insert(import->module);
      }
    if (next + 1 == modules.size())
      modules.insert_range(all);
  }
  return parameters;
}

void ModuleEmitter::surveyModules() {
  SmallVector<Decl *> externs;
  for (ModuleDecl *user : program.getModules())
    forEachMember(user, [&](Decl *member) {
      noteLinkage(member);
      if (member->has(Modifier::Extern))
        externs.push_back(member);
      auto *decl = dyn_cast<StaticAssertDecl>(member);
      auto *assertion = decl ? dyn_cast<StaticAssertExpr>(decl->call) : nullptr;
      if (assertion && !isa<IntLiteralExpr>(assertion->condition))
        lateAssertions.push_back(assertion);
    });
  for (Decl *decl : externs)
    checkLink(decl);
}

void ModuleEmitter::addRoots() {
  for (VarDecl *parameter : getShaderParameters(program.getModules()))
    getInstance(getIdentityRef(checker, parameter));
  addEntryPoints();
  for (const ConformanceRequest &request : options.conformances)
    addConformance(request);
  // A function that loses a derivative is wrong even if nothing calls it.
  auto isWanted = [&](FunctionDecl *function) {
    return options.emitAllFunctions ||
           getDifferentiability(checker, function) != Differentiability::None;
  };
  forEachMember(program.getModules().front(), [&](Decl *member) {
    auto *function = dyn_cast<FunctionDecl>(member);
    if (function && function->hasBody() &&
        !function->has(Modifier::Synthesized) &&
        !entryPoints.contains(function) && isWanted(function))
      getInstance(getIdentityRef(checker, function));
  });
}

void ModuleEmitter::emitDefinition(const Definition &definition) {
  currentLoc = definition.decl->loc;
  if (isa<ConstraintDecl>(definition.decl))
    return emitTable(definition);
  ensureDefinition(checker, definition.decl);
  if (diags.hasErrors())
    return;
  if (isa<FunctionDecl>(definition.decl))
    emitFunction(definition);
  else if (definition.form == Form::Initializer)
    emitInitializer(definition);
  else
    emitGlobal(definition);
}

void ModuleEmitter::emitScheduled() {
  do {
    for (; !scheduled.empty() && !diags.hasErrors(); scheduled.pop_front())
      emitDefinition(scheduled.front());
    while (asksForDerivatives && !withheldDerivatives.empty()) {
      auto [op, definition] = withheldDerivatives.pop_back_val();
      describeDerivatives(op, definition);
      attachCustomDerivatives(op, definition);
    }
    addDynamicConformances();
  } while (!diags.hasErrors() && (fillTables() || !scheduled.empty()));
}

mlir::OwningOpRef<mlir::ModuleOp> ModuleEmitter::run() {
  surveyModules();
  addRoots();
  emitScheduled();
  for (Table &table : tables) {
    table.op.setEntriesAttr(table.entries.getDictionary(context));
    if (auto dynamic = dynamicIDs.find(table.definition.symbol);
        dynamic != dynamicIDs.end()) {
      table.op.setDynamic(true);
      table.op.setId(dynamic->second);
    }
  }
  for (auto &[decl, interface] : interfaces)
    interface->op.setRequirementsAttr(
        builder.getArrayAttr(llvm::to_vector_of<mlir::Attribute>(
            llvm::make_second_range(interface->keys))));
  if (!hashedStrings.empty())
    (*module)->setAttr(ir::hashedStringsAttrName,
                       hashedStrings.getDictionary(context));
  return std::move(module);
}

mlir::OwningOpRef<mlir::ModuleOp>
shader::frontend::generateIR(Program &program, mlir::MLIRContext &context) {
  return ModuleEmitter(program, context).run();
}
