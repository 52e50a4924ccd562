// Spells the types of textures, and the ops on them as WGSL's functions.

#include "WGSL.h"

#include "ShaderDialect/Dialect/Constants.h"

#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;
using llvm::formatv;

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

static StringAttr getTextureSymbol(Value texture) {
  auto root = getRootRef(texture.getDefiningOp<LoadOp>().getRef())
                  .getDefiningOp<GlobalRefOp>();
  return root ? root.getGlobalAttr().getAttr() : nullptr;
}

/// WGSL compares only the texels of a depth texture, whatever the source says.
void WGSL::findDepthTextures() {
  for (Operation *op : findTextureOps(converter.input)) {
    auto sample = dyn_cast<TextureSampleOp>(op);
    auto gather = dyn_cast<TextureGatherOp>(op);
    if ((sample && sample.getReference()) || (gather && gather.getReference()))
      depthTextures.insert(getTextureSymbol(op->getOperand(0)));
  }
}

bool WGSL::isDepth(Value texture) const {
  return cast<TextureType>(texture.getType()).getShadow() ||
         depthTextures.contains(getTextureSymbol(texture));
}

/// `format` is as GLSL spells it.
static std::string spellTexelFormat(StringRef format) {
  if (format == "r11f_g11f_b10f")
    return "rg11b10ufloat";
  StringRef kind = format.consume_back("_snorm") ? "snorm"
                   : format.consume_back("ui")   ? "uint"
                   : format.consume_back("i")    ? "sint"
                   : format.consume_back("f")    ? "float"
                                                 : "unorm";
  return ((format == "rgb10_a2" ? "rgb10a2" : format) + kind).str();
}

/// What kind of texture `type` is, if WGSL lacks that.
static StringRef findMissingTexture(TextureType type, bool isDepth) {
  TextureShape shape = type.getShape();
  if (shape == TextureShape::Buffer)
    return "texel buffers";
  if (shape == TextureShape::Subpass)
    return "subpass inputs";
  if (shape == TextureShape::Dim1D && type.getArrayed())
    return "arrays of one-dimensional layers";
  if (type.getMultisampled() &&
      (type.getArrayed() || type.getAccess() != Access::Read))
    return "multisampled textures that are writable or have layers";
  if (isDepth && shape != TextureShape::Dim2D && shape != TextureShape::Cube)
    return "depth textures of one or three dimensions";
  return "";
}

std::string WGSL::spellTexture(GlobalOp op, TextureType type) {
  bool holdsDepth =
      type.getShadow() || depthTextures.contains(op.getSymNameAttr());
  if (StringRef missing = findMissingTexture(type, holdsDepth);
      !missing.empty()) {
    converter.report(op, "WGSL has no " + missing);
    return "texture";
  }
  // In the order of `TextureShape`.
  static constexpr StringLiteral shapes[] = {"1d", "2d", "3d", "cube"};
  std::string shape =
      formatv("{0}{1}{2}", type.getMultisampled() ? "multisampled_" : "",
              shapes[llvm::to_underlying(type.getShape())],
              type.getArrayed() ? "_array" : "");
  StringRef scalar = spelling.getType(getScalarType(type.getElementType()));
  if (holdsDepth)
    return "texture_depth_" + shape;
  if (type.getAccess() == Access::Read)
    return formatv("texture_{0}<{1}>", shape, scalar);
  StringRef format = op.getDecorations().getResource().getImageFormat();
  if (format.empty())
    converter.report(op, "in WGSL, '" + op.getSourceName() +
                             "' needs a format, such as [format(\"rgba8\")]");
  readsWrittenTexels |= type.getAccess() == Access::ReadWrite;
  return formatv("texture_storage_{0}<{1}, {2}>", shape,
                 spellTexelFormat(format), stringifyAccess(type.getAccess()));
}

//===----------------------------------------------------------------------===//
// Operations
//===----------------------------------------------------------------------===//

/// The first arguments of a function. A layer is an integer of its own.
SmallVector<Value, 4> WGSL::getPosition(Value texture, Value sampler,
                                        Value coordinate) {
  auto type = cast<TextureType>(texture.getType());
  if (!type.getArrayed())
    return converter.getPresent({texture, sampler, coordinate});
  SmallVector<Value, 4> arguments = converter.getPresent({texture, sampler});
  int64_t axes = countAxes(type);
  Type scalar = getScalarType(coordinate.getType());
  arguments.push_back(b.format(VecType::get(scalar, axes),
                               "$0." + StringRef("xyz").take_front(axes),
                               converter.get(coordinate)));
  Value layer = converter.getPart(converter.get(coordinate),
                                  coordinate.getType(), PathStep(axes));
  if (isa<FloatType>(scalar))
    layer = b.format(b.getIntegerType(32, /*isSigned=*/true), "i32(round($0))",
                     layer);
  arguments.push_back(layer);
  return arguments;
}

/// A depth texture gives one number, where the op has four.
Value WGSL::readTexel(Operation *op, StringRef name, ValueRange arguments) {
  Type type = op->getResult(0).getType();
  if (!isDepth(op->getOperand(0)) || !isa<VecType>(type))
    return b.call(type, name, arguments);
  return b.format(type, "vec4f($0, 0.0, 0.0, 1.0)",
                  b.call(b.getF32Type(), name, arguments));
}

