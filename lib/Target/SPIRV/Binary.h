// A SPIR-V module under construction: its ids and its sections.

#ifndef SHADERDIALECT_LIB_TARGET_SPIRV_BINARY_H
#define SHADERDIALECT_LIB_TARGET_SPIRV_BINARY_H

#include "UniversalLimits.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVEnums.h"
#include "mlir/IR/Attributes.h"
#include "mlir/IR/Types.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

#include <array>
#include <map>

namespace mlir::spirv {
class StructType;
} // namespace mlir::spirv

namespace shader {

using Words = llvm::SmallVector<uint32_t, 8>;

/// In the order of the specification's "Logical Layout of a Module".
enum class Section : uint8_t {
  Capabilities,
  Extensions,
  Imports,
  MemoryModel,
  EntryPoints,
  ExecutionModes,
  Sources,
  Names,
  Decorations,
  Globals,
  Functions,
};

class Binary {
public:
  uint32_t createID() {
    check(universal::ids, nextID);
    return nextID++;
  }
  Words &getSection(Section section) {
    return sections[llvm::to_underlying(section)];
  }

  void add(Words &words, mlir::spirv::Opcode opcode,
           llvm::ArrayRef<uint32_t> operands);
  void add(Section section, mlir::spirv::Opcode opcode,
           llvm::ArrayRef<uint32_t> operands) {
    add(getSection(section), opcode, operands);
  }
  /// Adds an instruction with a string among its operands.
  void add(Section section, mlir::spirv::Opcode opcode,
           llvm::ArrayRef<uint32_t> before, llvm::StringRef bytes,
           llvm::ArrayRef<uint32_t> after = {});
  /// Adds an instruction without a result, unless it is there already.
  void addOnce(Section section, mlir::spirv::Opcode opcode,
               llvm::ArrayRef<uint32_t> operands);
  void appendString(Words &words, llvm::StringRef bytes);
  void addName(uint32_t id, llvm::StringRef name);
  void decorate(uint32_t id, mlir::spirv::Decoration decoration,
                llvm::ArrayRef<uint32_t> operands = {});

  // Each of these declares its entity once, and returns the id.

  uint32_t getString(llvm::StringRef text);
  uint32_t getInstructionSet(llvm::StringRef name);
  /// A null type is `void`.
  uint32_t getType(mlir::Type type);
  uint32_t getConstant(mlir::Type type, mlir::Attribute value);
  uint32_t getUnsigned(mlir::MLIRContext *context, uint32_t value);
  uint32_t getUndef(mlir::Type type);
  /// Any type or constant. It ignores the id among `operands`, at `position`.
  uint32_t intern(mlir::spirv::Opcode opcode, llvm::ArrayRef<uint32_t> operands,
                  size_t position);

  /// Declares a specialization constant with this default.
  void addSpecConstant(uint32_t id, mlir::Type type, mlir::Attribute value);

  /// Makes the constant `id` the length of the array types that have `length`.
  void replaceLength(uint32_t length, uint32_t id) { lengths[length] = id; }

  /// Records that the module cannot be encoded; the first reason is kept.
  void reject(const llvm::Twine &reason);
  /// Rejects the module if `count` is past the limit.
  void check(universal::Limit limit, size_t count);
  llvm::StringRef getRejection() const { return rejection; }

  Words finish(mlir::spirv::Version version) const;

private:
  uint32_t internType(mlir::spirv::Opcode opcode,
                      llvm::ArrayRef<uint32_t> operands, uint32_t stride = 0);
  uint32_t internValue(mlir::spirv::Opcode opcode, mlir::Type type,
                       llvm::ArrayRef<uint32_t> operands = {});
  uint32_t declareType(mlir::Type type);
  uint32_t declareStruct(mlir::spirv::StructType type);
  uint32_t declareConstant(mlir::Type type, mlir::Attribute value);

  uint32_t nextID = 1;
  std::array<Words, llvm::to_underlying(Section::Functions) + 1> sections;
  std::string rejection;
  llvm::StringMap<uint32_t> strings, instructionSets;
  llvm::DenseMap<mlir::Type, uint32_t> types;
  llvm::DenseMap<std::pair<mlir::Type, mlir::Attribute>, uint32_t> constants;
  llvm::DenseMap<uint32_t, uint32_t> lengths;
  llvm::DenseMap<mlir::Type, unsigned> structDepths;
  /// By encoding, since `i32` and `ui32` are one type, and so on upwards.
  std::map<Words, uint32_t> declarations;
};

/// An opcode that `spirv::Opcode` may lack.
inline mlir::spirv::Opcode asOpcode(uint32_t code) {
  return static_cast<mlir::spirv::Opcode>(code);
}

/// The same for an instruction that the grammar has.
mlir::spirv::Opcode getOpcode(llvm::StringRef name);

} // namespace shader

#endif // SHADERDIALECT_LIB_TARGET_SPIRV_BINARY_H
