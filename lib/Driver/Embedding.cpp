// Spells code as a string literal or as a list of numbers.

#include "ShaderDialect/Driver/Embedding.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace shader;

static void writeString(raw_ostream &os, StringRef code, StringRef name) {
  constexpr size_t bytesPerLine = 80;
  os << "const char " << name << "[] =";
  do {
    size_t length = code.take_front(bytesPerLine - 1).split('\n').first.size();
    os << "\n    \"";
    // A bare `??` could start a trigraph.
    for (char byte : code.take_front(length + 1))
      byte == '?' ? os << "\\?" : os.write_escaped({&byte, 1});
    os << '"';
    code = code.substr(length + 1);
  } while (!code.empty());
  os << ";\n";
}

/// The numbers are little-endian, and zeros fill the last.
static void writeNumbers(raw_ostream &os, StringRef code, StringRef name,
                         unsigned width) {
  constexpr size_t bytesPerLine = 16;
  if (width == 1)
    os << "const unsigned char ";
  else
    os << "const uint" << 8 * width << "_t ";
  os << name << "[] = {";
  for (size_t offset = 0; offset < code.size(); offset += width) {
    uint64_t number = 0;
    for (uint8_t byte : reverse(code.substr(offset, width).bytes()))
      number = number << 8 | byte;
    os << (offset % bytesPerLine ? " " : "\n    ")
       << format_hex(number, 2 + 2 * width) << ',';
  }
  os << "\n};\n";
}

std::string Embedding::format(StringRef code, bool isText) const {
  Style form = style != Style::Natural ? style
               : isText                ? Style::String
                                       : Style::U32;
  std::string header;
  raw_string_ostream os(header);
  if (form == Style::String)
    writeString(os, code, name);
  else
    writeNumbers(os, code, name,
                 1U << (to_underlying(form) - to_underlying(Style::U8)));
  os << "const size_t " << name << "_sizeInBytes = " << code.size() << ";\n";
  return header;
}