static bool isRefusedOffset(Value offset) {
  if (!offset)
    return false;
  Attribute constant = getConstant(offset);
  auto isFar = [](Attribute element) {
    auto integer = dyn_cast<IntegerAttr>(element);
    return integer && !llvm::isInt<4>(getIntegerValue(integer));
  };
  auto elements = dyn_cast_if_present<ArrayAttr>(constant);
  return !constant || (elements && llvm::any_of(elements, isFar));
}

static constexpr StringLiteral refusedOffset =
    "offset that is not a constant from -8 to 7";

static StringRef findMissingSample(TextureSampleOp op, bool isDepth) {
  TextureType type = op.getTexture().getType();
  bool isShifted = op.getBias() || op.getDdx();
  if (!isFloatShaped(type.getElementType()))
    return "filtering of integer texels";
  if (op.getMinLevel())
    return "clamp on the level of a sample";
  if (isRefusedOffset(op.getOffset()))
    return refusedOffset;
  if (type.getShape() == TextureShape::Dim1D && (isShifted || op.getOffset()))
    return "bias, gradients or offset for a one-dimensional texture";
  if (isDepth && isShifted)
    return "bias or gradients for a depth texture";
  if (op.getReference() && op.getLevel() &&
      !isZeroConstant(getConstant(op.getLevel())))
    return "comparison at a level other than the first";
  return "";
}

Value WGSL::computeSample(TextureSampleOp op) {
  bool holdsDepth = isDepth(op.getTexture());
  if (StringRef missing = findMissingSample(op, holdsDepth); !missing.empty())
    return converter.refuse(op, "WGSL has no " + missing);
  SmallVector<Value, 4> arguments =
      getPosition(op.getTexture(), op.getSampler(), op.getCoordinate());
  if (op.getLevel() && !op.getReference()) {
    Value level = converter.get(op.getLevel());
    arguments.push_back(
        holdsDepth ? b.cast(b.getIntegerType(32, /*isSigned=*/true), level)
                   : level);
  }
  arguments.append(
      converter.getPresent({op.getReference(), op.getBias(), op.getDdx(),
                            op.getDdy(), op.getOffset()}));
  SmallString<32> name({"textureSample", op.getReference() ? "Compare" : "",
                        op.getLevel() ? "Level" : "",
                        op.getBias() ? "Bias" : "", op.getDdx() ? "Grad" : ""});
  return readTexel(op, name, arguments);
}

Value WGSL::computeGather(TextureGatherOp op) {
  bool holdsDepth = isDepth(op.getTexture());
  if (isRefusedOffset(op.getOffset()))
    return converter.refuse(op, "WGSL has no " + refusedOffset);
  if (holdsDepth && op.getComponent() != 0)
    return converter.refuse(op, "in WGSL, a depth texture has only red");
  SmallVector<Value, 4> arguments;
  if (!holdsDepth)
    arguments.push_back(converter.getIndex(op.getComponent()));
  arguments.append(
      getPosition(op.getTexture(), op.getSampler(), op.getCoordinate()));
  arguments.append(converter.getPresent({op.getReference(), op.getOffset()}));
  return b.call(op.getResult().getType(),
                op.getReference() ? "textureGatherCompare" : "textureGather",
                arguments);
}

Value WGSL::computeSize(TextureSizeOp op) {
  Value size = b.call(op.getType(), "textureDimensions",
                      converter.get(op->getOperands()));
  if (!op.getTexture().getType().getArrayed())
    return size;
  return b.construct(
      op.getType(),
      {size, b.call(getScalarType(op.getType()), "textureNumLayers",
                    converter.get(op.getTexture()))});
}

Value WGSL::computeTexture(Operation *op) {
  auto type = cast<TextureType>(op->getOperand(0).getType());
  if (getUsedStatus(op))
    return converter.refuse(op, "WGSL has no 'status' of a texel");
  return TypeSwitch<Operation *, Value>(op)
      .Case([&](TextureSampleOp sample) { return computeSample(sample); })
      .Case([&](TextureGatherOp gather) { return computeGather(gather); })
      .Case([&](TextureSizeOp size) { return computeSize(size); })
      .Case([&](TextureLoadOp load) {
        SmallVector<Value, 4> arguments =
            getPosition(load.getTexture(), Value(), load.getCoordinate());
        arguments.append(
            converter.getPresent({load.getLevel(), load.getSample()}));
        return readTexel(op, "textureLoad", arguments);
      })
      .Case([&](TextureStoreOp store) {
        SmallVector<Value, 4> arguments =
            getPosition(store.getTexture(), Value(), store.getCoordinate());
        arguments.push_back(converter.get(store.getValue()));
        return b.call(Type(), "textureStore", arguments);
      })
      .Case([&](TextureCountOp count) {
        return b.call(count.getType(),
                      type.getMultisampled() ? "textureNumSamples"
                                             : "textureNumLevels",
                      converter.get(count.getTexture()));
      })
      .Default([&](Operation *) {
        return converter.refuse(op, "WGSL has no 'CalculateLevelOfDetail'");
      });
}
