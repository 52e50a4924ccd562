// Builds ops of the spirv dialect, and records what they require.
//
// Instructions go by their names in the specification. That keeps the dialect's
// 4 MB of op declarations out of the other files.

#ifndef SHADERDIALECT_LIB_CONVERSION_SLANGIRTOSPIRV_BUILDER_H
#define SHADERDIALECT_LIB_CONVERSION_SLANGIRTOSPIRV_BUILDER_H

#include "Requirements.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVTypes.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::slangir::to_spirv {

/// An operand of `spirv.slang.words`: an id, or else an item of its layout.
struct Word {
  Word(Value id) : id(id) {}
  Word(Type type) : attribute(TypeAttr::get(type)) {}
  Word(Attribute attribute) : attribute(attribute) {}
  Word(StringAttr text) : attribute(text) {}

  /// Null unless it is a type.
  Type getType() const {
    auto type = dyn_cast_if_present<TypeAttr>(attribute);
    return type ? type.getValue() : Type();
  }

  Value id;
  Attribute attribute;
};

class Builder : public ImplicitLocOpBuilder {
public:
  /// Creates a `spirv.module` at the end of `parent`.
  Builder(Location loc, Block *parent, spirv::Version version);

  /// Gives the module its requirements.
  void finishModule();

  Requirements requirements;

  // Declarations. Each goes after the others of its kind.

  Operation *addGlobal(StringAttr symbol, Type type,
                       spirv::StorageClass storage);
  Operation *addSpecConstant(StringAttr symbol, TypedAttr value);
  void addStructNames(Type type, StringRef name, ArrayRef<StringRef> members);
  /// Moves into the new function's first block.
  Operation *addFunction(StringAttr symbol, FunctionType type,
                         ArrayRef<Location> argumentLocs,
                         spirv::FunctionControl control);
  void addEntryPoint(spirv::ExecutionModel model, StringAttr function,
                     ArrayRef<Attribute> interface);
  void addExecutionMode(StringAttr function, spirv::ExecutionMode mode,
                        ArrayRef<int32_t> values = {});
  /// For a mode that upstream lacks.
  void addExecutionMode(StringAttr function, StringRef mode);
  /// `mode` is the name of an instruction, and the operands after `function`.
  void addExecutionMode(StringAttr function, ArrayAttr mode);
  void addLocalSize(StringAttr function, ArrayRef<Attribute> sizes);

  // Instructions. A null type means that there is no result.

  /// Upstream's op for an instruction without literals, if there is one.
  Value op(StringRef name, Type type, ValueRange operands);
  /// A `spirv.slang.instruction`, whether or not upstream has an op.
  Value instruction(StringRef name, Type type, ValueRange leading,
                    ArrayRef<int32_t> literals = {}, ValueRange trailing = {});

  /// `value` is as `extras::isConstantOfType` accepts, or null for any value.
  /// A function holds each constant once, at its top.
  Value constant(Type type, Attribute value);
  Value unsignedConstant(uint32_t value);
  /// `value` in a scalar, or in every component of a vector.
  Value splatConstant(Type type, int64_t value);

  Value extract(Value composite, ArrayRef<int32_t> indices);
  Value insertInto(Value part, Value composite, ArrayRef<int32_t> indices);
  Value shuffle(Value vector, ArrayRef<int32_t> components);

  Value variable(Type type);
  Value addressOf(StringAttr symbol, Type pointerType);
  Value referenceOf(StringAttr symbol, Type type);
  Value load(Value pointer);
  void store(Value pointer, Value value);
  Value atomic(StringRef name, spirv::Scope scope, Value pointer,
               ValueRange inputs);
  Value call(StringAttr callee, Type type, ValueRange arguments);
  void print(StringAttr format, ValueRange values);

  // Instructions that are spelled out, because the dialect lacks their types.

  /// `type` is only needed if other ops use the id.
  Value id(Type type = {});
  void words(StringRef name, ArrayRef<Word> operands, bool distinct = false);
  /// Follows the words of a terminator.
  void ended();
  /// Declares a type, or a constant of `type`.
  Value declare(StringRef name, ArrayRef<Word> operands, Type type = {});
  void decorate(Value target, StringRef decoration, Word value);
  Value importInstructions(StringRef set);
  Attribute literal(uint32_t word);
  Attribute constantID(uint32_t value);

  // Control flow. A construct's last block is its merge block.

  /// Moves into the header block.
  Operation *selection(TypeRange resultTypes);
  /// Moves into the body, which follows the header with the carried values.
  Operation *loop(TypeRange resultTypes, ValueRange inits,
                  ArrayRef<Location> locs, spirv::LoopControl control);
  void branch(Block *target, ValueRange arguments);
  void branchIf(Value condition, Block *ifTrue, Block *ifFalse);
  void branchOn(Value selector, ArrayRef<int64_t> labels, BlockRange targets,
                Block *otherwise);
  void breakLoop(ValueRange values);
  void continueLoop(ValueRange values);
  /// Ends the invocation, with an instruction that upstream lacks.
  void terminate(StringRef name);

private:
  void addMergeBlock(Operation *construct);
  /// In MemoryModel.cpp.
  void useVulkanMemoryModel();
  std::optional<RegisteredOperationName> findUpstreamOp(StringRef name);

  Operation *module;
  Operation *firstFunction = nullptr;
  Block *entryBlock = nullptr;
  Operation *lastConstant = nullptr;
  DenseMap<std::pair<Type, Attribute>, Value> constants;
  llvm::StringMap<std::optional<RegisteredOperationName>> upstreamOps;
};

inline spirv::PointerType getPointerType(Value pointer) {
  return cast<spirv::PointerType>(pointer.getType());
}

} // namespace mlir::slangir::to_spirv

#endif // SHADERDIALECT_LIB_CONVERSION_SLANGIRTOSPIRV_BUILDER_H
