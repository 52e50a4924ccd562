// Lays out lines of code: indents them, wraps long ones, and keeps `#line`
// true.

#ifndef SHADERDIALECT_LIB_TARGET_TEXT_LINES_H
#define SHADERDIALECT_LIB_TARGET_TEXT_LINES_H

#include "ShaderDialect/Target/Text.h"

#include "llvm/ADT/StringMap.h"

namespace shader {

class LineWriter {
public:
  LineWriter(llvm::raw_ostream &os, LineDirectives directives)
      : os(os), directives(directives) {}

  /// Says where in the source the next line comes from.
  void locate(mlir::Location loc);
  void write(llvm::StringRef line);
  /// Leaves a blank line, if more lines follow.
  void separate() { wantsBlankLine = hasWritten; }
  void indent() { ++depth; }
  void unindent() { --depth; }

private:
  void writeRaw(unsigned indentation, llvm::StringRef text);
  void writePendingBlankLine();

  llvm::raw_ostream &os;
  LineDirectives directives;
  unsigned depth = 0;
  bool hasWritten = false, wantsBlankLine = false;
  /// Where a compiler will take the next line to be.
  mlir::StringAttr file;
  unsigned line = 0;
  llvm::StringMap<unsigned> fileNumbers;
};

} // namespace shader

#endif // SHADERDIALECT_LIB_TARGET_TEXT_LINES_H
