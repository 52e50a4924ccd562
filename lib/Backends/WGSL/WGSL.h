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
  /// Reports each member that is left in the values of a record of decorations,
  /// so that a new one is an error until WGSL spells it.
  template <typename Values>
  void refuseMembers(Operation *op, Values rest) {
    rest.forEach([&]<typename Member>(StringRef keyword, Member &member) {
      if (member != Member())
        converter.report(op, "WGSL has no '" + keyword + "'");
    });
  }

  // Words.cpp and Intrinsics.cpp

  bool isFunction(StringRef name) const override;
  static ArrayRef<IntrinsicSpelling> getIntrinsics();
  /// Whether it is a barrier for buffers and textures.
  static bool ordersResources(Intrinsic::ID intrinsic);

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

  // Signatures.cpp

  struct Builtin;
  static const Builtin *findBuiltin(StringRef builtin);
  Attribute declareParameter(BlockArgument argument, StringRef name,
                             ParameterAttr source) override;
  void declareFunction(FuncOp function, Operation *converted) override;
  Words getVaryingAttributes(Type type, DecorationsAttr decorations,
                             bool isInterpolated);
  void declareOutputs(FuncOp entry);
  std::string spellWorkgroupSize(FuncOp entry);

  // Stages.cpp

  static std::string findMissingInStage(Operation *op, const StageInfo &stage);
  void checkVaryings(FuncOp entry, ArrayRef<DecorationsAttr> varyings,
                     bool areOutputs);
  void checkBindings(ArrayRef<Operation *> reached);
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
  /// What `requires` names, and the rules whose diagnostics are off.
  std::set<StringRef> features, waivedRules;
};

/// A row of the table of `@builtin`s.
struct WGSL::Builtin {
  /// SPIR-V's name, as in the IR.
  StringRef builtin;
  StringRef name;
  /// What `enable` and `requires` must name for it.
  StringRef extension, feature;
  /// What a stage needs to have it, where Slang asks for less.
  shader::StageTrait trait = nullptr;
};

} // namespace mlir::slangir::to_emitc

#endif // SHADERDIALECT_LIB_BACKENDS_WGSL_WGSL_H
