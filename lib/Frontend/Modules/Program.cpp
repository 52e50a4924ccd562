// Connects the loader, the parser and the checker.

#include "ShaderDialect/Frontend/Modules/Program.h"

#include "Loader.h"

#include "ShaderDialect/Frontend/AST/Expr.h"
#include "ShaderDialect/Frontend/Basic/Diagnostics.h"
#include "ShaderDialect/Frontend/Basic/SourceManager.h"
#include "ShaderDialect/Frontend/FrontendOptions.h"

using namespace shader::frontend;

Program::Program(const FrontendOptions &options, SourceManager &sources,
                 DiagnosticEngine &diags, Observer *observer)
    : context{options, sources, identifiers, diags, observer},
      core(ast, context) {}

bool Program::loadAndCheck() {
  modules = loadModules(ast, core, context);
  checker = createContext(
      ast, context.diags, core.getModule(),
      [this](FunctionDecl *function, NameClassifier classify) {
        return parseBody(function, {ast, context.diags, classify});
      },
      context.options.shortCircuits, context.observer);
  checkModules(*checker, modules);
  return !context.diags.hasErrors();
}

Expr *Program::parseName(StringRef text) {
  // The sources outlive this object, so they must own the text.
  std::string name = ("<command line: " + text + ">").str();
  if (!context.sources.exists(name))
    context.sources.addMemoryFile(name, text);
  const SourceFile *file = context.openFile(name, {});
  if (!file)
    return ast.create<ErrorExpr>(SourceLoc());
  return parseTypeName(preprocess(*file, context),
                       {ast, context.diags, CoreLibrary::classify});
}
