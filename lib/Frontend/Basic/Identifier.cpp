// Interns names and marks the keywords among them.

#include "ShaderDialect/Frontend/Basic/Identifier.h"

#include "ShaderDialect/Frontend/Lex/Keywords.h"

using namespace shader::frontend;

/// Holds the keywords and a typical shader's names without rehashing.
static constexpr unsigned initialCapacity = 1024;

IdentifierTable::IdentifierTable() : entries(initialCapacity) {
#define KEYWORD(name, spelling) entries.try_emplace(spelling, Keyword::name);
#define KEYWORD_ALIAS(name, spelling) KEYWORD(name, spelling)
#include "ShaderDialect/Frontend/Lex/Keywords.def"
}

Identifier IdentifierTable::get(llvm::StringRef spelling) {
  return Identifier(&*entries.try_emplace(spelling, Keyword::NotKeyword).first);
}
