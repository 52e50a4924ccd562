// Finds where the word at the cursor is declared, or the file that it names.

#include "Features/Features.h"
#include "Features/Word.h"
#include "Locator.h"

#include <set>

namespace shader::server {

/// The file that the `import` or the `include` on the cursor's line names.
static std::optional<Span> findNamedFile(Analysis &analysis,
                                         const Document &document,
                                         lsp::Position position) {
  auto isOnLine = [&](SourceLoc loc) {
    std::optional<Span> span = analysis.getSpan(loc);
    return span && span->path == document.path &&
           document.text.getPosition(span->begin).line == position.line;
  };
  for (const auto &[loc, path] : analysis.index.namedFiles)
    if (isOnLine(loc))
      return Span{getRealPath(path)};
  // A standard module is not searched for.
  for (Decl *member : analysis.program.getModules().front()->members)
    if (auto *import = dyn_cast<ImportDecl>(member);
        import && import->module && isOnLine(import->loc))
      return Span{analysis.sources.getFile(import->module->loc).path};
  return std::nullopt;
}

static SourceLoc getDefinitionLoc(Decl *decl) {
  if (auto *function = dyn_cast<FunctionDecl>(decl);
      function && function->definition)
    return function->definition->loc;
  // `float3` and its like are made on demand.
  if (auto *alias = dyn_cast<TypeAliasDecl>(decl); alias && !alias->loc)
    return alias->type->decl->loc;
  return decl->loc;
}

static SmallVector<SourceLoc> findTargets(Analysis &analysis, Word word) {
  if (word.macro)
    return {word.macro};
  if (word.derivative) {
    Expr *primal = getPrimal(word.derivative);
    for (auto role :
         {Index::Mention::Role::Use, Index::Mention::Role::Candidate})
      if (word.meanings.empty())
        word.meanings = analysis.index.find(primal->loc, role);
  }
  SmallVector<SourceLoc> targets;
  for (DeclRef ref : word.meanings)
    targets.push_back(getDefinitionLoc(ref.decl));
  return targets;
}

Answer findDefinition(Workspace &workspace, Document &document,
                      const PositionParams &params) {
  Analysis &analysis = workspace.getAnalysis(document);
  std::set<Span> spans;
  if (std::optional<Word> word = findWord(analysis, document, params.position))
    for (SourceLoc loc : findTargets(analysis, *word))
      if (std::optional<Span> span = analysis.getSpan(loc))
        spans.insert(*span);
  if (spans.empty())
    if (auto file = findNamedFile(analysis, document, params.position))
      spans.insert(*file);
  return Locator(workspace).getLocations({spans.begin(), spans.end()});
}

} // namespace shader::server
