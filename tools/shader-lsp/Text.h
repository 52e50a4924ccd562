// A file's text, and the two ways to name a place in it.

#ifndef SHADERDIALECT_TOOLS_SHADER_LSP_TEXT_H
#define SHADERDIALECT_TOOLS_SHADER_LSP_TEXT_H

#include "ShaderDialect/Frontend/AST/Node.h"

#include "llvm/Support/LSP/Protocol.h"

#include <map>

namespace shader::server {

using namespace frontend;
namespace json = llvm::json;
namespace lsp = llvm::lsp;

/// Bytes of a file. As in the frontend, offsets start after a byte-order mark.
struct Span {
  std::string path;
  uint32_t begin = 0, end = 0;

  bool operator==(const Span &) const = default;
  bool operator<(const Span &other) const {
    return std::tie(path, begin, end) <
           std::tie(other.path, other.begin, other.end);
  }
};

struct Edit {
  Span span;
  std::string text;
};

/// Converts between offsets and the protocol's positions, which count UTF-16
/// code units. A position that lies outside the text is moved into it.
class Text {
public:
  explicit Text(std::string contents = {});

  /// The text, without a byte-order mark.
  StringRef str() const { return StringRef(contents).drop_front(markSize); }
  uint32_t getOffset(lsp::Position position) const;
  lsp::Position getPosition(uint32_t offset) const;
  lsp::Range getRange(uint32_t begin, uint32_t end) const {
    return {getPosition(begin), getPosition(end)};
  }
  /// This text after a change that the editor reports.
  Text replace(lsp::Range range, StringRef replacement) const;

private:
  size_t findByte(lsp::Position position) const;

  std::string contents;
  size_t markSize;
  std::vector<size_t> lineStarts;
};

/// `text` with whatever is not UTF-8 replaced, as JSON needs it.
std::string toValidUTF8(StringRef text);

} // namespace shader::server

#endif // SHADERDIALECT_TOOLS_SHADER_LSP_TEXT_H
