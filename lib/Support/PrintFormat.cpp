// Splits a format at its conversions, and checks them against the arguments.

#include "ShaderDialect/Support/PrintFormat.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace shader;

static bool canShow(const PrintPiece &piece, PrintedType::Kind kind) {
  if (kind == PrintedType::String || piece.conversion == 's')
    return kind == PrintedType::String && piece.conversion == 's';
  return kind == PrintedType::Integer || piece.showsReal();
}

Expected<std::vector<PrintPiece>>
shader::splitPrintFormat(StringRef format, ArrayRef<PrintedType> arguments) {
  static const Regex pattern(
      "^(%[-+ #0]*[0-9]{0,3}(\\.[0-9]{0,3})?)(v[234])?[hl]{0,2}"
      "(ul|[diouxXcsaAeEfFgG])");
  std::vector<PrintPiece> pieces;
  while (!format.empty()) {
    PrintPiece &piece = pieces.emplace_back();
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
    if (arguments.empty())
      return createStringError(match[0] + " has no argument");
    piece.options = match[1];
    piece.conversion = match[4].front();
    const PrintedType &type = arguments.consume_front();
    if (!canShow(piece, type.kind))
      return createStringError(match[0] + " cannot show a value of type '" +
                               type.name + "'");
    format = format.substr(match[0].size());
  }
  return pieces;
}
