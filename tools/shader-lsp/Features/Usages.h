// Finds every place in the workspace where one symbol is named.
//
// Each file is checked as a program of its own, so a declaration is identified
// by where it is written. Declarations that must have the same name are one
// symbol: a requirement and what implements it, a prototype and its definition,
// an `extern` and its `export`, and the blocks of a namespace.

#ifndef SHADERDIALECT_TOOLS_SHADER_LSP_FEATURES_USAGES_H
#define SHADERDIALECT_TOOLS_SHADER_LSP_FEATURES_USAGES_H

#include "Workspace.h"

#include <set>

namespace shader::server {

class Usages {
public:
  struct Symbol {
    std::set<Span> declarations;
    /// Every place where the name stands for it, declarations included.
    std::set<Span> places;
  };

  explicit Usages(StringRef name) : name(name) {}

  /// Adds what `analysis` has to say about the name.
  void add(Analysis &analysis);
  /// Adds each shader that contains the name, unless an analysis has covered
  /// it.
  void addWorkspace(Workspace &workspace, StringRef neighbour);
  /// The symbol that the name means at `place`.
  Symbol findSymbol(const Span &place) const;

  /// The number of errors and warnings of each analysis, by its root.
  std::map<std::string, size_t> reportCounts;

private:
  void addLinks(Analysis &analysis, Decl *decl);
  void addImplementations(Analysis &analysis);
  void link(Analysis &analysis, Decl *first, Decl *second);

  std::string name;
  /// For each place, the declarations that it means. A place in a macro or in a
  /// header may mean several.
  std::map<Span, std::set<Span>> meanings;
  std::multimap<Span, Span> links;
  /// The first declaration that joins its namesakes, by its qualified name.
  llvm::StringMap<Span> sharedNames;
  llvm::StringSet<> coveredFiles;
};

} // namespace shader::server

#endif // SHADERDIALECT_TOOLS_SHADER_LSP_FEATURES_USAGES_H
