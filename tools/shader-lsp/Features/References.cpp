// Lists the references to a symbol, and renames it.

#include "Features/Features.h"
#include "Features/Usages.h"
#include "Features/Word.h"
#include "Library.h"
#include "Locator.h"

namespace shader::server {

/// Whether no other file can name `decl`.
static bool isLocal(Decl *decl) {
  return isa<ParamDecl, GenericParamDecl>(decl) ||
         isa_and_present<FunctionDecl>(decl->parent);
}

static Usages findUsages(Workspace &workspace, Analysis &analysis,
                         const Word &word) {
  Usages usages(word.text);
  usages.add(analysis);
  if (word.macro || llvm::any_of(word.meanings, [](DeclRef meaning) {
        return !isLocal(meaning.decl);
      }))
    usages.addWorkspace(workspace, word.span.path);
  return usages;
}

Answer findReferences(Workspace &workspace, Document &document,
                      const ReferenceParams &params) {
  Analysis &analysis = workspace.getAnalysis(document);
  std::optional<Word> word = findWord(analysis, document, params.position);
  if (!word)
    return json::Array();
  Usages::Symbol symbol =
      findUsages(workspace, analysis, *word).findSymbol(word->span);
  std::vector<Span> places;
  for (const Span &place : symbol.places)
    if (params.context.includeDeclaration ||
        !symbol.declarations.contains(place))
      places.push_back(place);
  return Locator(workspace).getLocations(places);
}

Answer highlight(Workspace &workspace, Document &document,
                 const PositionParams &params) {
  Analysis &analysis = workspace.getAnalysis(document);
  std::optional<Word> word = findWord(analysis, document, params.position);
  json::Array highlights;
  if (!word)
    return highlights;
  Usages usages(word->text);
  usages.add(analysis);
  for (const Span &place : usages.findSymbol(word->span).places)
    if (place.path == document.path)
      highlights.push_back(json::Object{
          {"range", document.text.getRange(place.begin, place.end)}});
  return highlights;
}

static llvm::Expected<Word> findRenamable(Analysis &analysis,
                                          const Document &document,
                                          lsp::Position position) {
  std::optional<Word> word = findWord(analysis, document, position);
  if (word && word->macro)
    return refuse("a macro cannot be renamed");
  if (!word || word->meanings.empty())
    return refuse("there is nothing to rename here");
  for (DeclRef meaning : word->meanings) {
    SourceLoc loc = meaning.decl->loc;
    if (!analysis.isSpelled(loc, word->text) ||
        analysis.sources.getFile(loc).isBuiltin ||
        isa<ConstructorDecl, SubscriptDecl, AccessorDecl>(meaning.decl))
      return refuse("'" + word->text +
                    "' is named by the language or its library");
  }
  return *word;
}

Answer prepareRename(Workspace &workspace, Document &document,
                     const PositionParams &params) {
  llvm::Expected<Word> word =
      findRenamable(workspace.getAnalysis(document), document, params.position);
  if (!word)
    return word.takeError();
  return document.text.getRange(word->span.begin, word->span.end);
}

/// Where `places` are once each of them holds `name`.
static std::set<Span> movePlaces(const std::set<Span> &places, StringRef name) {
  std::set<Span> moved;
  llvm::StringMap<int64_t> shifts;
  for (const Span &place : places) {
    int64_t &shift = shifts[place.path];
    uint32_t begin = place.begin + shift;
    moved.insert({place.path, begin, uint32_t(begin + name.size())});
    shift += std::ssize(name) - (place.end - place.begin);
  }
  return moved;
}

/// Checks the program as it would be. The new name must stand for the symbol
/// just where the old one did, so that it hides nothing and nothing hides it.
static llvm::Error verifyRename(Workspace &workspace, const Usages &before,
                                const std::set<Span> &places,
                                ArrayRef<Edit> edits, StringRef name) {
  Overlay renamed = workspace.apply(edits);
  Usages after(name);
  for (const auto &[root, reportCount] : before.reportCounts) {
    std::unique_ptr<Analysis> analysis = workspace.analyze(root, renamed);
    if (analysis->frontendReportCount > reportCount)
      return refuse("the name '" + name + "' would break " + root + ": " +
                    analysis->reports.back().message);
    after.add(*analysis);
  }
  std::set<Span> expected = movePlaces(places, name);
  if (after.findSymbol(*expected.begin()).places != expected)
    return refuse("the name '" + name +
                  "' would change what some use of it means");
  return llvm::Error::success();
}

Answer renameSymbol(Workspace &workspace, Document &document,
                    const RenameParams &params) {
  Analysis &analysis = workspace.getAnalysis(document);
  llvm::Expected<Word> word =
      findRenamable(analysis, document, params.position);
  if (!word)
    return word.takeError();
  if (!isName(params.newName))
    return refuse("'" + params.newName + "' is not a name");
  Usages usages = findUsages(workspace, analysis, *word);
  Usages::Symbol symbol = usages.findSymbol(word->span);
  if (symbol.places.empty())
    return refuse("there is nothing to rename here");
  if (llvm::any_of(symbol.declarations, [](const Span &declaration) {
        return Library::owns(declaration.path);
      }))
    return refuse("'" + word->text +
                  "' implements a requirement of the standard library");

  std::vector<Edit> edits;
  for (const Span &place : symbol.places)
    edits.push_back({place, params.newName});
  if (llvm::Error error =
          verifyRename(workspace, usages, symbol.places, edits, params.newName))
    return error;
  return Locator(workspace).getWorkspaceEdit(edits);
}

} // namespace shader::server
