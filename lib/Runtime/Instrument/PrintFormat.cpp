// Splits a format at its conversions, and has the C library spell each number.

#include "PrintFormat.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace shader::runtime;

static size_t countWords(ScalarType type) { return divideCeil(type.bytes, 4); }

static bool isRealConversion(char conversion) {
  return StringRef("aAeEfFgG").contains(conversion);
}

static Error checkArgument(StringRef spelling, char conversion,
                           const PrintFormat::Argument &argument) {
  bool isString = argument.scalars.empty();
  if (isString == (conversion == 's') &&
      (isString || isRealConversion(conversion) ||
       argument.scalars.front().isInteger()))
    return Error::success();
  return createStringError(
      spelling + " cannot show a value of type '" +
      (isString ? "String" : argument.scalars.front().getName()) + "'");
}

Expected<PrintFormat> PrintFormat::parse(StringRef format,
                                         std::vector<Argument> arguments) {
  static const Regex pattern(
      "^(%[-+ #0]*[0-9]{0,3}(\\.[0-9]{0,3})?)(v[234])?[hl]{0,2}"
      "(ul|[diouxXcsaAeEfFgG])");
  PrintFormat result;
  for (const Argument &argument : arguments)
    for (ScalarType type : argument.scalars)
      result.numWords += countWords(type);
  for (size_t used = 0; !format.empty();) {
    Piece &piece = result.pieces.emplace_back();
    piece.text = format.take_front(format.find('%'));
    format = format.substr(piece.text.size());
    if (format.consume_front("%%")) {
      piece.text += '%';
      continue;
    }
    if (format.empty())
      break;
    SmallVector<StringRef> match;
    if (!pattern.match(format, &match))
      return createStringError("a % starts no conversion; write %% for itself");
    if (used == arguments.size())
      return createStringError(match[0] + " has no argument");
    piece.options = match[1];
    piece.conversion = match[4].front();
    piece.argument = std::move(arguments[used++]);
    if (Error error = checkArgument(match[0], piece.conversion, piece.argument))
      return error;
    format = format.substr(match[0].size());
  }
  return result;
}

static void printNumber(const std::string &options, char conversion,
                        ScalarType type, const char *address, raw_ostream &os) {
  if (isRealConversion(conversion)) {
    os << format((options + conversion).c_str(),
                 static_cast<double>(type.load(address)));
    return;
  }
  // As in C, a conversion without a sign shows the bits of a negative number.
  bool isDecimal = conversion == 'd' || conversion == 'i';
  if (!isDecimal)
    type.kind = ScalarType::Unsigned;
  Number value = type.load(address);
  if (conversion == 'c')
    os << format((options + 'c').c_str(), static_cast<int>(*address));
  else if (isDecimal && value <= INT64_MAX)
    os << format((options + "lld").c_str(), static_cast<long long>(value));
  else
    os << format((options + "ll" + (isDecimal ? 'u' : conversion)).c_str(),
                 static_cast<unsigned long long>(value));
}

void PrintFormat::print(ArrayRef<uint32_t> &words, raw_ostream &os) const {
  ArrayRef<uint32_t> own = words.take_front(numWords);
  words = words.drop_front(own.size());
  if (own.size() < numWords)
    return;
  for (const Piece &piece : pieces) {
    os << piece.text;
    if (piece.conversion == 's')
      os << format((piece.options + 's').c_str(), piece.argument.text.c_str());
    for (auto [index, type] : enumerate(piece.argument.scalars)) {
      os << (index == 0 ? "" : ", ");
      printNumber(piece.options, piece.conversion, type,
                  reinterpret_cast<const char *>(own.data()), os);
      own = own.drop_front(countWords(type));
    }
  }
}
