// Prints a diagnostic, and underlines its range.

#include "ShaderDialect/Frontend/Lex/DiagnosticPrinter.h"

#include "ShaderDialect/Frontend/Lex/Lexer.h"

using namespace shader::frontend;
using llvm::StringRef;

/// `caret` and `end` are offsets into `line`.
static void printSourceLine(llvm::raw_ostream &os, StringRef line, size_t caret,
                            size_t end) {
  // Generated code can have lines of megabytes.
  constexpr size_t context = 160;
  size_t first = caret > context ? caret - context : 0;

  std::string text, indent, underline;
  for (auto [index, c] : llvm::enumerate(line.slice(first, caret + context))) {
    auto byte = static_cast<unsigned char>(c);
    text += byte < ' ' && c != '\t' ? ' ' : c;
    if (bool continuesCharacter = (byte & 0xC0) == 0x80; continuesCharacter)
      continue;
    if (first + index < caret)
      indent += c == '\t' ? '\t' : ' ';
    else if (first + index > caret && first + index < end)
      underline += '~';
  }
  os << text << '\n' << indent << '^' << underline << '\n';
}

void DiagnosticPrinter::handle(const Diagnostic &diagnostic,
                               const SourceManager &sources) {
  const PresumedLoc &position = diagnostic.position;
  if (!position.path.empty())
    os << position.path << ':' << position.line << ':' << position.column
       << ": ";
  static constexpr const char *labels[] = {"note: ", "warning: ", "error: "};
  os << labels[static_cast<int>(diagnostic.severity)] << diagnostic.message;
  if (!diagnostic.code.empty())
    os << " [" << diagnostic.code << ']';
  os << '\n';
  if (!diagnostic.loc)
    return;
  size_t caret = position.column - 1;
  printSourceLine(os, sources.getLineText(diagnostic.loc), caret,
                  caret + getTokenRange(sources, diagnostic.loc).size());
}
