// Parses the inputs, and follows `__include` and `import` to the other files.

#include "Loader.h"

#include "ShaderDialect/Frontend/Basic/SourceManager.h"
#include "ShaderDialect/Frontend/Diagnostics/Parse.h"
#include "ShaderDialect/Frontend/FrontendOptions.h"
#include "ShaderDialect/Support/Limits.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

using namespace shader;
using namespace shader::frontend;

namespace {
/// A module whose files are being read.
struct OpenModule {
  ModuleDecl *decl;
  /// The import that led here; null for the inputs.
  ImportDecl *importer = nullptr;
  /// What `implementing` may call it, in canonical spelling.
  llvm::StringSet<> names;
  llvm::StringSet<> files;
  std::deque<FileReference> includes;
  SmallVector<ImportDecl *> imports;
};

class Loader {
public:
  Loader(ASTContext &ast, CoreLibrary &core, const SourceContext &context)
      : ast(ast), core(core), context(context), diags(context.diags) {}

  SmallVector<ModuleDecl *> run();

private:
  OpenModule createModule(ImportDecl *importer);
  std::optional<std::string> findFile(FileReference reference) const;
  ParsedFile parseInto(OpenModule &module, const SourceFile &file);
  void addPrimaryFile(OpenModule &module, const SourceFile &file);
  bool addIncludedFile(OpenModule &module, FileReference reference);
  void finish(OpenModule &module);
  ModuleDecl *resolve(ImportDecl *import);
  void reportCycle(ImportDecl *import, ModuleDecl *target);

  ASTContext &ast;
  CoreLibrary &core;
  const SourceContext &context;
  DiagnosticEngine &diags;
  SmallVector<ModuleDecl *> modules;
  llvm::StringMap<ModuleDecl *> modulesByFile;
  /// The modules that are waiting for an import, outermost first.
  SmallVector<const OpenModule *> stack;
};
} // namespace

static std::string withExtension(StringRef path) {
  return (path + (path.ends_with(".slang") ? "" : ".slang")).str();
}

/// A module's name may have `_` where its file's has `-`.
static std::string withHyphens(StringRef path) {
  std::string result(path);
  llvm::replace(result, '_', '-');
  return result;
}

static std::string getCanonicalName(StringRef path) {
  StringRef name =
      llvm::sys::path::filename(path, llvm::sys::path::Style::windows);
  name.consume_back(".slang");
  return withHyphens(name.lower());
}

std::optional<std::string> Loader::findFile(FileReference reference) const {
  std::string name = withExtension(reference.path);
  for (const std::string &spelling : {name, withHyphens(name)})
    if (std::optional<std::string> path =
            context.findFile(spelling, reference.loc))
      return path;
  bool hasExtension = llvm::sys::path::has_extension(reference.path);
  return hasExtension ? context.findFile(reference.path, reference.loc)
                      : std::nullopt;
}

OpenModule Loader::createModule(ImportDecl *importer) {
  modules.push_back(ast.create<ModuleDecl>(SourceLoc()));
  return {modules.back(), importer};
}

ParsedFile Loader::parseInto(OpenModule &module, const SourceFile &file) {
  PreprocessedFile tokens = preprocess(file, context);
  if (!tokens.isComplete) {
    diags.markAllLost();
    for (const Token &token : tokens.tokens)
      diags.markBroken(token.loc);
  }
  ModuleDecl *decl = module.decl;
  decl->languageVersion =
      std::max(decl->languageVersion, tokens.languageVersion);
  tokens.languageVersion = decl->languageVersion;
  ParsedFile parsed =
      parseFile(std::move(tokens), decl, {ast, diags, CoreLibrary::classify});
  if (parsed.module || parsed.usesVisibility || !parsed.includes.empty())
    decl->isLegacy = false;
  llvm::append_range(decl->modifiers.attributes, parsed.attributes);
  llvm::append_range(module.includes, parsed.includes);
  llvm::append_range(module.imports, parsed.imports);
  return parsed;
}

