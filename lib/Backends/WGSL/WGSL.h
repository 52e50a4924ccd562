// WGSL, as a language of the conversion to EmitC.

#ifndef SHADERDIALECT_LIB_BACKENDS_WGSL_WGSL_H
#define SHADERDIALECT_LIB_BACKENDS_WGSL_WGSL_H

#include "ShaderDialect/Conversion/SlangIRToEmitC/Converter.h"

namespace mlir::slangir::to_emitc {

class WGSL final : public Language {
public:
  using Language::Language;
  static std::unique_ptr<Language> create(Converter &converter);

  /// Keeps WGSL from evaluating, when it creates the shader, what it would
  /// refuse there and accept at run time.
  static void hideConstants(ModuleOp module);

  static constexpr StringLiteral lateArrays =
      "array that a specialization constant sizes, except as a whole "
      "'groupshared' variable";

private:
  // Words.cpp and Intrinsics.cpp

  bool isFunction(StringRef name) const override;
  static ArrayRef<IntrinsicSpelling> getIntrinsics();

  // Types.cpp

  std::string spellType(Type type) override;
  std::string spellAggregate(Attribute constant, Type type) override;
  std::string spellNumeric(Type type);
  std::string spellStruct(StructType record);

  // Globals.cpp

  void beginModule(ArrayRef<FuncOp> entries) override;
  void declareGlobal(GlobalOp op) override;
  std::string spellDerivation(StringRef operation,
                              ArrayRef<std::string> operands,
                              Type type) override;
  void finishModule() override;
  std::string spellBufferSpace(GlobalOp op, BufferType buffer);

  // Stages.cpp

  Attribute declareParameter(BlockArgument argument, StringRef name,
                             ParameterAttr source) override;
  void declareFunction(FuncOp function, Operation *converted) override;
  Words getVaryingAttributes(Type type, DecorationsAttr decorations,
                             bool isInterpolated);
  void declareOutputs(FuncOp entry);
  std::string spellWorkgroupSize(FuncOp entry);
  void checkVaryings(FuncOp entry, ArrayRef<DecorationsAttr> varyings,
                     bool areOutputs);
  void checkStage(FuncOp entry);

  // Operations.cpp

  Value compute(Operation *op) override;
  bool canChoose(Type type) const override {
    return !isa<ArrayType, StructType, MatrixType>(type);
  }
  Value choose(Type type, Value condition, Value ifTrue,
               Value ifFalse) override {
    return b.call(type, "select", {ifFalse, ifTrue, condition});
  }
  StringRef spellLoopHint(Unrolling unrolling) override { return ""; }
  bool repeatsOperand(OpOperand &operand) const override;
  Value computeBits(Operation *op);
  Value computeIntrinsic(IntrinsicOp op);

  // Atomics.cpp

  /// Whether `ref` is the field of an atomic cell.
  static bool isInCell(Value ref);
  Value getCellAddress(Value ref);
  Value computeCellAccess(Operation *op);
  Value computeAtomic(AtomicOp op);
  void convertCompareExchange(AtomicOp op);

  // Textures.cpp

  void findDepthTextures();
  bool isDepth(Value texture) const;
  std::string spellTexture(GlobalOp op, TextureType type);
  SmallVector<Value, 4> getPosition(Value texture, Value sampler,
                                    Value coordinate);
  Value readTexel(Operation *op, StringRef name, ValueRange arguments);
  Value computeTexture(Operation *op);
  Value computeSample(TextureSampleOp op);
  Value computeGather(TextureGatherOp op);
  Value computeSize(TextureSizeOp op);

  /// The globals of the textures that hold depths.
  DenseSet<StringAttr> depthTextures;
  /// The attributes of the fields of each struct that an entry point returns.
  DenseMap<Type, SmallVector<Words, 0>> outputs;
  bool readsWrittenTexels = false, metPrecise = false;
  /// Those besides `enable`.
  std::set<StringRef> directives;
};

inline bool isMemoryBarrier(Intrinsic::ID intrinsic) {
  return getIntrinsicInfo(intrinsic).name.contains("MemoryBarrier");
}

} // namespace mlir::slangir::to_emitc

#endif // SHADERDIALECT_LIB_BACKENDS_WGSL_WGSL_H
