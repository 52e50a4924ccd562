// Writes the Make rules from which a build tool learns what to rebuild.

#include "ShaderDialect/Driver/Depfile.h"

#include "llvm/Support/raw_ostream.h"

using namespace llvm;

/// Escapes `path` by the rules that Make and Ninja share.
static void printMakePath(raw_ostream &os, StringRef path) {
  size_t backslashes = 0;
  for (char c : path) {
    if (StringRef(" \t#:").contains(c))
      os << std::string(backslashes + 1, '\\');
    else if (c == '$')
      os << '$';
    backslashes = c == '\\' ? backslashes + 1 : 0;
    // Make has no spelling for a line break in a name.
    os << (c == '\n' ? '?' : c);
  }
}

std::string shader::formatDepfile(ArrayRef<std::string> outputs,
                                  ArrayRef<std::string> inputs) {
  std::string text;
  raw_string_ostream os(text);
  for (const std::string &output : outputs) {
    printMakePath(os, output);
    os << ':';
    for (const std::string &input : inputs)
      printMakePath(os << ' ', input);
    os << '\n';
  }
  return text;
}
