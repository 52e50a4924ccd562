// Lays out lines of code: indents them, wraps long ones, and keeps `#line`
// true.

#include "Lines.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace shader;

static constexpr unsigned indentWidth = 4;
static constexpr unsigned lineWidth = 100;
/// Deeper code is not indented further, so that its size stays linear.
static constexpr unsigned deepestIndent = 16;

void LineWriter::writeRaw(unsigned indentation, StringRef text) {
  os.indent(indentation) << text << '\n';
  line += 1 + text.count('\n');
  hasWritten = true;
}

void LineWriter::writePendingBlankLine() {
  if (std::exchange(wantsBlankLine, false))
    writeRaw(0, "");
}

/// glslang ends the name at any quote, even after a backslash.
static std::string quoteFileName(StringRef name) {
  std::string literal = "\"";
  llvm::raw_string_ostream os(literal);
  llvm::interleave(
      llvm::split(name, '"'), os,
      [&](StringRef part) { os.write_escaped(part); }, "\\042");
  return literal + '"';
}

void LineWriter::locate(Location loc) {
  if (directives == LineDirectives::None)
    return;
  writePendingBlankLine();
  auto source = loc->findInstanceOf<FileLineColLoc>();
  if (!source || !source.getLine() ||
      (source.getFilename() == file && source.getLine() == line))
    return;
  os << "#line " << source.getLine();
  if (source.getFilename() != file) {
    file = source.getFilename();
    if (directives == LineDirectives::Named)
      os << ' ' << quoteFileName(file);
    else
      os << ' '
         << fileNumbers.try_emplace(file, fileNumbers.size()).first->second;
  }
  os << '\n';
  line = source.getLine();
}

/// The space at which to break `text`: one that follows a comma or an operator,
/// as far out of brackets as it can be, and late in the first `width` columns.
static size_t findBreak(StringRef text, size_t width) {
  size_t best = StringRef::npos;
  int depth = 0, bestScore = std::numeric_limits<int>::min();
  for (size_t at = 1; at < text.size(); ++at) {
    char c = text[at];
    // Nothing is split once a string has begun.
    if (c == '"' || (at > width && best != StringRef::npos))
      break;
    depth += StringRef("([{").contains(c) - StringRef(")]}").contains(c);
    if (c != ' ' || (!StringRef(",+-*/&|^?").contains(text[at - 1]) &&
                     !text.take_front(at).ends_with(" :")))
      continue;
    int score = static_cast<int>(at) - 50 * depth -
                (StringRef("*/").contains(text[at - 1]) ? 20 : 0);
    if (score >= bestScore)
      std::tie(best, bestScore) = std::pair(at, score);
  }
  return best;
}

void LineWriter::write(StringRef text) {
  writePendingBlankLine();
  unsigned indentation = std::min(depth, deepestIndent) * indentWidth;
  unsigned continuation = indentation + 2 * indentWidth;
  while (indentation + text.size() > lineWidth && !text.starts_with("#")) {
    size_t at = findBreak(text, lineWidth - indentation);
    if (at == StringRef::npos)
      break;
    writeRaw(indentation, text.take_front(at));
    text = text.drop_front(at + 1);
    indentation = continuation;
  }
  writeRaw(indentation, text);
}
