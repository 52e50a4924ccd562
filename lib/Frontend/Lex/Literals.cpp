// Converts the spelling of literals to values and types.

#include "ShaderDialect/Frontend/Lex/Literals.h"

#include "ShaderDialect/Frontend/Diagnostics/Lex.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Error.h"

#include <charconv>
#include <cmath>
#include <optional>

using namespace shader::frontend;
using llvm::StringRef;

namespace {
/// A number's spelling, taken apart.
struct NumberParts {
  unsigned base = 10;
  /// Without the base's prefix; for a real, with the fraction and exponent.
  StringRef digits;
  StringRef suffix;
  bool isReal = false;
  bool isNegated = false;
};
} // namespace

static NumberParts splitNumber(StringRef text) {
  NumberParts parts;
  if (text.consume_front_insensitive("0x"))
    parts.base = 16;
  else if (text.consume_front_insensitive("0b"))
    parts.base = 2;
  auto isDigit = parts.base == 16 ? llvm::isHexDigit : llvm::isDigit;
  StringRef rest = text.drop_while(isDigit);
  if (rest.consume_front(".")) {
    parts.isReal = true;
    rest = rest.drop_while(isDigit);
  }
  if (rest.consume_front_insensitive(parts.base == 16 ? "p" : "e")) {
    parts.isReal = true;
    rest = rest.ltrim("+-").drop_while(llvm::isDigit);
  }
  parts.digits = text.drop_back(rest.size());
  parts.suffix = rest;
  parts.isReal |= rest.starts_with("#INF");
  return parts;
}

static std::optional<NumberType> getRealType(StringRef suffix) {
  return llvm::StringSwitch<std::optional<NumberType>>(suffix.lower())
      .Cases({"", "f"}, NumberType::Float)
      .Cases({"h", "hf", "fh"}, NumberType::Half)
      .Cases({"l", "lf", "fl"}, NumberType::Double)
      .Default(std::nullopt);
}

/// The first type that holds `value` among those that the suffix allows. Only
/// a suffix or another base than ten makes a small number unsigned.
static std::optional<NumberType> getIntegerType(const NumberParts &parts,
                                                uint64_t value) {
  std::string lower = parts.suffix.lower();
  StringRef width = lower;
  bool isUnsigned = width.consume_front("u") || width.consume_back("u");
  bool isWide = width == "ll" || width == "z";
  if ((!isWide && !width.empty() && width != "l") ||
      parts.suffix.contains("lL") || parts.suffix.contains("Ll"))
    return std::nullopt;
  if (width == "z" && !isUnsigned)
    return NumberType::Int64;
  uint64_t slack = parts.isNegated && parts.base == 10;
  if (!isWide && !isUnsigned && value <= INT32_MAX + slack)
    return NumberType::Int;
  if (!isWide && (isUnsigned || parts.base != 10) && value <= UINT32_MAX)
    return NumberType::UInt;
  return isUnsigned || value > INT64_MAX + slack ? NumberType::UInt64
                                                 : NumberType::Int64;
}

static const llvm::fltSemantics &getSemantics(NumberType type) {
  if (type == NumberType::Half)
    return llvm::APFloat::IEEEhalf();
  return type == NumberType::Float ? llvm::APFloat::IEEEsingle()
                                   : llvm::APFloat::IEEEdouble();
}

static Number readReal(const Token &token, NumberParts parts,
                       DiagnosticEngine &diags) {
  bool isInfinite = parts.suffix.consume_front("#INF");
  std::optional<NumberType> type = getRealType(parts.suffix);
  if (!type)
    diags.report(token.loc, diag::invalidSuffix, parts.suffix);

  if (isInfinite)
    return {type.value_or(NumberType::Float), 0, HUGE_VAL};

  // Nearly all are such, and this is ten times faster than APFloat.
  if (float real = 0; type == NumberType::Float && parts.base == 10) {
    auto [end, error] =
        std::from_chars(parts.digits.begin(), parts.digits.end(), real);
    if (error == std::errc() && end == parts.digits.end())
      return {*type, 0, real};
  }

  // Rounding to double first could turn a near tie into a tie.
  llvm::APFloat value(getSemantics(type.value_or(NumberType::Float)));
  auto status = value.convertFromString(
      token.text.str().take_front(parts.digits.end() -
                                  token.text.str().begin()),
      llvm::APFloat::rmNearestTiesToEven);
  if (llvm::errorToBool(status.takeError()) ||
      StringRef(parts.base == 10 ? "+-eE" : "+-pP")
          .contains(parts.digits.back()))
    diags.report(token.loc, diag::invalidNumber, token.text);
  return {type.value_or(NumberType::Float), 0, value.convertToDouble()};
}

