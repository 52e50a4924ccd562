// Has the C library spell each number that a shader has logged.

#include "PrintFormat.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace shader;
using namespace shader::runtime;

static size_t countWords(ScalarType type) { return divideCeil(type.bytes, 4); }

Expected<PrintFormat> PrintFormat::parse(StringRef format,
                                         std::vector<Argument> arguments) {
  PrintFormat result;
  std::vector<PrintedType> types;
  for (const Argument &argument : arguments) {
    for (ScalarType type : argument.scalars)
      result.numWords += countWords(type);
    if (argument.scalars.empty()) {
      types.push_back({PrintedType::String, "String"});
      continue;
    }
    ScalarType type = argument.scalars.front();
    types.push_back(
        {type.isInteger() ? PrintedType::Integer : PrintedType::Real,
         std::string(type.getName())});
  }
  if (Error error = splitPrintFormat(format, types).moveInto(result.pieces))
    return error;
  result.arguments = std::move(arguments);
  return result;
}

static void printNumber(const PrintPiece &piece, ScalarType type,
                        const char *address, raw_ostream &os) {
  const std::string &options = piece.options;
  char conversion = piece.conversion;
  if (piece.showsReal()) {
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
  auto next = arguments.begin();
  for (const PrintPiece &piece : pieces) {
    os << piece.text;
    if (!piece.conversion)
      continue;
    const Argument &argument = *next++;
    if (piece.conversion == 's')
      os << format((piece.options + 's').c_str(), argument.text.c_str());
    for (auto [index, type] : enumerate(argument.scalars)) {
      os << (index == 0 ? "" : ", ");
      printNumber(piece, type, reinterpret_cast<const char *>(own.data()), os);
      own = own.drop_front(countWords(type));
    }
  }
}
