// Converts the legal form to the spirv dialect.
//
// Every op maps to a few instructions, and nothing is ever undone, so this is
// one walk that builds a new module, not a driver with patterns.

#ifndef SHADERDIALECT_LIB_CONVERSION_SLANGIRTOSPIRV_CONVERTER_H
#define SHADERDIALECT_LIB_CONVERSION_SLANGIRTOSPIRV_CONVERTER_H

#include "Types.h"

#include "ShaderDialect/Conversion/Passes.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/RayOps.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Dialect/TargetOps.h"
#include "ShaderDialect/Dialect/TextureOps.h"

#include "llvm/ADT/SetVector.h"

#include <deque>

namespace mlir::slangir::to_spirv {

/// The serializer makes a decoration's name by capitalizing each word.
inline constexpr StringLiteral perVertexAttrName = "per_vertex_k_h_r";

/// An operation's instruction for each kind of scalar; empty if it has none.
struct ByScalar {
  StringRef forFloat, forSigned, forUnsigned, forBool;
  StringRef pick(Type type) const;
};

class Converter {
public:
  Converter(Location loc, Block *parent, spirv::Version version,
            const ConvertToSPIRVPassOptions &options)
      : b(loc, parent, version), types(b), options(options) {}

  LogicalResult run(ArrayRef<GlobalOp> globalOps, ArrayRef<FuncOp> functionOps);

private:
  struct Global {
    Operation *op = nullptr;
    StringAttr symbol;
    /// Null for a specialization constant.
    spirv::PointerType type;
    /// The built-in input that this is or, if it is private, that it copies.
    std::string builtIn;
    /// It only gives the type of what a heap holds, and has no `op`.
    bool viewsHeap = false;
  };

  struct Function {
    StringAttr symbol;
    Block *body = nullptr;
    /// What it uses directly.
    SetVector<const Global *> globals;
    SetVector<const Function *> callees;
    /// The execution modes that it needs: the name of an instruction, and then
    /// the operands that follow the entry point.
    SetVector<ArrayAttr> modes;
    bool needsNeighbours = false;
  };

  // Converter.cpp

  StringAttr createSymbol(StringRef name);
  void convertFunction(FuncOp op);
  void convertBlock(Block &block);
  /// Returns the only result, or null if it has defined all results itself.
  Value convertOp(Operation *op);
  Value get(Value value) const { return values.lookup(value); }
  SmallVector<Value, 4> get(ValueRange range) const;
  Type getType(Value value) { return types.get(value.getType()); }
  /// Reports an error, and returns a stand-in for the result of `op`.
  Value refuse(Operation *op, const Twine &message);

  // Globals.cpp and EntryPoints.cpp

  void convertGlobal(GlobalOp op);
  void decorateGlobal(GlobalOp op, Global &global);
  void setBuiltIn(Global &global, StringRef name,
                  VaryingRole role = VaryingRole::None);
  const Global &addBuiltIn(StringRef name, Type type,
                           spirv::StorageClass storage);
  Value getBuiltIn(StringRef name, Type type);
  Value loadBuiltIn(StringRef name, Type type) {
    return b.load(getBuiltIn(name, type));
  }
  Value getAddress(const Global &global);
  void addEntryPoint(FuncOp op);
  void eraseUnreached();
  void fillBuiltInCopies(const Function &entry,
                         SetVector<const Global *> &used);
  void addComputeModes(FuncOp op, bool hasNeighbours);
  void addFragmentModes(FuncOp op, ArrayRef<const Global *> used);

  // Primitives.cpp

  void addPrimitiveModes(FuncOp op, ArrayRef<const Global *> used);
  void decorateRole(Global &global, VaryingRole role);

  // Arithmetic.cpp and Intrinsics.cpp

  Value convertOperator(Operation *op, const ByScalar &names);
  Value convert(ConstantOp op);
  Value convert(CompareOp op);
  Value convert(SelectOp op);
  Value convert(CastOp op);
  Value convert(BitcastOp op);
  Value convert(ConstructOp op);
  Value convert(SplatOp op);
  Value convert(ExtractOp op);
  Value convert(InsertOp op);
  Value convert(SwizzleOp op);
  Value convert(IntrinsicOp op);
  Value convert(PrintfOp op);
  Value convert(AbortOp op);
  Value splat(Type type, Value element);
  Value convertNumbers(Value input, Type type);
  Value resizeInteger(Value input, Type type);

