// Prints the emitc and emitsl dialects as source code.

#ifndef SHADERDIALECT_TARGET_TEXT_H
#define SHADERDIALECT_TARGET_TEXT_H

#include "mlir/IR/BuiltinOps.h"

namespace shader {

enum class LineDirectives : uint8_t {
  None,
  /// `#line 12 "file"`
  Named,
  /// `#line 12 0`, with a number for each file, as plain GLSL has it.
  Numbered,
};

/// The little syntax that the printer must know of a language.
struct TextSyntax {
  /// The target's name, which is also the module's `emitsl.language`.
  llvm::StringRef name;
  /// A cast is `(T)x`, not `T(x)`.
  bool castsByPrefix;
  /// What surrounds a statement's attribute.
  llvm::StringRef attributeOpen, attributeClose;
  /// The directive that lets `#line` name a file, if it takes one.
  llvm::StringRef enableFileNames;
  /// A declaration starts with `var`, `let` or `fn`, and ends in its type.
  bool putsTypesLast;
  /// A reference is a pointer, which takes `&` and `*`.
  bool spellsPointers;
  /// A `case` has a list of labels and a block, and a `default` is required.
  bool hasCaseBlocks;
  /// It has `loop` in place of `do`.
  bool hasPlainLoop;
  /// It reads `a < b, c > d` as the arguments of a template.
  bool hasTemplateLists;
};

/// `module` must have been converted for the language of `syntax`.
llvm::LogicalResult writeText(mlir::ModuleOp module, const TextSyntax &syntax,
                              LineDirectives lineDirectives,
                              llvm::raw_ostream &os);

} // namespace shader

#endif // SHADERDIALECT_TARGET_TEXT_H
