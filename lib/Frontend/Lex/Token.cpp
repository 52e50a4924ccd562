// Spells tokens for messages and for the `#` operator.

#include "ShaderDialect/Frontend/Lex/Token.h"

using namespace shader::frontend;

llvm::StringRef shader::frontend::describe(TokenKind kind) {
  static constexpr const char *descriptions[] = {
#define TOKEN(name, description) description,
#include "ShaderDialect/Frontend/Lex/TokenKinds.def"
  };
  return descriptions[static_cast<unsigned>(kind)];
}

llvm::StringRef Token::getSpelling() const {
  static constexpr const char *punctuators[] = {
#define TOKEN(name, description) "",
#define PUNCTUATOR(name, spelling) spelling,
#include "ShaderDialect/Frontend/Lex/TokenKinds.def"
  };
  return text ? text.str() : punctuators[static_cast<unsigned>(kind)];
}