  // ControlFlow.cpp

  Value convert(IfOp op);
  Value convert(SwitchOp op);
  Value convert(LoopOp op);
  Value convert(YieldOp op);
  Value convert(BreakOp op);
  Value convert(ContinueOp op);
  Value convert(ReturnOp op);
  Value convert(UnreachableOp op);
  Value convert(DiscardOp op);
  Value convert(CallOp op);
  Block *convertCase(Region &region, Operation *selection);
  Value finishConstruct(Operation *op, Operation *construct);

  // Memory.cpp and Atomics.cpp

  Value convert(VarOp op);
  Value convert(GlobalRefOp op);
  Value convert(LoadOp op);
  Value convert(StoreOp op);
  Value convert(AccessOp op);
  Value convert(AtomicOp op);
  Value convert(DerefOp op);
  Value convert(BufferRefOp op);
  Value convert(BufferLengthOp op);
  Value convert(NonUniformOp op);
  Value convertFloatAtomic(AtomicOp op, spirv::Scope scope);
  /// The array in a structured buffer's block.
  static spirv::RuntimeArrayType getElements(Value block);
  Value accessChain(Value base, Type pointee, ValueRange indices);
  /// Marks `result` as divergent if `source` is.
  Value inheritDivergence(Value result, Value source);

  // Rays.cpp
  Value convert(RayOp op);
  Value loadRayBuiltIn(StringRef name, Type type);
  void markVolatileBuiltIns(const StageInfo &stage,
                            ArrayRef<const Global *> used);

  // Assembly.cpp

  class Assembler;
  Value convert(AssemblyOp op);

  // Cooperative.cpp

  class CooperativeConverter;
  /// Empty unless `op` works on a cooperative matrix or vector.
  std::optional<Value> convertCooperative(IntrinsicOp op);

  // Heaps.cpp

  const Global &getHeap(bool holdsSamplers);
  Type getHeapEntryType(GlobalOp view);
  Value getBufferDescriptor(spirv::StorageClass storage);
  Value getHeapStride(Word descriptor, bool isUnified);
  Value accessHeap(spirv::PointerType place, Value index);
  /// Whether `ref` is a heap, or a place in one.
  bool isInHeap(Value ref) const;

  // Textures.cpp

  class ImageOperands;
  Value convert(TextureSampleOp op);
  Value convert(TextureGatherOp op);
  Value convert(TextureLevelOp op);
  Value convert(TextureLoadOp op);
  Value convert(TextureStoreOp op);
  Value convert(TexelRefOp op);
  Value convert(TextureSizeOp op);
  Value convert(TextureCountOp op);
  Value getImage(Value texture);
  Value read(Operation *op, const Twine &name, ValueRange fixed,
             ImageOperands &operands);
  Value getSampledImage(Value texture, Value sampler);

  Builder b;
  TypeMap types;
  ConvertToSPIRVPassOptions options;
  bool failedAnOp = false;
  bool hasSeveralEntryPoints = false;
  /// Whether a `discard` has ended a block before its last op.
  bool hasDroppedCode = false;
  /// What the entry points use.
  DenseSet<const Function *> reachedFunctions;
  DenseSet<const Global *> reachedGlobals;
  llvm::StringMap<unsigned> symbolCounts;
  std::deque<Global> globalStorage;
  DenseMap<StringAttr, const Global *> globals;
  llvm::StringMap<const Global *> inputBuiltIns, builtInCopies, rayBuiltIns;
  DenseMap<StringAttr, Function> functions;
  Function *function = nullptr;
  DenseMap<Value, Value> values;
};

} // namespace mlir::slangir::to_spirv

#endif // SHADERDIALECT_LIB_CONVERSION_SLANGIRTOSPIRV_CONVERTER_H
