// GLSL, as a language of the conversion to EmitC.

#ifndef SHADERDIALECT_LIB_BACKENDS_GLSL_GLSL_H
#define SHADERDIALECT_LIB_BACKENDS_GLSL_GLSL_H

#include "ShaderDialect/Conversion/SlangIRToEmitC/Converter.h"
#include "ShaderDialect/Dialect/RayOps.h"

namespace mlir::slangir::to_emitc {

class GLSL final : public Language {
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
  std::string spellShaped(Type type);
  /// `kind` is "texture", "sampler" or "image".
  std::string spellTexture(TextureType type, StringRef kind, bool shadow);
  /// Requires the extension of `family` for a scalar of 8, 16 or 64 bits.
  void requireScalar(Type type, StringRef family = "explicit_arithmetic");

  // Globals.cpp

  void beginModule(ArrayRef<FuncOp> entries) override;
  void declareGlobal(GlobalOp op) override;
  Attribute declareField(FieldAttr field, StringRef name,
                         bool isBlock) override;
  void declareFunction(FuncOp function, Operation *converted) override;
  void finishModule() override;
  void declareBuffer(GlobalOp op, BufferType type, Words layout);
  void declareVarying(GlobalOp op);
  void declareNeighbours();
  StringRef getPointerBlock(Type pointee);

  // Primitives.cpp

  void declarePrimitiveModes();
  /// Null unless `op` picks a vertex or a primitive in a way of GLSL's own.
  Value getVertexPlace(AccessOp op);

  // Operations.cpp

  Value compute(Operation *op) override;
  Value getPlace(Operation *op) override;
  StringRef spellLoopHint(Unrolling unrolling) override;
  Value computeIntrinsic(IntrinsicOp op);
  /// For a `printf` or an `abort`.
  Value computeMessage(Operation *op, StringRef format);
  Value computeAtomic(AtomicOp op);
  Value computeBitcast(BitcastOp op);

  // Rays.cpp
  std::string spellRayObject(RayObjectType type);
  void declareRayData(GlobalOp op);
  bool needsStatement(Operation *op) const override;
  Value getRayArgument(Value input);
  Value computeRay(RayOp op);

  // Textures.cpp

  Value computeTexture(Operation *op);
  Value computeSample(TextureSampleOp op);
  Value computeGather(TextureGatherOp op);
  Value computeLoad(TextureLoadOp op);
  Value getSampler(Value texture, Value sampler, bool compares);
  SmallVector<Value, 3> getCoordinate(TextureSampleOp op);
  Value readTexel(Operation *op, StringRef name, ValueRange arguments,
                  Value last = {});

  /// Null in a library.
  FuncOp entry;
  DenseMap<Type, StringRef> pointerBlocks;
};

} // namespace mlir::slangir::to_emitc

#endif // SHADERDIALECT_LIB_BACKENDS_GLSL_GLSL_H
