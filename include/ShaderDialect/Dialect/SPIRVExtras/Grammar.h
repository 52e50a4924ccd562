// What the grammar in `spirv-headers` says about each instruction. The build
// turns its JSON into a constant table.

#ifndef SHADERDIALECT_DIALECT_SPIRVEXTRAS_GRAMMAR_H
#define SHADERDIALECT_DIALECT_SPIRVEXTRAS_GRAMMAR_H

#include "mlir/Dialect/SPIRV/IR/SPIRVEnums.h"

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
};

struct InstructionInfo {
  StringLiteral name;
  uint32_t opcode;
  /// Whether this is an instruction of GLSL.std.450.
  bool isExtended;
  bool hasResult;
  /// Those that follow the result.
  ArrayRef<OperandInfo> operands;
  /// Any one of these capabilities enables the instruction.
  ArrayRef<Capability> capabilities;
  /// Any one of these extensions adds it to a version that lacks it.
  ArrayRef<StringLiteral> extensions;
};

/// The instruction with a name such as `DPdx` or `GL.Atan2`, or null.
const InstructionInfo *lookupInstruction(StringRef name);

struct ExtendedMode {
  StringLiteral name;
  uint32_t code;
  /// 0 if it needs none.
  uint32_t capability;
  StringLiteral extension;
};

/// Null unless `name` is a mode that `spirv.slang.execution_mode` can hold.
const ExtendedMode *lookupExtendedMode(StringRef name);

} // namespace mlir::spirv::extras

#endif // SHADERDIALECT_DIALECT_SPIRVEXTRAS_GRAMMAR_H
