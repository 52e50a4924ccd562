// Reads the values of number, string and character tokens.

#ifndef SHADERDIALECT_FRONTEND_LEX_LITERALS_H
#define SHADERDIALECT_FRONTEND_LEX_LITERALS_H

#include "ShaderDialect/Frontend/Lex/Token.h"

#include <string>

namespace shader::frontend {

class DiagnosticEngine;

/// The type that a number's spelling gives it.
enum class NumberType : uint8_t {
  Int,
  UInt,
  Int64,
  UInt64,
  Half,
  Float,
  Double
};

struct Number {
  NumberType type = NumberType::Int;
  uint64_t integer = 0;
  double real = 0;

  bool isInteger() const { return type < NumberType::Half; }
};

// Each of these reports a malformed token, and returns a harmless value.

/// `isNegated` lets the most negative value of a type have that type.
Number readNumber(const Token &token, DiagnosticEngine &diags,
                  bool isNegated = false);
std::string readString(const Token &token, DiagnosticEngine &diags);
uint32_t readCharacter(const Token &token, DiagnosticEngine &diags);

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_LEX_LITERALS_H
