// Mends a lost derivative in each of the ways that its message advises.
//
// The edits are found in the text, which macros can make deceptive. So each is
// tried first, and offered only if the error then goes away.

#include "Features/Features.h"
#include "Features/Word.h"
#include "Locator.h"
#include "Passes.h"

namespace shader::server {

namespace {
struct Fix {
  std::string title;
  std::vector<Edit> edits;
  /// Whether the derivative is kept, and not dropped on purpose.
  bool keepsDerivative = false;
};

class FixFinder {
public:
  FixFinder(Analysis &analysis, const Document &document)
      : analysis(analysis), document(document), tokens(document.text.str()) {}

  std::vector<Fix> find(StringRef message, const Span &place);

private:
  void markDifferentiable(int callee);
  void markNoDiff(int callee);
  void conform(StringRef message);
  void detach(int at);
  std::optional<int> findArguments(int callee) const;
  int findOperandStart(int index) const;
  Edit insert(uint32_t offset, StringRef text) const {
    return {{document.path, offset, offset}, text.str()};
  }

  Analysis &analysis;
  const Document &document;
  Tokens tokens;
  std::vector<Fix> fixes;
};
} // namespace

/// The span of the token at `loc`, if the user can edit it.
static std::optional<Span> findEditable(Analysis &analysis, SourceLoc loc) {
  return loc && !analysis.sources.getFile(loc).isBuiltin ? analysis.getSpan(loc)
                                                         : std::nullopt;
}

void FixFinder::markDifferentiable(int callee) {
  for (DeclRef meaning :
       readWord(analysis, document, tokens[callee]).meanings) {
    Decl *decl = meaning.decl;
    std::optional<Span> start = findEditable(analysis, decl->firstToken);
    if (!isa<CallableDecl>(decl) || !start)
      continue;
    // On a line of its own, if the function starts one.
    StringRef text = analysis.getWrittenText(decl->firstToken);
    StringRef before = text.take_front(start->begin);
    StringRef indent = before.substr(before.find_last_of("\r\n") + 1);
    std::string gap = indent.trim().empty() ? (text.detectEOL() + indent).str()
                                            : std::string(" ");
    start->end = start->begin;
    Edit edit{*start, "[Differentiable]" + gap};
    if (Attribute *forward = decl->findAttribute("ForwardDifferentiable"))
      if (std::optional<Span> name = findEditable(analysis, forward->loc))
        edit = {*name, "Differentiable"};
    fixes.push_back({"Mark '" + decl->name.str() + "' [Differentiable]",
                     {edit},
                     /*keepsDerivative=*/true});
  }
}

/// The `(` of the call whose callee is named at `callee`.
std::optional<int> FixFinder::findArguments(int callee) const {
  if (!tokens[callee].is(TokenKind::Identifier))
    return std::nullopt;
  for (int index = callee + 1;
       !tokens[index].is(TokenKind::Semicolon, TokenKind::EndOfFile); ++index)
    if (tokens[index].is(TokenKind::LParen) &&
        tokens.findOpeningAngle(index - 1).value_or(index) == callee + 1)
      return index;
  return std::nullopt;
}

/// The first token of `a[i].b<T>().name`, given that of `name`.
int FixFinder::findOperandStart(int index) const {
  using enum TokenKind;
  while (tokens[index - 1].is(Dot, ColonColon, Arrow)) {
    for (index -= 2; !tokens[index].is(Identifier, EndOfFile); --index) {
      index = tokens.findOpeningAngle(index).value_or(
          tokens.findPartner(index).value_or(index));
      if (!tokens[index - 1].is(Identifier, RParen, RBracket, Greater) ||
          tokens[index - 1].text == "return")
        break;
    }
  }
  return index;
}

void FixFinder::markNoDiff(int callee) {
  using enum TokenKind;
  std::optional<int> opener = findArguments(callee);
  std::optional<int> closer = opener ? tokens.findPartner(*opener) : opener;
  if (!closer)
    return;
  uint32_t start = tokens[findOperandStart(callee)].begin;
  Fix fix{"Drop the derivative of this call with 'no_diff'",
          {insert(start, "no_diff ")}};
  if (tokens[*closer + 1].is(Dot, LBracket))
    fix.edits = {insert(start, "(no_diff "), insert(tokens[*closer].end, ")")};
  fixes.push_back(std::move(fix));
}

void FixFinder::conform(StringRef message) {
  // The message quotes the type, perhaps as `Outer.Inner<T>`.
  StringRef name =
      message.split('\'').second.split('\'').first.split('<').first;
  name = name.substr(name.rfind('.') + 1);
  for (const auto &[loc, mentions] : analysis.index.findMentions(name)) {
    Decl *decl = mentions.front().ref.decl;
    std::optional<Span> span = findEditable(analysis, loc);
    if (!isa<StructDecl, InterfaceDecl>(decl) || decl->loc != loc || !span)
      continue;
    Tokens header(analysis.getWrittenText(loc));
    bool hasBases = false;
    int last = header.findBefore(span->end);
    for (int depth = 0;
         !header[last + 1].is(TokenKind::LBrace, TokenKind::EndOfFile) &&
         header[last + 1].text != "where";) {
      WrittenToken token = header[++last];
      depth += token.text.count('<') - token.text.count('>');
      hasBases |= depth == 0 && token.is(TokenKind::Colon);
    }
    span->begin = span->end = header[last].end;
    fixes.push_back(
        {"Make '" + name.str() + "' conform to IDifferentiable",
         {{*span, hasBases ? ", IDifferentiable" : " : IDifferentiable"}},
         /*keepsDerivative=*/true});
  }
}

/// Tries the value of an assignment, or else each argument of a call.
void FixFinder::detach(int at) {
  using enum TokenKind;
  // A conversion or a store is located somewhere in its statement.
  std::optional<int> opener = findArguments(at);
  int first = opener.value_or(at);
  for (; !opener && !tokens[first].text.ends_with("="); ++first)
    if (tokens[first].is(Semicolon, EndOfFile))
      return;
  while (tokens[first].is(LParen, Comma) || !opener) {
    int last = first;
    while (!tokens[last + 1].is(Comma, Semicolon, RParen, RBracket, RBrace,
                                EndOfFile)) {
      ++last;
      last = tokens.findPartner(last).value_or(last);
    }
    uint32_t begin = tokens[first + 1].begin, end = tokens[last].end;
    if (last != first)
      fixes.push_back({"Drop the derivative of '" +
                           toValidUTF8(document.text.str().slice(begin, end)) +
                           "' with 'detach'",
                       {insert(begin, "detach("), insert(end, ")")}});
    if (!opener)
      return;
    first = last + 1;
  }
}

std::vector<Fix> FixFinder::find(StringRef message, const Span &place) {
  int at = tokens.findBefore(place.begin + 1);
  if (message.contains("mark it [Differentiable]"))
    markDifferentiable(at);
  if (message.contains("IDifferentiable; make it so"))
    conform(message);
  if (message.contains("'no_diff'"))
    markNoDiff(at);
  if (message.contains("'detach'"))
    detach(at);
  return std::exchange(fixes, {});
}

static bool mends(Workspace &workspace, Analysis &before, const Report &report,
                  const Fix &fix) {
  std::unique_ptr<Analysis> after =
      workspace.analyze(before.getRoot(), workspace.apply(fix.edits));
  if (after->diags.hasErrors())
    return false;
  runPasses(*after);
  auto isAlike = [&](const Report &other) {
    return other.message == report.message;
  };
  return llvm::count_if(after->reports, isAlike) <
         llvm::count_if(before.reports, isAlike);
}

Answer listQuickFixes(Workspace &workspace, Document &document,
                      const RangeParams &params) {
  Analysis &analysis = workspace.getAnalysis(document);
  runPasses(analysis);
  // Editors ask about the cursor, a selection or a diagnostic's range.
  uint32_t begin = document.text.getOffset({params.range.start.line, 0});
  uint32_t end = document.text.getOffset({params.range.end.line, INT_MAX});
  FixFinder finder(analysis, document);
  json::Array actions;
  for (const Report &report : analysis.reports) {
    std::optional<Span> span = analysis.getSpan(report.loc);
    if (!span || span->path != document.path || span->end < begin ||
        span->begin > end)
      continue;
    for (const Fix &fix : finder.find(report.message, *span)) {
      if (!mends(workspace, analysis, report, fix))
        continue;
      auto edit = Locator(workspace).getWorkspaceEdit(fix.edits);
      if (!edit)
        return edit.takeError();
      actions.push_back(json::Object{
          {"title", fix.title},
          {"kind", lsp::CodeAction::kQuickFix},
          {"isPreferred", fix.keepsDerivative},
          {"diagnostics",
           json::Array{describeReport(workspace, analysis, report, *span)}},
          {"edit", *edit}});
    }
  }
  return actions;
}

} // namespace shader::server
