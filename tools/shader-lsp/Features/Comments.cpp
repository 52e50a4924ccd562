// Reads comments from the text, since the lexer keeps none. Any kind counts:
// most shaders document themselves with a plain `//`.

#include "Features/Comments.h"

#include "llvm/ADT/StringExtras.h"

namespace shader::server {

/// Removes the last line from `text`, with the break before it, and returns it.
static StringRef takeLastLine(StringRef &text) {
  size_t lineBreak = text.find_last_of("\r\n");
  StringRef line = text.substr(lineBreak + 1);
  text = text.drop_back(line.size());
  if (!text.consume_back("\r\n"))
    text = text.drop_back(text.empty() ? 0 : 1);
  return line.trim();
}

static StringRef removeMarkers(StringRef line) {
  line.consume_back("*/");
  if (line.consume_front("//"))
    line = line.ltrim('/');
  else
    line.consume_front("/*");
  return line.ltrim('*').ltrim("!<").trim();
}

/// The lines of the comment that ends `text`, in order.
static SmallVector<StringRef> findLinesAbove(StringRef text) {
  SmallVector<StringRef> lines;
  if (!takeLastLine(text).empty())
    return lines;
  StringRef line = takeLastLine(text);
  if (line.ends_with("*/")) {
    for (; !line.contains("/*") && !text.empty(); line = takeLastLine(text))
      lines.push_back(line);
    // One that follows code belongs to that code.
    if (!line.starts_with("/*"))
      return {};
    lines.push_back(line);
  } else {
    for (; line.starts_with("//"); line = takeLastLine(text))
      lines.push_back(line);
  }
  std::ranges::reverse(lines);
  return lines;
}

/// The comment in `text`, which follows a token, if nothing else is on its
/// line.
static StringRef findLineBehind(StringRef text) {
  StringRef line =
      text.take_until([](char c) { return c == '\r' || c == '\n'; })
          .ltrim(" \t,;")
          .rtrim();
  bool isBlock = line.starts_with("/*") && line.find("*/") + 2 == line.size();
  return line.starts_with("//") || isBlock ? line : StringRef();
}

static std::string findCommentAround(Analysis &analysis, SourceLoc first,
                                     SourceLoc last) {
  SmallVector<StringRef> lines;
  if (std::optional<Span> span = analysis.getSpan(first))
    lines =
        findLinesAbove(analysis.getWrittenText(first).take_front(span->begin));
  if (std::optional<Span> span = analysis.getSpan(last); span && lines.empty())
    lines = {findLineBehind(analysis.getWrittenText(last).substr(span->end))};
  std::string text = llvm::join(llvm::map_range(lines, removeMarkers), "\n");
  return toValidUTF8(StringRef(text).trim());
}

std::string findComment(Analysis &analysis, SourceLoc loc) {
  return findCommentAround(analysis, loc, loc);
}

std::string findComment(Analysis &analysis, Decl *decl) {
  return findCommentAround(analysis, decl->firstToken, decl->lastToken);
}

} // namespace shader::server
