// Places the reports of an analysis in the document that the editor shows.

#include "Features/Features.h"
#include "Library.h"
#include "Locator.h"
#include "Passes.h"

#include "llvm/Support/Path.h"

#include <set>

namespace shader::server {

static constexpr llvm::StringLiteral sourceName = "shader-lsp";

json::Value describeReport(Workspace &workspace, Analysis &analysis,
                           const Report &report, const Span &span) {
  Locator locator(workspace);
  json::Array related;
  std::string message = report.message;
  auto addRelated = [&](const Diagnostic &note) {
    std::optional<Span> place = analysis.getSpan(note.loc);
    std::optional<json::Value> location =
        place ? llvm::expectedToOptional(locator.getLocation(*place))
              : std::nullopt;
    if (location)
      related.push_back(json::Object{{"location", std::move(*location)},
                                     {"message", toValidUTF8(note.message)}});
    else
      message += "\n" + note.message;
  };
  if (std::optional<Span> origin = analysis.getSpan(report.loc);
      origin && *origin != span) {
    message.insert(
        0, ("in " + llvm::sys::path::filename(origin->path) + ": ").str());
    addRelated(report);
  }
  llvm::for_each(report.notes, addRelated);

  lsp::DiagnosticSeverity severity = report.severity == Severity::Error
                                         ? lsp::DiagnosticSeverity::Error
                                         : lsp::DiagnosticSeverity::Warning;
  json::Object result{{"range", locator.getRange(span)},
                      {"severity", static_cast<int>(severity)},
                      {"source", sourceName},
                      {"message", toValidUTF8(message)},
                      {"relatedInformation", std::move(related)}};
  if (!report.code.empty())
    result["code"] = report.code;
  return result;
}

/// The directive in `document` through which the file at `path` was reached.
static std::optional<Span>
findDirective(Analysis &analysis, const Document &document, std::string path) {
  std::map<std::string, SourceLoc> firstNamed;
  for (const auto &[loc, named] : analysis.index.namedFiles)
    firstNamed.try_emplace(getRealPath(named), loc);
  while (auto step = firstNamed.extract(path)) {
    std::optional<Span> directive = analysis.getSpan(step.mapped());
    if (!directive || directive->path == document.path)
      return directive;
    path = directive->path;
  }
  return std::nullopt;
}

/// Where to show an error that is not in `document`, if it concerns that.
static std::optional<Span> placeForeignError(Analysis &analysis,
                                             const Document &document,
                                             const Report &report) {
  if (std::optional<Span> origin = analysis.getSpan(report.loc))
    if (auto directive = findDirective(analysis, document, origin->path))
      return directive;
  if (analysis.getRoot() == document.path)
    return Span{document.path};
  return std::nullopt;
}

json::Array listDiagnostics(Workspace &workspace, Document &document) {
  json::Array diagnostics;
  // The library's files are not modules that could be checked alone.
  if (Library::get().isCopy(document.path))
    return diagnostics;
  Analysis &analysis = workspace.getAnalysis(document);
  runPasses(analysis);
  for (const std::string &problem : analysis.options.problems)
    diagnostics.push_back(
        describeReport(workspace, analysis,
                       {{.severity = Severity::Error, .message = problem}, {}},
                       {document.path}));

  // One error is enough to say that an import is broken.
  std::set<Span> blamed;
  for (const Report &report : analysis.reports) {
    std::optional<Span> span = analysis.getSpan(report.loc);
    if (!span || span->path != document.path) {
      if (report.severity != Severity::Error)
        continue;
      span = placeForeignError(analysis, document, report);
      if (!span || !blamed.insert(*span).second)
        continue;
    }
    diagnostics.push_back(describeReport(workspace, analysis, report, *span));
  }
  return diagnostics;
}

} // namespace shader::server
