// Counts lines and UTF-16 code units.

#include "Text.h"

#include "llvm/Support/ConvertUTF.h"

namespace shader::server {

static constexpr llvm::StringLiteral byteOrderMark = "\xEF\xBB\xBF";

/// The bytes of the character that `text` starts with. Editors show a byte that
/// is not UTF-8 as one character.
static size_t measureCharacter(StringRef text) {
  return std::max(
      1U, llvm::getUTF8SequenceSize(text.bytes_begin(), text.bytes_end()));
}

static int countCodeUnits(size_t characterBytes) {
  return characterBytes == 4 ? 2 : 1;
}

Text::Text(std::string text)
    : contents(std::move(text)),
      markSize(StringRef(contents).starts_with(byteOrderMark)
                   ? byteOrderMark.size()
                   : 0),
      lineStarts{0} {
  for (size_t i = 0; i != contents.size(); ++i)
    if (contents[i] == '\n' || (contents[i] == '\r' && contents[i + 1] != '\n'))
      lineStarts.push_back(i + 1);
}

size_t Text::findByte(lsp::Position position) const {
  if (position.line < 0)
    return 0;
  if (position.line >= std::ssize(lineStarts))
    return contents.size();
  StringRef rest = StringRef(contents).substr(lineStarts[position.line]);
  for (int units = 0; !rest.empty() && rest[0] != '\n' && rest[0] != '\r';) {
    size_t size = measureCharacter(rest);
    units += countCodeUnits(size);
    if (units > position.character)
      break;
    rest = rest.drop_front(size);
  }
  return contents.size() - rest.size();
}

uint32_t Text::getOffset(lsp::Position position) const {
  return std::max(findByte(position), markSize) - markSize;
}

lsp::Position Text::getPosition(uint32_t offset) const {
  size_t byte = std::min(offset + markSize, contents.size());
  auto line = std::prev(llvm::upper_bound(lineStarts, byte));
  lsp::Position position(line - lineStarts.begin());
  for (StringRef rest = StringRef(contents).slice(*line, byte);
       !rest.empty();) {
    size_t size = measureCharacter(rest);
    position.character += countCodeUnits(size);
    rest = rest.drop_front(size);
  }
  return position;
}

Text Text::replace(lsp::Range range, StringRef replacement) const {
  size_t begin = findByte(range.start);
  size_t end = std::max(begin, findByte(range.end));
  return Text(std::string(contents).replace(begin, end - begin, replacement));
}

std::string toValidUTF8(StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

} // namespace shader::server
