// Maps slangir's types and constants to those of the spirv dialect.

#include "Types.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/LateSizes.h"
#include "ShaderDialect/Dialect/SPIRVExtras/Extras.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_spirv;
using spirv::Capability;

Type TypeMap::get(Type type) {
  if (Type known = types.lookup(type))
    return known;
  Type converted = convert(type);
  return types[type] = converted;
}

SmallVector<Type> TypeMap::get(TypeRange types) {
  return llvm::map_to_vector(types, [&](Type type) { return get(type); });
}

static Capability getScalarCapability(Type scalar) {
  bool isFloat = isa<FloatType>(scalar);
  switch (scalar.getIntOrFloatBitWidth()) {
  case 8:
    return Capability::Int8;
  case 16:
    return isFloat ? Capability::Float16 : Capability::Int16;
  case 64:
    return isFloat ? Capability::Float64 : Capability::Int64;
  default:
    return Capability::Shader;
  }
}

Type TypeMap::convert(Type type) {
  return TypeSwitch<Type, Type>(type)
      .Case([&](VecType vector) {
        return VectorType::get(vector.getSize(), get(vector.getElementType()));
      })
      .Case([&](MatrixType matrix) {
        return spirv::MatrixType::get(get(matrix.getRowType()),
                                      matrix.getRows());
      })
      .Case([&](ArrayType array) { return getWithStrides(array, {}); })
      .Case([&](StructType record) {
        bool hasLayout = record.getDecorations().getExplicitLayout();
        return getStruct(record.getName(), record.getFields(), hasLayout,
                         /*isBlock=*/false);
      })
      .Case([&](CooperativeMatrixType matrix) {
        builder.requirements.addInstruction("TypeCooperativeMatrixKHR");
        builder.requirements.add(Capability::VulkanMemoryModel);
        builder.requirements.add(spirv::Version::V_1_3);
        return spirv::CooperativeMatrixType::get(
            get(matrix.getElementType()), matrix.getRows(), matrix.getColumns(),
            spirv::Scope::Subgroup,
            static_cast<spirv::CooperativeMatrixUseKHR>(matrix.getUse()));
      })
      .Case([&](PointerType) {
        return get(builder.getIntegerType(64, /*isSigned=*/false));
      })
      .Case([&](AccelerationStructureType) {
        return spirv::extras::getOpaqueType(type.getContext(),
                                            "TypeAccelerationStructureKHR");
      })
      .Case([&](RayObjectType object) {
        // In the order of `RayObjectKind`.
        static constexpr StringLiteral names[] = {
            "TypeRayQueryKHR", "TypeHitObjectEXT", "TypeHitObjectNV"};
        StringRef name = names[llvm::to_underlying(object.getKind())];
        builder.requirements.addInstruction(name);
        return spirv::extras::getOpaqueType(type.getContext(), name);
      })
      .Case([&](RefType ref) {
        return spirv::PointerType::get(get(ref.getValueType()),
                                       spirv::StorageClass::Function);
      })
      .Default([&](Type scalar) {
        builder.requirements.add(getScalarCapability(scalar));
        return scalar;
      });
}

Type TypeMap::getArray(Type element, ArrayType like, unsigned stride) {
  if (StringAttr size = getLateSize(like)) {
    auto *constant = specConstants.find(size);
    // No other array is nearly this long.
    int32_t length = INT32_MAX - (constant - specConstants.begin());
    constant->second->setAttr(spirv::extras::standInLengthAttrName,
                              builder.getI32IntegerAttr(length));
    return spirv::ArrayType::get(element, length, stride);
  }
  if (like.isSized())
    return spirv::ArrayType::get(element, like.getSize(), stride);
  return spirv::RuntimeArrayType::get(element, stride);
}

Type TypeMap::getWithStrides(Type type, ArrayRef<int64_t> strides) {
  auto array = dyn_cast<ArrayType>(type);
  if (!array)
    return get(type);
  unsigned stride = strides.empty() ? 0 : strides.consume_front();
  return getArray(getWithStrides(array.getElementType(), strides), array,
                  stride);
}

using MemberDecorations = SmallVector<spirv::StructType::MemberDecorationInfo>;

