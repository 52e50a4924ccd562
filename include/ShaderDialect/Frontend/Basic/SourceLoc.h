// A position in source text, small enough to store in every token and node.

#ifndef SHADERDIALECT_FRONTEND_BASIC_SOURCELOC_H
#define SHADERDIALECT_FRONTEND_BASIC_SOURCELOC_H

#include <compare>
#include <cstdint>

namespace shader::frontend {

/// An offset into the concatenation of all of a SourceManager's files. The
/// default value means "nowhere".
class SourceLoc {
public:
  SourceLoc() = default;
  explicit SourceLoc(uint32_t offset) : offset(offset) {}

  explicit operator bool() const { return offset != 0; }
  uint32_t getOffset() const { return offset; }
  SourceLoc operator+(uint32_t bytes) const {
    return SourceLoc(offset + bytes);
  }
  auto operator<=>(const SourceLoc &) const = default;

private:
  uint32_t offset = 0;
};

/// The text from `begin` up to `end`, in one file.
struct SourceRange {
  SourceLoc begin, end;

  uint32_t size() const { return end.getOffset() - begin.getOffset(); }
};

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_BASIC_SOURCELOC_H
