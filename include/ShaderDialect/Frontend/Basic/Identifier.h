// Interned names, compared by pointer.

#ifndef SHADERDIALECT_FRONTEND_BASIC_IDENTIFIER_H
#define SHADERDIALECT_FRONTEND_BASIC_IDENTIFIER_H

#include "llvm/ADT/DenseMapInfo.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/raw_ostream.h"

namespace shader::frontend {

/// Slang reserves almost no word, so a keyword is a property of a name that the
/// parser consults in context. Lex/Keywords.h lists them.
enum class Keyword : uint8_t;

/// A name owned by an IdentifierTable. The default value is "no name".
class Identifier {
public:
  using Entry = llvm::StringMapEntry<Keyword>;

  Identifier() = default;
  explicit Identifier(const Entry *entry) : entry(entry) {}

  explicit operator bool() const { return entry != nullptr; }
  llvm::StringRef str() const {
    return entry ? entry->getKey() : llvm::StringRef();
  }
  Keyword getKeyword() const { return entry ? entry->getValue() : Keyword{}; }
  const Entry *getEntry() const { return entry; }
  bool operator==(const Identifier &) const = default;

private:
  const Entry *entry = nullptr;
};

inline llvm::raw_ostream &operator<<(llvm::raw_ostream &os, Identifier name) {
  return os << name.str();
}

class IdentifierTable {
public:
  IdentifierTable();
  Identifier get(llvm::StringRef spelling);

private:
  llvm::StringMap<Keyword, llvm::BumpPtrAllocator> entries;
};

} // namespace shader::frontend

template <>
struct llvm::DenseMapInfo<shader::frontend::Identifier> {
  using Identifier = shader::frontend::Identifier;
  using Pointer = DenseMapInfo<const Identifier::Entry *>;
  static Identifier getEmptyKey() { return Identifier(Pointer::getEmptyKey()); }
  static Identifier getTombstoneKey() {
    return Identifier(Pointer::getTombstoneKey());
  }
  static unsigned getHashValue(Identifier name) {
    return Pointer::getHashValue(name.getEntry());
  }
  static bool isEqual(Identifier lhs, Identifier rhs) { return lhs == rhs; }
};

#endif // SHADERDIALECT_FRONTEND_BASIC_IDENTIFIER_H
