// Spells the ops on textures as GLSL's functions.

#include "GLSL.h"

#include "ShaderDialect/Dialect/Constants.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

Value GLSL::getSampler(Value texture, Value sampler, bool compares) {
  auto type = llvm::cast<TextureType>(texture.getType());
  if (!sampler)
    return converter.get(texture);
  Value combined = b.call(type, spellTexture(type, "sampler", compares),
                          converter.get({texture, sampler}));
  // A constructor does not pass the qualifier of its arguments on.
  if (isDivergent(texture) || isDivergent(sampler))
    return b.call(type, "nonuniformEXT", combined);
  return combined;
}

/// The reference is the coordinate's last component, and at least its third.
SmallVector<Value, 3> GLSL::getCoordinate(TextureSampleOp op) {
  SmallVector<Value, 3> parts{converter.get(op.getCoordinate())};
  if (!op.getReference())
    return parts;
  int64_t size = getElementCount(op.getCoordinate().getType()).value_or(1);
  if (size == 1)
    parts.push_back(b.literal(b.getF32Type(), "0.0"));
  parts.push_back(converter.get(op.getReference()));
  if (size == 4)
    return parts;
  return {b.construct(
      VecType::get(b.getF32Type(), std::max<int64_t>(size + 1, 3)), parts)};
}

/// Calls `name`, or its sparse form if `op` gives a status. The sparse form
/// returns the status, and takes a place for the texel before the `last`
/// argument.
Value GLSL::readTexel(Operation *op, StringRef name, ValueRange arguments,
                      Value last) {
  Value texel = op->getResult(0), status = getUsedStatus(op);
  SmallVector<Value> all(arguments);
  if (status) {
    Value place = converter.getOutput(texel);
    // A declaration cannot stand among the ops of the arguments.
    if (!converter.hasVariable(texel))
      place.getDefiningOp()->moveBefore(&b.getBlock()->front());
    all.push_back(b.byReference(place));
  }
  if (last)
    all.push_back(last);
  if (!status)
    return b.call(texel.getType(), name, all);
  spelling.requireExtension("GL_ARB_sparse_texture2");
  name.consume_back("ARB");
  SmallString<32> twin(
      {"sparse", name.take_front().upper(), name.drop_front(), "ARB"});
  Value code = b.call(b.getIntegerType(32, /*isSigned=*/true), twin, all);
  converter.setOutput(status, b.cast(status.getType(), code));
  return {};
}

Value GLSL::computeSample(TextureSampleOp op) {
  Value level = op.getLevel();
  bool compares = op.getReference() != nullptr;
  SmallVector<Value, 4> arguments{
      getSampler(op.getTexture(), op.getSampler(), compares)};
  arguments.append(getCoordinate(op));

  // Comparisons in cubes and in arrays of 2D layers take a level or a bias only
  // with an extension. Gradients of zero select the first level without it.
  int64_t size = getElementCount(op.getCoordinate().getType()).value_or(1);
  bool isFlat =
      compares && size == 3 && level && isZeroConstant(getConstant(level));
  if (isFlat) {
    Type gradient = VecType::get(b.getF32Type(),
                                 size - op.getTexture().getType().getArrayed());
    std::string zero =
        spelling.getConstant(getZeroConstant(gradient), gradient);
    arguments.append({b.literal(gradient, zero), b.literal(gradient, zero)});
    level = nullptr;
  } else if (compares && size >= 3 && (level || op.getBias())) {
    spelling.requireExtension("GL_EXT_texture_shadow_lod");
  }
  arguments.append(converter.getPresent(
      {level, op.getDdx(), op.getDdy(), op.getOffset(), op.getMinLevel()}));
  if (op.getMinLevel())
    spelling.requireExtension("GL_ARB_sparse_texture_clamp");
  SmallString<32> name(
      {"texture", level ? "Lod" : "", isFlat || op.getDdx() ? "Grad" : "",
       op.getOffset() ? "Offset" : "", op.getMinLevel() ? "ClampARB" : ""});
  return readTexel(op, name, arguments,
                   op.getBias() ? converter.get(op.getBias()) : Value());
}

Value GLSL::computeGather(TextureGatherOp op) {
  SmallVector<Value, 4> arguments{getSampler(op.getTexture(), op.getSampler(),
                                             op.getReference() != nullptr)};
  arguments.append(converter.getPresent(
      {op.getCoordinate(), op.getReference(), op.getOffset()}));
  bool namesComponent = op.getComponent() != 0 && !op.getReference();
  return readTexel(
      op, op.getOffset() ? "textureGatherOffset" : "textureGather", arguments,
      namesComponent ? converter.getIndex(op.getComponent()) : Value());
}

Value GLSL::computeLoad(TextureLoadOp op) {
  StringRef name = "texelFetch";
  if (op.getTexture().getType().getAccess() != Access::Read)
    name = "imageLoad";
  if (!op.getCoordinate())
    name = "subpassLoad";
  return readTexel(op, name, converter.get(op->getOperands()));
}

Value GLSL::computeTexture(Operation *op) {
  auto type = llvm::cast<TextureType>(op->getOperand(0).getType());
  bool isImage = type.getAccess() != Access::Read;
  if (!isImage && !type.getCombined() &&
      type.getShape() != TextureShape::Subpass &&
      isa<TextureLoadOp, TextureSizeOp, TextureCountOp>(op))
    spelling.requireExtension("GL_EXT_samplerless_texture_functions");
  if (getUsedStatus(op) && (type.getShape() == TextureShape::Dim1D ||
                            type.getShape() == TextureShape::Buffer))
    return converter.refuse(
        op, "GLSL has no 'status' for a one-dimensional texture");
  // GLSL's queries are signed.
  auto query = [&](StringRef name) {
    Type result = op->getResult(0).getType();
    Type signedResult =
        withScalarType(result, b.getIntegerType(32, /*isSigned=*/true));
    return b.cast(result,
                  b.call(signedResult, name, converter.get(op->getOperands())));
  };
  return TypeSwitch<Operation *, Value>(op)
      .Case([&](TextureSampleOp sample) { return computeSample(sample); })
      .Case([&](TextureGatherOp gather) { return computeGather(gather); })
      .Case([&](TextureLoadOp load) { return computeLoad(load); })
      .Case([&](TextureLevelOp level) {
        Value sampler = getSampler(level.getTexture(), level.getSampler(),
                                   /*compares=*/false);
        return b.format(level.getType(),
                        Twine("textureQueryLod($0, $1).") +
                            (level.getUnclamped() ? "y" : "x"),
                        {sampler, converter.get(level.getCoordinate())});
      })
      .Case([&](TextureStoreOp) {
        return b.call(Type(), "imageStore", converter.get(op->getOperands()));
      })
      .Case([&](TextureSizeOp) {
        return query(isImage ? "imageSize" : "textureSize");
      })
      .Default([&](Operation *) {
        if (!type.getMultisampled())
          return query("textureQueryLevels");
        return query(isImage ? "imageSamples" : "textureSamples");
      });
}
