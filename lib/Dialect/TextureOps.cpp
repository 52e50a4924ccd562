// Reading, writing and measuring textures.

#include "ShaderDialect/Dialect/TextureOps.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::slangir;

bool slangir::hasLevels(TextureType texture) {
  return texture.getAccess() == Access::Read && !texture.getMultisampled() &&
         texture.getShape() != TextureShape::Buffer &&
         texture.getShape() != TextureShape::Subpass;
}

int64_t slangir::countAxes(TextureType texture) {
  static constexpr int64_t byShape[] = {1, 2, 3, 3, 1, 2};
  return byShape[llvm::to_underlying(texture.getShape())];
}

SmallVector<Operation *> slangir::findTextureOps(Operation *scope) {
  SmallVector<Operation *> found;
  scope->walk([&](Operation *op) {
    if (isa<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/TextureOps.cpp.inc"
            >(op))
      found.push_back(op);
  });
  return found;
}

bool slangir::takesImplicitDerivatives(Operation *op) {
  auto sample = dyn_cast<TextureSampleOp>(op);
  return sample ? sample.hasImplicitLevel() : isa<TextureLevelOp>(op);
}

Value slangir::getUsedStatus(Operation *op) {
  bool hasStatus = isa<TextureSampleOp, TextureGatherOp, TextureLoadOp>(op) &&
                   op->getNumResults() == 2;
  return hasStatus && !op->getResult(1).use_empty() ? op->getResult(1)
                                                    : Value();
}

Operation *slangir::createTextureOp(OpBuilder &builder, Location loc,
                                    StringRef form, TypeRange resultTypes,
                                    ValueRange arguments) {
  auto words = llvm::to_vector(llvm::split(form, ' '));
  SmallVector<Value> operands(arguments);
  Value sampler;
  if (operands.size() > 1 && isa<SamplerType>(operands[1].getType())) {
    sampler = operands[1];
    operands.erase(&operands[1]);
  }
  if (operands.empty() || words.size() < operands.size())
    return nullptr;
  auto operand = [&](StringRef role) {
    size_t index = llvm::find(words, role) - words.begin();
    return index < operands.size() ? operands[index] : Value();
  };
  StringRef name = words.front();
  Value texture = operands.front();
  Value coordinate = operand("coordinate");

  if (name == "texture_sample")
    return TextureSampleOp::create(
        builder, loc, resultTypes, texture, sampler, coordinate,
        operand("reference"), operand("bias"), operand("level"), operand("ddx"),
        operand("ddy"), operand("offset"), operand("min_level"));
  if (name == "texture_gather") {
    static constexpr StringLiteral colors[] = {"red", "green", "blue", "alpha"};
    size_t color = llvm::find(colors, words.back()) - colors;
    return TextureGatherOp::create(
        builder, loc, resultTypes, texture, sampler, coordinate,
        operand("reference"), operand("offset"), color % std::size(colors));
  }
  if (name == "texture_level")
    return TextureLevelOp::create(builder, loc, resultTypes, texture, sampler,
                                  coordinate, words.back() == "unclamped");
  if (name == "texture_load")
    return TextureLoadOp::create(builder, loc, resultTypes, texture, coordinate,
                                 operand("level"), operand("sample"));
  if (name == "texture_store")
    return TextureStoreOp::create(builder, loc, texture, coordinate,
                                  operand("sample"), operand("value"));
  if (name == "texel_ref")
    return TexelRefOp::create(builder, loc, resultTypes, texture, coordinate,
                              operand("sample"));
  if (name == "texture_size")
    return TextureSizeOp::create(builder, loc, resultTypes, texture,
                                 operand("level"));
  if (name == "texture_count")
    return TextureCountOp::create(builder, loc, resultTypes, texture);
  return nullptr;
}

template <typename Op>
static LogicalResult verifyCoordinate(Op op) {
  TextureType texture = op.getTexture().getType();
  int64_t expected = countAxes(texture) + (texture.getArrayed() &&
                                           !std::is_same_v<Op, TextureLevelOp>);
  Type type = op.getCoordinate().getType();
  if (!isa<MatrixType>(type) && getElementCount(type).value_or(1) == expected)
    return success();
  return op.emitOpError("needs a coordinate of size ") << expected;
}

template <typename Op>
static LogicalResult verifySampling(Op op) {
  if (op.getTexture().getType().getCombined() ==
      static_cast<bool>(op.getSampler()))
    return op.emitOpError("takes a sampler unless the texture is combined");
  return verifyCoordinate(op);
}

LogicalResult TextureSampleOp::verify() {
  if (static_cast<bool>(getDdx()) != static_cast<bool>(getDdy()))
    return emitOpError("takes both gradients or neither");
  if (llvm::count(ArrayRef<Value>{getBias(), getLevel(), getDdx()}, Value()) <
      2)
    return emitOpError("takes at most one of a bias, a level and gradients");
  return verifySampling(*this);
}

LogicalResult TextureGatherOp::verify() {
  if (getComponent() > 3)
    return emitOpError("names a component past alpha");
  return verifySampling(*this);
}

LogicalResult TextureLevelOp::verify() { return verifySampling(*this); }

LogicalResult TextureLoadOp::verify() {
  TextureType texture = getTexture().getType();
  if (hasLevels(texture) != static_cast<bool>(getLevel()) ||
      texture.getMultisampled() != static_cast<bool>(getSample()) ||
      (texture.getShape() == TextureShape::Subpass) ==
          static_cast<bool>(getCoordinate()))
    return emitOpError("has operands that do not suit ") << texture;
  return getCoordinate() ? verifyCoordinate(*this) : success();
}

LogicalResult TextureStoreOp::verify() { return verifyCoordinate(*this); }

LogicalResult TexelRefOp::verify() { return verifyCoordinate(*this); }

void TextureLoadOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  if (getTexture().getType().getAccess() != Access::Read)
    effects.emplace_back(MemoryEffects::Read::get());
}

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/TextureOps.cpp.inc"

void SlangIRDialect::registerTextureOps() {
  addOperations<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/TextureOps.cpp.inc"
      >();
}
