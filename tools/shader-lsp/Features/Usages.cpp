// Gathers the uses of a name from one analysis after another.

#include "Features/Usages.h"

#include "ShaderDialect/Frontend/Check/Inspection.h"

namespace shader::server {

void Usages::link(Analysis &analysis, Decl *first, Decl *second) {
  std::optional<Span> from = analysis.getSpan(first->loc);
  std::optional<Span> to = analysis.getSpan(second->loc);
  if (from && to)
    links.insert({{*from, *to}, {*to, *from}});
}

void Usages::addLinks(Analysis &analysis, Decl *decl) {
  if (auto *function = dyn_cast<FunctionDecl>(decl);
      function && function->definition)
    link(analysis, function, function->definition);
  std::optional<Span> span = analysis.getSpan(decl->loc);
  if (!span || !(isa<NamespaceDecl>(decl) || decl->has(Modifier::Extern) ||
                 decl->has(Modifier::Export)))
    return;
  std::string path;
  for (Decl *outer = decl; outer->parent; outer = outer->parent)
    path += "." + outer->name.str();
  const Span &first = sharedNames.try_emplace(path, *span).first->second;
  links.insert({{*span, first}, {first, *span}});
}

void Usages::addImplementations(Analysis &analysis) {
  Context &checker = analysis.getChecker();
  for (ConstraintDecl *table : llvm::to_vector(getUserConformances(checker))) {
    auto *interface = cast<InterfaceDecl>(table->bound->decl);
    for (Decl *requirement : llvm::to_vector(interface->lookup(name)))
      for (DeclRef member :
           inspectMembers(checker, cast<Type>(table->subject), name))
        if (!member.decl->has(Modifier::Synthesized))
          link(analysis, requirement, member.decl);
  }
}

void Usages::add(Analysis &analysis) {
  auto addMeaning = [&](SourceLoc loc, SourceLoc declaration) {
    // Synthesized code borrows locations, and `##` makes words of its own.
    if (!analysis.isSpelled(loc, name))
      return;
    if (std::optional<Span> place = analysis.getSpan(loc))
      // What has no text, such as `float3`, is known by its name alone.
      meanings[*place].insert(analysis.getSpan(declaration).value_or(Span()));
  };
  for (const auto &[loc, mentions] : analysis.index.findMentions(name)) {
    if (analysis.sources.getFile(loc).isBuiltin)
      continue;
    for (const Index::Mention &mention : mentions) {
      addMeaning(loc, mention.ref.decl->loc);
      if (mention.role == Index::Mention::Role::Declaration)
        addLinks(analysis, mention.ref.decl);
    }
  }
  for (const Index::MacroMention &macro : analysis.index.macros)
    if (macro.name == name)
      addMeaning(macro.loc, macro.definition);
  addImplementations(analysis);

  reportCounts[analysis.getRoot().str()] = analysis.frontendReportCount;
  // A header may mean something else in the next file that includes it.
  for (ModuleDecl *module : analysis.program.getModules())
    if (std::optional<Span> start = analysis.getSpan(module->loc))
      coveredFiles.insert(start->path);
}

void Usages::addWorkspace(Workspace &workspace, StringRef neighbour) {
  for (const std::string &path : workspace.search(name, neighbour))
    if (!coveredFiles.contains(path))
      if (std::string root = workspace.findRoot(path);
          !coveredFiles.contains(root))
        add(*workspace.analyze(root));
}

Usages::Symbol Usages::findSymbol(const Span &place) const {
  Symbol symbol;
  auto start = meanings.find(place);
  if (start == meanings.end())
    return symbol;
  std::vector<Span> pending(start->second.begin(), start->second.end());
  for (size_t next = 0; next != pending.size(); ++next)
    if (symbol.declarations.insert(pending[next]).second)
      llvm::append_range(pending, llvm::make_second_range(llvm::make_range(
                                      links.equal_range(pending[next]))));
  for (const auto &[other, declarations] : meanings)
    if (llvm::any_of(declarations, [&](const Span &declaration) {
          return symbol.declarations.contains(declaration);
        }))
      symbol.places.insert(other);
  return symbol;
}

} // namespace shader::server
