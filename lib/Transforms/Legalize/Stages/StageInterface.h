// The globals that stand for the inputs or the outputs of one entry point.
//
// Structs are flattened, because a built-in cannot be a member of one.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_STAGES_STAGEINTERFACE_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_STAGES_STAGEINTERFACE_H

#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Layout/ProgramLayout.h"
#include "ShaderDialect/Layout/Roles.h"

namespace mlir::slangir {

class StageInterface {
public:
  /// What a hull shader and its patch function must not declare twice.
  struct Globals {
    llvm::StringMap<GlobalOp> builtins;
    /// The arrays over control points, by location.
    DenseMap<std::pair<int64_t, Type>, GlobalOp> patches;
  };

  /// `kind` is `Input` or `Output`.
  StageInterface(FuncOp function, SymbolTable &symbols, SlotKind kind,
                 Globals &known)
      : function(function), symbols(symbols), kind(kind), known(known),
        builder(function), loc(function.getLoc()),
        signature(getSignature(function)) {}

  /// `parameter` is a position in the signature.
  void add(unsigned parameter, const VariableLayout &variable, StringRef name);
  void createGlobals();
  /// Points the intrinsics that evaluate an input elsewhere at its global.
  LogicalResult redirectRereads();
  /// Replaces the uses of the arguments.
  void readInputs();
  /// Replaces the uses of primitives, patches, streams and the arrays of a
  /// mesh.
  LogicalResult redirectParts();
  /// `controlPoint` is the global that says which one a hull shader writes.
  void writeOutputs(ReturnOp exit, GlobalOp controlPoint);
  /// The global of a system value that no parameter need have.
  GlobalOp getBuiltin(StringRef semantic);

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
    /// Its role, its interpolation, and its index for dual-source blending.
    VaryingAttr::Values varying;
    GlobalOp global;
    /// Its first element in a joined array.
    int64_t first = 0;
    /// The vertices or primitives that its global is an array over, if any.
    int64_t count = 0;

    /// The type of a global that holds an `element` for each of those.
    Type getGlobalType(Type element) const {
      return count ? ArrayType::get(element, count) : element;
    }
  };

  /// A part of a parameter, which may span several leaves or lie within one.
  struct Part {
    unsigned parameter;
    /// What `path` starts from.
    Type type;
    /// Whether this is still the whole array over the vertices.
    bool isArray;
    /// The index into that array, if there is one.
    Path vertex;
    Path path;

    Part at(PathRef steps) const;
  };

  // StageInterface.cpp

  void flatten(Leaf leaf, const VariableLayout &variable);
  void flatten(Leaf leaf);
  GlobalOp getBuiltin(const SystemValue &value, const Leaf &leaf);
  GlobalOp createVarying(const Leaf &leaf);
  /// Turns a flat input into an array with its value at each vertex.
  static void makePerVertex(GlobalOp global);
  Value getRef(GlobalOp global, PathRef path = {});
  Value getElementRef(const Leaf &leaf, PathRef vertex, int64_t index);
  /// `vertex` is the index into an arrayed global, and else empty.
  Value read(const Leaf &leaf, PathRef vertex = {});
  void write(const Leaf &leaf, Value value, PathRef vertex);

  AddressSpace getSpace() const {
    return kind == SlotKind::Input ? AddressSpace::Input : AddressSpace::Output;
  }

  // PartialAccesses.cpp

  const Leaf *findLeaf(const Part &part) const;
  Value readPart(const Part &part);
  void writePart(const Part &part, Value value);
  void writeChosenPart(const Part &part, size_t step, Value value);

  // Rereads.cpp

  Value reread(IntrinsicOp op, Leaf &leaf);
  Value reread(IntrinsicOp op, Value value, PathRef path);

  FuncOp function;
  SymbolTable &symbols;
  SlotKind kind;
  Globals &known;
  OpBuilder builder;
  Location loc;
  SmallVector<SourceParameter> signature;
  SmallVector<Leaf, 0> leaves;
  /// The positions of the parameters that `redirectParts` handles.
  SmallVector<unsigned, 2> accessedInParts;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_STAGES_STAGEINTERFACE_H
