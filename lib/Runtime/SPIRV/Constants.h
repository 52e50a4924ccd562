// The scalar constants of a SPIR-V module, which may size arrays and
// workgroups.

#ifndef SHADERDIALECT_LIB_RUNTIME_SPIRV_CONSTANTS_H
#define SHADERDIALECT_LIB_RUNTIME_SPIRV_CONSTANTS_H

#include "Words.h"

#include "ShaderDialect/Runtime/Array.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"

#include <map>

namespace shader::runtime {

class Constants {
public:
  /// Reads an instruction, whose `operands` start with the id that it defines.
  void add(spv::Op opcode, ScalarType type, llvm::ArrayRef<uint32_t> operands);
  /// Sets a specialization constant, and so those that are computed from it.
  void specialize(uint32_t id, uint32_t value);

  bool contains(uint32_t id) const { return values.contains(id); }
  /// The low word, or zero for an unknown constant.
  uint32_t get(uint32_t id) const;
  uint32_t getDefault(uint32_t id) const;

private:
  /// An `OpSpecConstantOp`.
  struct Operation {
    uint32_t id;
    unsigned width;
    spv::Op opcode;
    std::vector<uint32_t> operands;
  };

  llvm::APInt compute(const Operation &operation) const;

  std::map<uint32_t, llvm::APInt> values;
  std::map<uint32_t, uint32_t> defaults;
  std::vector<Operation> operations;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_SPIRV_CONSTANTS_H
