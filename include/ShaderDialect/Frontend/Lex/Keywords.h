// The words that mean something to the parser in some context.

#ifndef SHADERDIALECT_FRONTEND_LEX_KEYWORDS_H
#define SHADERDIALECT_FRONTEND_LEX_KEYWORDS_H

#include "ShaderDialect/Frontend/Basic/Identifier.h"

namespace shader::frontend {

enum class Keyword : uint8_t {
  NotKeyword,
#define KEYWORD(name, spelling) name,
#include "ShaderDialect/Frontend/Lex/Keywords.def"
};

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_LEX_KEYWORDS_H
