// Lists what could be written at the cursor.
//
// The file is checked with `cursorName` in place of the word that is being
// typed. The checker cannot find that name, and says what it would have found.

#include "Features/Comments.h"
#include "Features/Features.h"
#include "Features/Spelling.h"
#include "Tokens.h"

#include "ShaderDialect/Frontend/Check/Inspection.h"
#include "ShaderDialect/Frontend/Lex/Keywords.h"
#include "ShaderDialect/Frontend/Modules/LibrarySources.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace shader::server {

using ItemKind = lsp::CompletionItemKind;

static ItemKind getItemKind(Decl *decl) {
  switch (decl->kind) {
  case DeclKind::Namespace:
    return ItemKind::Module;
  case DeclKind::Enum:
    return ItemKind::Enum;
  case DeclKind::EnumCase:
    return ItemKind::EnumMember;
  case DeclKind::Interface:
    return ItemKind::Interface;
  case DeclKind::Func:
    return decl->isMember() ? ItemKind::Method : ItemKind::Function;
  case DeclKind::Property:
    return ItemKind::Property;
  case DeclKind::Var:
  case DeclKind::Param:
    return decl->isInstanceMember()              ? ItemKind::Field
           : isConstant(cast<VarDeclBase>(decl)) ? ItemKind::Constant
                                                 : ItemKind::Variable;
  case DeclKind::GenericParam:
  case DeclKind::AssociatedType:
    return ItemKind::TypeParameter;
  default:
    return ItemKind::Struct;
  }
}

namespace {
/// Keeps the first item of each name. Editors list them in this order.
class Completions {
public:
  /// Whether to leave out `name`: an operator, the library's own business, or
  /// one that is listed already.
  bool skips(StringRef name) const {
    return name.empty() || name.starts_with("__") || names.contains(name) ||
           (name.front() != '_' && llvm::isPunct(name.front()));
  }
  void add(lsp::CompletionItem item);
  void add(StringRef name, ItemKind kind, StringRef detail = {});
  void add(Analysis &analysis, DeclRef ref);

  lsp::CompletionList list;

private:
  llvm::StringSet<> names;
};
} // namespace

void Completions::add(lsp::CompletionItem item) {
  if (skips(item.label))
    return;
  names.insert(item.label);
  item.sortText = llvm::formatv("{0,0+6}", list.items.size());
  list.items.push_back(std::move(item));
}

void Completions::add(StringRef name, ItemKind kind, StringRef detail) {
  lsp::CompletionItem item(toValidUTF8(name), kind);
  item.detail = detail;
  add(std::move(item));
}

void Completions::add(Analysis &analysis, DeclRef ref) {
  if (skips(ref.decl->name))
    return;
  lsp::CompletionItem item(ref.decl->name, getItemKind(ref.decl));
  item.detail = spell(analysis, ref);
  if (std::string comment = findComment(analysis, ref.decl); !comment.empty())
    item.documentation = {lsp::MarkupKind::Markdown, std::move(comment)};
  add(std::move(item));
}

/// What every file can name. It takes a check of the whole core library.
static lsp::CompletionList listBuiltins() {
  Analysis analysis({.compilation = {.frontend = {.inputs = {"empty"}}}},
                    {{"empty", ""}});
  CoreLibrary &core = analysis.program.getCoreLibrary();
  core.loadAll();
  // Looking anything up brings all that is loaded into the checker's index.
  getBuiltinDecl(analysis.getChecker(), Builtin::Float);
  Completions builtins;
  for (Decl *decl : llvm::to_vector(core.getModule()->members)) {
    builtins.add(analysis, {decl, {}});
    if (decl->findAttribute("UnscopedEnum"))
      for (Decl *enumCase : llvm::to_vector(cast<EnumDecl>(decl)->members))
        if (isa<EnumCaseDecl>(enumCase))
          builtins.add(analysis, {enumCase, {}});
  }
  for (StringRef scalar : {"float", "int", "uint", "bool", "half", "double"})
    for (StringRef rows : {"", "2x", "3x", "4x"})
      for (StringRef columns : {"2", "3", "4"})
        builtins.add((scalar + rows + columns).str(), ItemKind::Struct);
#define KEYWORD(name, spelling)                                                \
  if (Keyword::name != Keyword::Unsupported)                                   \
    builtins.add(spelling, ItemKind::Keyword);
#include "ShaderDialect/Frontend/Lex/Keywords.def"
  return builtins.list;
}

static void addSwizzles(Completions &completions, Type *type) {
  auto *vector = dyn_cast<VectorType>(type);
  int64_t count = vector ? getConstant(vector->getCount()).value_or(0) : 0;
  if (count > SwizzleExpr::maxComponents)
    return;
  for (StringRef letters : {"xyzw", "rgba"}) {
    std::string element = vector ? vector->getElement()->str() : "";
    for (int64_t size = 1; size <= count; ++size)
      completions.add(letters.substr(size - 1, 1), ItemKind::Field, element);
    for (int64_t size = 2; size <= count; ++size)
      completions.add(letters.take_front(size), ItemKind::Field,
                      element + std::to_string(size));
  }
}

static void addMembers(Completions &completions, Analysis &analysis,
                       const Index::Alternatives &members) {
  Type *object = members.objectType;
  if (object)
    addSwizzles(completions, object);
  for (Decl *decl : members.decls) {
    if (decl->isInstanceMember() != (object != nullptr) ||
        completions.skips(decl->name) ||
        (isa<VarDecl>(decl) && decl->has(Modifier::Synthesized) &&
         !analysis.isSpelled(decl->loc, decl->name)))
      continue;
    // Found through the object, it has the object's generic arguments.
    SmallVector<DeclRef> found;
    if (object)
      found = inspectMembers(analysis.getChecker(), object, decl->name);
    completions.add(analysis, found.empty() ? DeclRef{decl, {}} : found[0]);
  }
}

