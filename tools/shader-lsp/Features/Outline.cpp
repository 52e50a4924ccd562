// Lists a document's declarations.

#include "Features/Features.h"
#include "Features/Spelling.h"

namespace shader::server {

static lsp::SymbolKind getSymbolKind(Decl *decl) {
  using lsp::SymbolKind;
  switch (decl->kind) {
  case DeclKind::Namespace:
    return SymbolKind::Namespace;
  case DeclKind::Enum:
    return SymbolKind::Enum;
  case DeclKind::EnumCase:
    return SymbolKind::EnumMember;
  case DeclKind::Interface:
    return SymbolKind::Interface;
  case DeclKind::Func:
    return decl->isMember() ? SymbolKind::Method : SymbolKind::Function;
  case DeclKind::Constructor:
    return SymbolKind::Constructor;
  case DeclKind::Subscript:
  case DeclKind::Property:
    return SymbolKind::Property;
  case DeclKind::Var:
    return decl->isInstanceMember()          ? SymbolKind::Field
           : isConstant(cast<VarDecl>(decl)) ? SymbolKind::Constant
                                             : SymbolKind::Variable;
  case DeclKind::AssociatedType:
    return SymbolKind::TypeParameter;
  default:
    return SymbolKind::Struct;
  }
}

using Symbols = std::vector<lsp::DocumentSymbol>;

static void addSymbols(Analysis &analysis, const Document &document,
                       ContainerDecl *container, Symbols &symbols) {
  auto findHere = [&](SourceLoc loc) {
    std::optional<Span> span = analysis.getSpan(loc);
    return span && span->path == document.path ? span : std::nullopt;
  };
  for (Decl *decl : llvm::to_vector(container->members)) {
    if (decl->has(Modifier::Synthesized))
      continue;
    auto *nested = dyn_cast<ContainerDecl>(decl);
    std::optional<Span> name = findHere(decl->loc);
    if (!name || (decl->name.empty() && !isa<ExtensionDecl>(decl))) {
      // Its members are named as if they stood outside, as a `cbuffer`'s are.
      if (nested)
        addSymbols(analysis, document, nested, symbols);
      continue;
    }
    // A macro may put the ends of a declaration anywhere.
    uint32_t begin = findHere(decl->firstToken).value_or(*name).begin;
    uint32_t end = findHere(decl->lastToken).value_or(*name).end;
    std::string detail = spell(analysis, {decl, {}});
    lsp::DocumentSymbol symbol(
        decl->name.empty() ? StringRef(detail) : decl->name,
        getSymbolKind(decl),
        document.text.getRange(std::min(begin, name->begin),
                               std::max(end, name->end)),
        document.text.getRange(name->begin, name->end));
    symbol.detail = detail;
    if (nested)
      addSymbols(analysis, document, nested, symbol.children);
    symbols.push_back(std::move(symbol));
  }
}

static Symbols listSymbols(Workspace &workspace, Document &document) {
  Analysis &analysis = workspace.getAnalysis(document);
  Symbols symbols;
  // Several modules may include one header.
  for (ModuleDecl *module : analysis.program.getModules())
    if (symbols.empty())
      addSymbols(analysis, document, module, symbols);
  return symbols;
}

Answer listNestedSymbols(Workspace &workspace, Document &document,
                         const DocumentParams &) {
  return json::Array(listSymbols(workspace, document));
}

static void flatten(const Symbols &symbols, const std::string &container,
                    const std::string &uri, json::Array &flat) {
  for (const lsp::DocumentSymbol &symbol : symbols) {
    flat.push_back(json::Object{
        {"name", symbol.name},
        {"kind", static_cast<int>(symbol.kind)},
        {"containerName", container},
        {"location", json::Object{{"uri", uri}, {"range", symbol.range}}}});
    flatten(symbol.children, symbol.name, uri, flat);
  }
}

Answer listFlatSymbols(Workspace &workspace, Document &document,
                       const DocumentParams &) {
  json::Array flat;
  flatten(listSymbols(workspace, document), "", document.uri, flat);
  return flat;
}

} // namespace shader::server