static void decorateMatrix(MemberDecorations &all, uint32_t member,
                           MemoryLayoutAttr field, OpBuilder &builder) {
  std::optional<int64_t> stride = field.getMatrixStride();
  if (!stride)
    return;
  // SPIR-V calls our rows columns.
  all.emplace_back(member,
                   field.getMajorness() == Majorness::Row
                       ? spirv::Decoration::ColMajor
                       : spirv::Decoration::RowMajor,
                   builder.getUnitAttr());
  all.emplace_back(member, spirv::Decoration::MatrixStride,
                   builder.getI64IntegerAttr(*stride));
}

Type TypeMap::getStruct(StringRef name, ArrayRef<FieldAttr> fields,
                        bool hasLayout, bool isBlock) {
  SmallVector<Type> members;
  SmallVector<StringRef> memberNames;
  SmallVector<spirv::StructType::OffsetInfo> offsets;
  MemberDecorations memberDecorations;
  for (auto [index, field] : llvm::enumerate(fields)) {
    MemoryLayoutAttr layout =
        hasLayout ? field.getDecorations().getLayout() : nullptr;
    members.push_back(
        getWithStrides(field.getType(), layout.getArrayStrides()));
    memberNames.push_back(field.getName());
    if (hasLayout)
      offsets.push_back(layout.getOffset().getKnown().value_or(0));
    decorateMatrix(memberDecorations, index, layout, builder);
  }
  SmallVector<spirv::StructType::StructDecorationInfo, 1> ownDecorations;
  if (isBlock)
    ownDecorations.emplace_back(spirv::Decoration::Block,
                                builder.getUnitAttr());

  // An identifier must be a bare word, and is shared by the whole context.
  std::string word = name.empty() || llvm::isDigit(name[0]) ? "_" : "";
  for (char c : name)
    word += llvm::isAlnum(c) ? c : '_';
  while (true) {
    unsigned count = structCounts[word]++;
    auto type = spirv::StructType::getIdentified(
        builder.getContext(), count ? word + "." + llvm::utostr(count) : word);
    if (failed(type.trySetBody(members, offsets, memberDecorations,
                               ownDecorations)))
      continue;
    builder.addStructNames(type, name, memberNames);
    return type;
  }
}

/// `decorations` are those of a structured buffer's array.
Type TypeMap::getBlock(BufferType type, DecorationsAttr decorations) {
  Type element = type.getElementType();
  if (Type known = blocks.lookup({element, decorations}))
    return known;
  Type block;
  if (type.getKind() == BufferKind::Structured) {
    auto field = FieldAttr::get(
        type.getContext(), builder.getStringAttr("elements"),
        ArrayType::get(type.getContext(), element, Attribute()), decorations);
    block = getStruct(decorations.getResource().getByteAddress()
                          ? "ByteAddressBuffer"
                          : "StructuredBuffer",
                      field, /*hasLayout=*/true,
                      /*isBlock=*/true);
  } else {
    auto record = cast<StructType>(element);
    block = getStruct(record.getName(), record.getFields(), /*hasLayout=*/true,
                      /*isBlock=*/true);
  }
  return blocks[{element, decorations}] = block;
}

/// GLSL's `rgba8_snorm` is `Rgba8Snorm`, and so on.
static spirv::ImageFormat getImageFormat(StringRef name) {
  if (name == "rgb10_a2ui")
    return spirv::ImageFormat::Rgb10a2ui;
  return spirv::symbolizeImageFormat(
             llvm::convertToCamelFromSnakeCase(name, /*capitalizeFirst=*/true))
      .value_or(name == "rgb10_a2" ? spirv::ImageFormat::Rgb10A2
                                   : spirv::ImageFormat::Unknown);
}

static spirv::Dim getDim(TextureShape shape) {
  static constexpr spirv::Dim dims[] = {
      spirv::Dim::Dim1D, spirv::Dim::Dim2D,  spirv::Dim::Dim3D,
      spirv::Dim::Cube,  spirv::Dim::Buffer, spirv::Dim::SubpassData};
  return dims[llvm::to_underlying(shape)];
}

