// The globals that stand for the inputs or the outputs of one entry point.
//
// Structs are flattened, because a built-in cannot be a member of one.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_STAGES_STAGEINTERFACE_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_STAGES_STAGEINTERFACE_H

#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Layout/ProgramLayout.h"

namespace mlir::slangir {

class StageInterface {
public:
  /// `kind` is `Input` or `Output`.
  StageInterface(FuncOp function, SymbolTable &symbols, SlotKind kind)
      : function(function), symbols(symbols), kind(kind), builder(function),
        loc(function.getLoc()), signature(getSignature(function)) {}

  /// `parameter` is a position in the signature.
  void add(unsigned parameter, const VariableLayout &variable, StringRef name);
  void createGlobals();
  /// Points the intrinsics that evaluate an input elsewhere at its global.
  LogicalResult redirectRereads();
  /// Replaces the uses of the arguments.
  void readInputs();
  void writeOutputs(ReturnOp exit);

private:
  /// A part of a parameter that is one global, or a run of a built-in array.
  struct Leaf {
    /// Its position in the signature, and the way from there.
    unsigned parameter;
    Path path;
    const TypeLayout *layout;
    std::string name;
    int64_t location = 0;
    int64_t semanticIndex = 0;
    /// Its interpolation, and its index for dual-source blending.
    VaryingAttr::Values varying;
    GlobalOp global;
    /// Its first element in a joined array.
    int64_t first = 0;
  };

  // StageInterface.cpp

  void flatten(Leaf leaf, const VariableLayout &variable);
  void flatten(Leaf leaf);
  GlobalOp getBuiltin(const SystemValue &value, const Leaf &leaf);
  GlobalOp createVarying(const Leaf &leaf);
  /// Turns a flat input into an array with its value at each vertex.
  static void makePerVertex(GlobalOp global);
  Value getRef(GlobalOp global, std::optional<int64_t> element = {});
  Value read(const Leaf &leaf);
  void write(const Leaf &leaf, Value value);

  AddressSpace getSpace() const {
    return kind == SlotKind::Input ? AddressSpace::Input : AddressSpace::Output;
  }

  // Rereads.cpp

  Value reread(IntrinsicOp op, Leaf &leaf);
  Value reread(IntrinsicOp op, Value value, PathRef path);

  FuncOp function;
  SymbolTable &symbols;
  SlotKind kind;
  OpBuilder builder;
  Location loc;
  SmallVector<SourceParameter> signature;
  SmallVector<Leaf, 0> leaves;
  llvm::StringMap<GlobalOp> builtins;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_STAGES_STAGEINTERFACE_H