static Number readInteger(const Token &token, NumberParts parts,
                          DiagnosticEngine &diags) {
  if (parts.base == 10 && parts.digits.size() > 1 && parts.digits[0] == '0') {
    parts.base = 8;
    diags.report(token.loc, diag::octalLiteral, token.text);
  }
  for (char digit : parts.digits) {
    if (llvm::hexDigitValue(digit) >= parts.base) {
      diags.report(token.loc, diag::invalidDigit, digit, parts.base);
      return {};
    }
  }
  uint64_t value = 0;
  if (parts.digits.getAsInteger(parts.base, value)) {
    diags.report(token.loc, diag::integerTooLarge, token.text);
    return {};
  }
  std::optional<NumberType> type = getIntegerType(parts, value);
  if (!type)
    diags.report(token.loc, diag::invalidSuffix, parts.suffix);
  return {type.value_or(NumberType::Int), value, 0};
}

Number shader::frontend::readNumber(const Token &token, DiagnosticEngine &diags,
                                    bool isNegated) {
  NumberParts parts = splitNumber(token.text.str());
  parts.isNegated = isNegated;
  if (parts.digits.empty()) {
    diags.report(token.loc, diag::invalidNumber, token.text);
    return {};
  }
  return parts.isReal ? readReal(token, parts, diags)
                      : readInteger(token, parts, diags);
}

/// Consumes from `minimum` to `maximum` digits, or any number of them in
/// braces.
static std::optional<uint32_t> consumeDigits(StringRef &text, unsigned base,
                                             size_t minimum, size_t maximum) {
  bool isBraced = text.consume_front("{");
  StringRef digits =
      text.take_front(isBraced ? text.size() : maximum).take_while([&](char c) {
        return llvm::hexDigitValue(c) < base;
      });
  text = text.drop_front(digits.size());
  uint32_t value = 0;
  bool isComplete =
      isBraced ? text.consume_front("}") : digits.size() >= minimum;
  if (!isComplete || digits.getAsInteger(base, value))
    return std::nullopt;
  return value;
}

/// Consumes what follows a backslash.
static std::optional<uint32_t> consumeEscape(StringRef &text) {
  if (llvm::isDigit(text.front()))
    return consumeDigits(text, 8, 1, 3);
  char letter = text.front();
  text = text.drop_front();
  switch (letter) {
  case 'x':
    return consumeDigits(text, 16, 1, text.size());
  case 'u':
    return consumeDigits(text, 16, 4, 4);
  case 'U':
    return consumeDigits(text, 16, 8, 8);
  default:
    size_t index = StringRef("abfnrtv\\'\"?").find(letter);
    if (index == StringRef::npos)
      return std::nullopt;
    return "\a\b\f\n\r\t\v\\'\"?"[index];
  }
}

/// Consumes the escape sequence that `text`, a part of `token`, starts with.
static uint32_t readEscape(const Token &token, StringRef &text,
                           DiagnosticEngine &diags) {
  StringRef start = text;
  text = text.drop_front();
  std::optional<uint32_t> value = consumeEscape(text);
  if (!value)
    diags.report(token.loc, diag::invalidEscape, start.drop_back(text.size()));
  return value.value_or('?');
}

std::string shader::frontend::readString(const Token &token,
                                         DiagnosticEngine &diags) {
  StringRef text = token.text.str();
  if (text.starts_with("R")) {
    size_t open = text.find('(');
    return text.slice(open + 1, text.size() - open).str();
  }
  std::string result;
  for (text = text.drop_front().drop_back(); !text.empty();) {
    if (text.front() != '\\') {
      result += text.front();
      text = text.drop_front();
      continue;
    }
    StringRef escape = text;
    uint32_t value = readEscape(token, text, diags);
    char bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
    char *end = bytes;
    if (llvm::toLower(escape[1]) != 'u' && value <= UINT8_MAX)
      result += static_cast<char>(value);
    else if (llvm::ConvertCodePointToUTF8(value, end))
      result.append(bytes, end);
    else
      diags.report(token.loc, diag::invalidEscape,
                   escape.drop_back(text.size()));
  }
  return result;
}

uint32_t shader::frontend::readCharacter(const Token &token,
                                         DiagnosticEngine &diags) {
  StringRef text = token.text.str().drop_front().drop_back();
  llvm::UTF32 value = 0;
  bool isOne = false;
  if (text.starts_with("\\")) {
    value = readEscape(token, text, diags);
    isOne = text.empty();
  } else {
    const llvm::UTF8 *cursor = text.bytes_begin();
    isOne = llvm::convertUTF8Sequence(&cursor, text.bytes_end(), &value,
                                      llvm::strictConversion) ==
                llvm::conversionOK &&
            cursor == text.bytes_end();
  }
  if (!isOne)
    diags.report(token.loc, diag::notOneCharacter);
  return value;
}
