// Converts the ops on textures.

#include "Converter.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/SPIRVExtras/Extras.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_spirv;
using spirv::Capability;
using Operand = spirv::ImageOperands;

/// An image instruction's optional operands, added in the order of their bits.
class Converter::ImageOperands {
public:
  explicit ImageOperands(Converter &converter) : converter(converter) {}

  void add(Operand bit, Value source) {
    if (!source)
      return;
    mask |= llvm::to_underlying(bit);
    values.push_back(converter.get(source));
  }

  void addOffset(Value offset) {
    if (!offset || getConstant(offset))
      return add(Operand::ConstOffset, offset);
    converter.b.requirements.add(Capability::ImageGatherExtended);
    add(Operand::Offset, offset);
  }

  Value build(StringRef name, Type type, ValueRange fixed) {
    return converter.b.instruction(
        name, type, fixed, mask ? ArrayRef(mask) : ArrayRef<int32_t>(), values);
  }

private:
  Converter &converter;
  int32_t mask = 0;
  SmallVector<Value, 4> values;
};

Value Converter::getImage(Value texture) {
  Value handle = get(texture);
  auto combined = dyn_cast<spirv::SampledImageType>(handle.getType());
  if (!combined)
    return handle;
  return inheritDivergence(b.op("Image", combined.getImageType(), handle),
                           handle);
}

Value Converter::getSampledImage(Value texture, Value sampler) {
  Value image = get(texture);
  if (!sampler)
    return image;
  Value combined = b.instruction("SampledImage",
                                 spirv::SampledImageType::get(image.getType()),
                                 {image, get(sampler)});
  return inheritDivergence(inheritDivergence(combined, image), get(sampler));
}

/// Builds the instruction `Image<name>`, or `ImageSparse<name>` if the status
/// that `op` gives is used.
Value Converter::read(Operation *op, const Twine &name, ValueRange fixed,
                      ImageOperands &operands) {
  Type texel = getType(op->getResult(0));
  Value status = getUsedStatus(op);
  if (!status)
    return operands.build(("Image" + name).str(), texel, fixed);
  Value pair =
      operands.build(("ImageSparse" + name).str(),
                     spirv::StructType::get({getType(status), texel}), fixed);
  values[status] = b.extract(pair, 0);
  return b.extract(pair, 1);
}

Value Converter::convert(TextureSampleOp op) {
  SmallVector<Value, 3> fixed{getSampledImage(op.getTexture(), op.getSampler()),
                              get(op.getCoordinate())};
  if (op.getReference())
    fixed.push_back(get(op.getReference()));
  if (op.getMinLevel())
    b.requirements.add(Capability::MinLod);
  ImageOperands operands(*this);
  operands.add(Operand::Bias, op.getBias());
  operands.add(Operand::Lod, op.getLevel());
  operands.add(Operand::Grad, op.getDdx());
  operands.add(Operand::Grad, op.getDdy());
  operands.addOffset(op.getOffset());
  operands.add(Operand::MinLod, op.getMinLevel());
  SmallString<32> name({"Sample", op.getReference() ? "Dref" : "",
                        op.hasImplicitLevel() ? "ImplicitLod" : "ExplicitLod"});
  return read(op, name, fixed, operands);
}

Value Converter::convert(TextureGatherOp op) {
  ImageOperands operands(*this);
  operands.addOffset(op.getOffset());
  Value reference = op.getReference();
  return read(
      op, reference ? "DrefGather" : "Gather",
      {getSampledImage(op.getTexture(), op.getSampler()),
       get(op.getCoordinate()),
       reference ? get(reference) : b.unsignedConstant(op.getComponent())},
      operands);
}

Value Converter::convert(TextureLevelOp op) {
  Value levels =
      b.instruction("ImageQueryLod", VectorType::get(2, b.getF32Type()),
                    {getSampledImage(op.getTexture(), op.getSampler()),
                     get(op.getCoordinate())});
  return b.extract(levels, op.getUnclamped() ? 1 : 0);
}

static bool lacksFormat(Value image) {
  return cast<spirv::ImageType>(image.getType()).getImageFormat() ==
         spirv::ImageFormat::Unknown;
}

Value Converter::convert(TextureLoadOp op) {
  Value image = getImage(op.getTexture());
  bool isStorage = op.getTexture().getType().getAccess() != Access::Read;
  if (isStorage && lacksFormat(image))
    b.requirements.add(Capability::StorageImageReadWithoutFormat);
  ImageOperands operands(*this);
  operands.add(Operand::Lod, op.getLevel());
  operands.add(Operand::Sample, op.getSample());
  if (op.getCoordinate())
    return read(op, isStorage ? "Read" : "Fetch",
                {image, get(op.getCoordinate())}, operands);
  // A subpass input is read relative to the fragment.
  Value here = b.splatConstant(
      VectorType::get(2, b.getIntegerType(32, /*isSigned=*/true)), 0);
  return read(op, "Read", {image, here}, operands);
}

Value Converter::convert(TextureStoreOp op) {
  Value image = getImage(op.getTexture());
  if (lacksFormat(image))
    b.requirements.add(Capability::StorageImageWriteWithoutFormat);
  ImageOperands operands(*this);
  operands.add(Operand::Sample, op.getSample());
  return operands.build("ImageWrite", {},
                        {image, get(op.getCoordinate()), get(op.getValue())});
}

Value Converter::convert(TexelRefOp op) {
  if (lacksFormat(getImage(op.getTexture())))
    refuse(op, "an atomic operation needs a texture with a format; add "
               "[vk::image_format]");
  Value source = op.getTexture().getDefiningOp<LoadOp>().getRef();
  Value variable = get(source), position = get(op.getCoordinate());
  Value sample = op.getSample() ? get(op.getSample()) : b.unsignedConstant(0);
  auto type = spirv::PointerType::get(types.get(op.getType().getValueType()),
                                      spirv::StorageClass::Image);
  if (!isInHeap(source))
    return inheritDivergence(
        b.instruction("ImageTexelPointer", type, {variable, position, sample}),
        variable);
  Value texel = b.id(type);
  b.words("UntypedImageTexelPointerEXT",
          {Type(spirv::PointerType::get(
               spirv::extras::getUntypedPointee(b.getContext()),
               spirv::StorageClass::Image)),
           texel, getPointerType(variable).getPointeeType(), variable, position,
           sample});
  return texel;
}

Value Converter::convert(TextureSizeOp op) {
  Value image = getImage(op.getTexture());
  if (!op.getLevel())
    return b.instruction("ImageQuerySize", getType(op), image);
  return b.instruction("ImageQuerySizeLod", getType(op),
                       {image, get(op.getLevel())});
}

Value Converter::convert(TextureCountOp op) {
  return b.instruction(op.getTexture().getType().getMultisampled()
                           ? "ImageQuerySamples"
                           : "ImageQueryLevels",
                       getType(op), getImage(op.getTexture()));
}
