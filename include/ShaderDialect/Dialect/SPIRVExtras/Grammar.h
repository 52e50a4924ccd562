// What the grammar in `spirv-headers` says about each instruction and
// enumerant. The build turns its JSON into constant tables, which need nothing
// of MLIR, so that the frontend can check `spirv_asm` with them.

#ifndef SHADERDIALECT_DIALECT_SPIRVEXTRAS_GRAMMAR_H
#define SHADERDIALECT_DIALECT_SPIRVEXTRAS_GRAMMAR_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::spirv {
enum class Capability : uint32_t;
} // namespace mlir::spirv

namespace mlir::spirv::extras {

enum class OperandKind : uint8_t {
  /// The id of any value.
  Value,
  /// The id of a constant that gives a scope or memory semantics.
  Constant,
  /// Words of the instruction itself, such as a number or an enumerant.
  Literal,
};

/// How many times an operand may occur.
enum class Quantifier : uint8_t { One, Optional, Any };

struct OperandInfo {
  OperandKind kind;
  Quantifier quantifier;
  /// The grammar's name for it, such as `Scope`, `Ref` or `LiteralString`.
  llvm::StringLiteral category;
};

/// What instructions and enumerants have in common.
struct GrammarEntry {
  llvm::StringLiteral name;
  /// An opcode, or an enumerant's value.
  uint32_t code;
  /// Those that follow an instruction's result, or the enumerant.
  llvm::ArrayRef<OperandInfo> operands;
  /// Any one of these capabilities enables it.
  llvm::ArrayRef<Capability> capabilities;
  /// Any one of these extensions adds it to a version that lacks it.
  llvm::ArrayRef<llvm::StringLiteral> extensions;
};

enum class InstructionRole : uint8_t {
  /// Code that computes its result from its operands alone.
  Pure,
  /// Any other code.
  Effect,
  /// Code that ends its block.
  Terminator,
  Type,
  Constant,
  Decoration,
  Name,
  Mode,
  /// A capability, an extension, a set of instructions or a string.
  Header,
  /// What only the compiler may write, such as a function or an entry point.
  Structure,
};

struct InstructionInfo : GrammarEntry {
  InstructionRole role;
  /// Whether this is an instruction of GLSL.std.450.
  bool isExtended;
  bool hasResultType;
  bool hasResult;

  /// Whether `count` ids can be all of the operands.
  bool takesIds(size_t count) const;
};

struct EnumerantInfo : GrammarEntry {
  llvm::StringLiteral category;
};

/// The instruction with a name such as `DPdx` or `GL.Atan2`, or null.
const InstructionInfo *lookupInstruction(llvm::StringRef name);
/// The core instruction with this opcode, or null.
const InstructionInfo *lookupInstruction(uint32_t opcode);

/// Those of a category such as `BuiltIn`.
llvm::ArrayRef<EnumerantInfo> getEnumerants(llvm::StringRef category);
const EnumerantInfo *lookupEnumerant(llvm::StringRef category,
                                     llvm::StringRef name);
/// The enumerant whose category and name make up `name`, as in `ScopeDevice`.
const EnumerantInfo *lookupQualifiedEnumerant(llvm::StringRef name);

} // namespace mlir::spirv::extras

#endif // SHADERDIALECT_DIALECT_SPIRVEXTRAS_GRAMMAR_H