void Loader::addPrimaryFile(OpenModule &module, const SourceFile &file) {
  std::string identity = context.sources.getIdentity(file.path);
  if (!module.files.insert(identity).second)
    return;
  modulesByFile[identity] = module.decl;
  if (!module.decl->loc) {
    module.decl->loc = file.start;
    module.decl->name = llvm::sys::path::stem(file.path);
  }
  module.names.insert(getCanonicalName(file.path));
  ParsedFile parsed = parseInto(module, file);
  if (parsed.module && !parsed.module->path.empty()) {
    module.decl->name = parsed.module->path;
    module.names.insert(getCanonicalName(parsed.module->path));
  }
  if (parsed.implementing && module.importer) {
    diags.report(module.importer->loc, diag::importOfPart,
                 module.importer->path, parsed.implementing->path);
    diags.markAllLost();
  }
}

/// Returns false if the file cannot be read.
bool Loader::addIncludedFile(OpenModule &module, FileReference reference) {
  std::optional<std::string> path = findFile(reference);
  if (!path) {
    diags.report(reference.loc, diag::moduleNotFound,
                 withExtension(reference.path));
    return false;
  }
  if (!module.files.insert(context.sources.getIdentity(*path)).second)
    return true;
  const SourceFile *file = context.openFile(*path, reference.loc);
  if (!file)
    return false;
  unsigned errorsBefore = diags.getErrorCount();
  std::optional<FileReference> owner = parseInto(module, *file).implementing;
  if (!owner && diags.getErrorCount() == errorsBefore)
    diags.report(reference.loc, diag::missingImplementing, *path);
  else if (owner && !module.names.contains(getCanonicalName(owner->path)))
    diags.report(owner->loc, diag::implementsOtherModule, owner->path,
                 module.decl->name);
  return true;
}

void Loader::finish(OpenModule &module) {
  for (; !module.includes.empty(); module.includes.pop_front())
    if (!addIncludedFile(module, module.includes.front()))
      diags.markAllLost();
  stack.push_back(&module);
  for (ImportDecl *import : module.imports)
    if (import->module = resolve(import); !import->module)
      diags.markAllLost();
  stack.pop_back();
}

/// Reports `import` if `target` is waiting for it.
void Loader::reportCycle(ImportDecl *import, ModuleDecl *target) {
  auto *first = llvm::find_if(
      stack, [&](const OpenModule *open) { return open->decl == target; });
  if (first == stack.end())
    return;
  diags.report(import->loc, diag::importCycle, target->name);
  for (const OpenModule *open : llvm::make_range(first + 1, stack.end()))
    diags.report(open->importer->loc, diag::importedHere, open->importer->path);
}

ModuleDecl *Loader::resolve(ImportDecl *import) {
  std::optional<std::string> path = findFile({import->path, import->loc});
  // A user's `tensor.slang` that says `import tensor;` means the library's. So
  // does the import that `#version` stands for, whatever lies beside the file.
  bool isImporter =
      path && modulesByFile.lookup(context.sources.getIdentity(*path)) ==
                  stack.back()->decl;
  const SourceFile *file = path && !isImporter && import->path != "glsl"
                               ? nullptr
                               : core.openModule(withExtension(import->path));
  if (file)
    path.reset();
  if (!path && !file) {
    diags.report(import->loc, diag::moduleNotFound,
                 withExtension(import->path));
    return nullptr;
  }
  if (ModuleDecl *known = modulesByFile.lookup(
          context.sources.getIdentity(path ? *path : file->path))) {
    reportCycle(import, known);
    return known;
  }
  if (stack.size() > limits::includeDepth) {
    diags.report(import->loc, diag::importsTooDeep, limits::includeDepth);
    return nullptr;
  }
  if (path)
    file = context.openFile(*path, import->loc);
  if (!file)
    return nullptr;
  OpenModule module = createModule(import);
  addPrimaryFile(module, *file);
  finish(module);
  return module.decl;
}

SmallVector<ModuleDecl *> Loader::run() {
  OpenModule module = createModule(nullptr);
  for (const std::string &path : context.options.inputs)
    if (const SourceFile *file = context.openFile(path, {}))
      addPrimaryFile(module, *file);
    else
      diags.markAllLost();
  finish(module);
  return std::move(modules);
}

SmallVector<ModuleDecl *>
shader::frontend::loadModules(ASTContext &ast, CoreLibrary &core,
                              const SourceContext &context) {
  return Loader(ast, core, context).run();
}