static void addMacros(Completions &completions, const Analysis &analysis) {
  for (const Index::MacroMention &macro : analysis.index.macros)
    if (!analysis.sources.getFile(macro.definition).isBuiltin)
      completions.add(macro.name, ItemKind::Constant, "macro");
}

/// The modules and the folders in the folder `prefix` of the search path.
static void addModules(Completions &completions, const Workspace &workspace,
                       const Document &document, StringRef prefix) {
  namespace fs = llvm::sys::fs;
  namespace path = llvm::sys::path;
  std::vector<std::string> folders =
      getFileOptions(workspace.settings, document.path)
          .compilation.frontend.includePaths;
  folders.emplace(folders.begin(), path::parent_path(document.path));
  for (const std::string &folder : folders) {
    std::error_code error;
    for (fs::directory_iterator entry(folder + "/" + prefix, error), end;
         entry != end && !error; entry.increment(error)) {
      std::string name = path::filename(entry->path()).str();
      llvm::replace(name, '-', '_');
      StringRef stem = name;
      bool isModule = stem.consume_back(".slang");
      if (isName(stem) && entry->path() != document.path &&
          (isModule || fs::is_directory(entry->path())))
        completions.add(stem, isModule ? ItemKind::Module : ItemKind::Folder);
    }
  }
  if (prefix.empty())
    for (StringRef module : LibrarySources::getModuleNames())
      completions.add(module, ItemKind::Module, "standard module");
}

/// Whether the token at `index` is a `[` that opens attributes, not an index.
static bool opensAttributes(const Tokens &tokens, int index) {
  using enum TokenKind;
  while (tokens[index].is(LBracket) && tokens[index - 1].is(RBracket))
    index = tokens.findPartner(index - 1).value_or(-1);
  return tokens[index].is(LBracket) &&
         (tokens[index].startsLine ||
          tokens[index - 1].is(Semicolon, LBrace, RBrace, LParen, Comma,
                               LBracket));
}

/// Completes what the checker does not look up. `previous` is the token before
/// the word. Returns false if the cursor is anywhere else.
static bool addUnchecked(Completions &completions, const Workspace &workspace,
                         const Document &document, const Tokens &tokens,
                         int previous) {
  if (tokens[previous].is(TokenKind::Hash)) {
    for (StringRef name :
         {"define", "elif", "else", "endif", "error", "if", "ifdef", "ifndef",
          "include", "language", "line", "pragma", "undef", "warning"})
      completions.add(name, ItemKind::Keyword);
    return true;
  }
  if (opensAttributes(tokens, previous)) {
    for (StringRef name : getAttributeNames())
      completions.add(name, ItemKind::Keyword, "attribute");
    return true;
  }
  std::string prefix;
  for (; tokens[previous].is(TokenKind::Dot); previous -= 2)
    prefix.insert(0, tokens[previous - 1].text.str() + "/");
  if (!llvm::is_contained({"import", "__include"}, tokens[previous].text))
    return false;
  addModules(completions, workspace, document, prefix);
  return true;
}

static void addChecked(Completions &completions, Analysis &analysis,
                       const WrittenToken &previous, bool isInDirective) {
  using enum TokenKind;
  std::optional<Index::Alternatives> found = analysis.index.alternatives;
  if (found && found->isQualified)
    return addMembers(completions, analysis, *found);
  if (isInDirective && !found)
    return addMacros(completions, analysis);
  // After a type comes a new name.
  if (!found && previous.is(Identifier, Dot, ColonColon, Arrow))
    return;
  // Code that is skipped, after an error or by `#if`, still sees the file's.
  if (!found)
    found.emplace().decls.assign(
        analysis.program.getModules().front()->members.begin(),
        analysis.program.getModules().front()->members.end());
  for (Decl *decl : found->decls)
    completions.add(analysis, {decl, {}});
  addMacros(completions, analysis);
  static const lsp::CompletionList builtins = listBuiltins();
  for (const lsp::CompletionItem &item : builtins.items)
    completions.add(item);
}

Answer complete(Workspace &workspace, Document &document,
                const PositionParams &params) {
  StringRef text = document.text.str();
  uint32_t cursor = document.text.getOffset(params.position);
  Tokens tokens(text);
  Completions completions;
  if (tokens.isInCommentOrLiteral(cursor))
    return completions.list;
  Span word{document.path, cursor, cursor};
  if (WrittenToken typed = tokens[tokens.findBefore(cursor)];
      typed.is(TokenKind::Identifier) && cursor <= typed.end)
    word = {document.path, typed.begin, typed.end};
  int previous = tokens.findBefore(word.begin);
  // The editor asks after each `:`, for the sake of `::`.
  if (tokens[previous].is(TokenKind::Colon) && tokens[previous].end == cursor)
    return completions.list;
  if (addUnchecked(completions, workspace, document, tokens, previous))
    return completions.list;

  bool startsLine =
      text.slice(tokens[previous].end, word.begin).find_first_of("\r\n") !=
      StringRef::npos;
  bool isInDirective =
      !startsLine && tokens[tokens.findLineStart(previous)].is(TokenKind::Hash);
  std::unique_ptr<Analysis> analysis =
      workspace.analyze(workspace.getRoot(document),
                        workspace.apply({{word, (cursorName + " ").str()}}));
  addChecked(completions, *analysis,
             startsLine ? WrittenToken() : tokens[previous], isInDirective);
  return completions.list;
}

} // namespace shader::server
