// HLSL, as a language of the conversion to EmitC.

#ifndef SHADERDIALECT_LIB_BACKENDS_HLSL_HLSL_H
#define SHADERDIALECT_LIB_BACKENDS_HLSL_HLSL_H

#include "ShaderDialect/Conversion/SlangIRToEmitC/Converter.h"
#include "ShaderDialect/Dialect/RayOps.h"

namespace mlir::slangir::to_emitc {

class HLSL final : public Language {
public:
  using Language::Language;
  static std::unique_ptr<Language> create(Converter &converter);

private:
  // Words.cpp and Intrinsics.cpp

  bool isKeyword(StringRef name) const override;
  bool isFunction(StringRef name) const override;
  static ArrayRef<IntrinsicSpelling> getIntrinsics();

  // Types.cpp

  std::string spellType(Type type) override;
  std::string spellAggregate(Attribute constant, Type type) override;
  std::string spellResource(Type type);
  StringRef getAlias(Type type);

  // Globals.cpp

  void beginModule(ArrayRef<FuncOp> entries) override;
  void declareGlobal(GlobalOp op) override;
  Attribute declareField(FieldAttr field, StringRef name,
                         bool isBlock) override;
  void declareFunction(FuncOp function, Operation *converted) override;
  Attribute declareParameter(BlockArgument argument, StringRef name,
                             ParameterAttr source) override;
  void declareCBuffer(GlobalOp op, StructType type, StringRef place);
  ArrayAttr getAttributes(FuncOp entry);

  // Primitives.cpp

  /// Adds the words of a parameter's role, and returns its type.
  std::string spellRole(Words &qualifiers, VaryingRole role, Type type);
  Words getPrimitiveAttributes(FuncOp entry);

  // Operations.cpp

  Value compute(Operation *op) override;
  Value getField(BufferRefOp block, int64_t index) override;
  bool canChoose(Type type) const override {
    return !isa<ArrayType, StructType>(type);
  }
  bool needsStatement(Operation *op) const override;
  bool repeatsOperand(OpOperand &operand) const override;
  void convertLength(BufferLengthOp op);
  GlobalOp findHeap(Operation *op) const;
  Value loadFromHeap(LoadOp op, GlobalOp heap);
  Value computeAtomic(AtomicOp op);
  Value computeBitcast(BitcastOp op);
  /// The functions that have called `SetMeshOutputCounts`.
  DenseSet<Operation *> meshSizers;

  // Rays.cpp
  static bool isRayFunction(StringRef name);
  void findPayloads(ArrayRef<FuncOp> entries);
  std::string spellPayload(StructType type);
  Value buildRayDesc(ValueRange parts);
  Value computeRay(RayOp op);

  // Textures.cpp

  Value computeTexture(Operation *op);
  Value computeSample(TextureSampleOp op);
  Value computeGather(TextureGatherOp op);
  Value computeLoad(TextureLoadOp op);
  Value readTexel(Operation *op, const Twine &name,
                  SmallVector<Value, 4> arguments);
  void convertQuery(Operation *op);

  bool isOnlyEntry = false;
  DenseMap<Type, StringRef> aliases;
  /// The payloads whose fields must say which stages use them.
  DenseSet<Type> qualifiedPayloads;
  /// The names of the fields of each global that is a `cbuffer`.
  DenseMap<StringAttr, SmallVector<StringRef, 0>> cbufferFields;
};

} // namespace mlir::slangir::to_emitc

#endif // SHADERDIALECT_LIB_BACKENDS_HLSL_HLSL_H