static void requireImage(Requirements &requirements, TextureType type) {
  bool sampled = type.getAccess() == Access::Read;
  TextureShape shape = type.getShape();
  if (shape == TextureShape::Dim1D)
    requirements.add(sampled ? Capability::Sampled1D : Capability::Image1D);
  if (shape == TextureShape::Buffer)
    requirements.add(sampled ? Capability::SampledBuffer
                             : Capability::ImageBuffer);
  if (shape == TextureShape::Cube && type.getArrayed())
    requirements.add(sampled ? Capability::SampledCubeArray
                             : Capability::ImageCubeArray);
  if (shape == TextureShape::Subpass)
    requirements.add(Capability::InputAttachment);
  if (!sampled && type.getMultisampled())
    requirements.add(Capability::StorageImageMultisample);
  if (!sampled && type.getMultisampled() && type.getArrayed())
    requirements.add(Capability::ImageMSArray);
  if (getScalarType(type.getElementType()).isInteger(64))
    requirements.add(Capability::Int64ImageEXT);
}

Type TypeMap::getImage(TextureType type, DecorationsAttr decorations) {
  requireImage(builder.requirements, type);
  bool isStorage = type.getAccess() != Access::Read;
  spirv::ImageFormat format =
      isStorage ? getImageFormat(decorations.getResource().getImageFormat())
                : spirv::ImageFormat::Unknown;
  if (auto capabilities = spirv::getCapabilities(format))
    builder.requirements.add(capabilities->front());
  Type image = spirv::ImageType::get(
      get(getScalarType(type.getElementType())), getDim(type.getShape()),
      type.getShadow() ? spirv::ImageDepthInfo::IsDepth
                       : spirv::ImageDepthInfo::NoDepth,
      type.getArrayed() ? spirv::ImageArrayedInfo::Arrayed
                        : spirv::ImageArrayedInfo::NonArrayed,
      type.getMultisampled() ? spirv::ImageSamplingInfo::MultiSampled
                             : spirv::ImageSamplingInfo::SingleSampled,
      isStorage || type.getShape() == TextureShape::Subpass
          ? spirv::ImageSamplerUseInfo::NoSampler
          : spirv::ImageSamplerUseInfo::NeedSampler,
      format);
  if (type.getCombined() && type.getShape() != TextureShape::Buffer)
    return spirv::SampledImageType::get(image);
  return image;
}

/// Those of a structured buffer's decorations that describe its array.
static DecorationsAttr getArrayLayout(MLIRContext *context,
                                      DecorationsAttr global) {
  MemoryLayoutAttr::Values layout = global.getLayout().getValues();
  layout.offset = IntegerExprAttr::get(context, 0);
  layout.writtenRule = LayoutRule::Default;
  if (!layout.matrixStride)
    layout.majorness = Majorness::Default;
  return DecorationsAttr::get(
      context,
      {.resource = {.byteAddress = global.getResource().getByteAddress()},
       .layout = layout});
}

Type TypeMap::getForGlobal(Type type, DecorationsAttr decorations) {
  if (Type element = getResourceOrSelf(type); element != type) {
    auto array = cast<ArrayType>(type);
    if (!array.isSized())
      builder.requirements.add(Capability::RuntimeDescriptorArray);
    return getArray(getForGlobal(element, decorations), array, /*stride=*/0);
  }
  return TypeSwitch<Type, Type>(type)
      .Case([&](BufferType buffer) {
        return getBlock(buffer,
                        buffer.getKind() == BufferKind::Structured
                            ? getArrayLayout(type.getContext(), decorations)
                            : nullptr);
      })
      .Case([&](TextureType texture) { return getImage(texture, decorations); })
      .Case([&](SamplerType) {
        return spirv::extras::getSamplerType(type.getContext());
      })
      .Default([&](Type data) { return get(data); });
}

Attribute TypeMap::getConstant(Attribute value, Type type) {
  if (isa<IntegerAttr, FloatAttr>(value))
    return value;
  auto elements = dyn_cast<ArrayAttr>(value);
  if (!elements) {
    // `zero`, or an `undef` within another constant.
    if (isAggregate(type) || isa<CooperativeMatrixType>(type))
      return builder.getUnitAttr();
    return builder.getZeroAttr(get(type));
  }
  SmallVector<Attribute> converted;
  for (auto [index, element] : llvm::enumerate(elements))
    converted.push_back(getConstant(element, getElementTypeAt(type, index)));
  return builder.getArrayAttr(converted);
}
