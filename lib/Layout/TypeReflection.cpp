// The JSON of types, variables and their slots, in slangc's schema.

#include "TypeReflection.h"

#include "ShaderDialect/Layout/Heaps.h"
#include "ShaderDialect/Layout/Roles.h"
#include "ShaderDialect/Support/Unicode.h"

using namespace mlir;
using namespace mlir::slangir;
using shader::toUTF8;

static StringRef getName(SlotKind kind) {
  static constexpr StringLiteral names[] = {
      "constantBuffer",       "shaderResource",
      "unorderedAccess",      "samplerState",
      "descriptorTableSlot",  "subElementRegisterSpace",
      "pushConstantBuffer",   "specializationConstant",
      "inputAttachmentIndex", "varyingInput",
      "varyingOutput",        "shaderRecord",
      "rayPayload",           "callablePayload",
      "hitAttributes",        "uniform"};
  static_assert(std::size(names) == slotKindCount);
  return names[static_cast<unsigned>(kind)];
}

static StringRef getName(Access access) {
  static constexpr StringLiteral names[] = {"", "readWrite", "write",
                                            "rasterOrdered"};
  return names[llvm::to_underlying(access)];
}

static std::string getScalarName(Type scalar) {
  if (scalar.isSignlessInteger(1))
    return "bool";
  StringRef kind = isa<FloatType>(scalar)     ? "float"
                   : scalar.isSignedInteger() ? "int"
                                              : "uint";
  return (kind + Twine(scalar.getIntOrFloatBitWidth())).str();
}

static StringRef getUnqualified(StringRef name) {
  return name.substr(name.rfind('.') + 1);
}

static std::string getPointeeName(Type type) {
  if (auto record = dyn_cast<StructType>(type))
    return toUTF8(getUnqualified(record.getName()));
  if (isa<VecType, MatrixType>(type))
    return isa<VecType>(type) ? "vector" : "matrix";
  if (isa<ArrayType, PointerType>(type))
    return isa<ArrayType>(type) ? "Array" : "Ptr";
  return getDisplayName(type);
}

void TypeReflection::describeName(StringRef qualifiedName) {
  json.attribute("name", toUTF8(getUnqualified(qualifiedName)));
}

void TypeReflection::describeCount(StringRef key, int64_t count) {
  if (count == SlotCount::unbounded)
    json.attribute(key, "unbounded");
  else
    json.attribute(key, count);
}

void TypeReflection::describeAttributes(
    ArrayRef<UserAttributeAttr> attributes) {
  if (attributes.empty())
    return;
  auto writeArgument = [&](Attribute argument) {
    if (auto text = dyn_cast<StringAttr>(argument))
      json.value(toUTF8(text));
    else if (auto real = dyn_cast<FloatAttr>(argument);
             real && real.getValue().isFinite())
      json.value(real.getValueAsDouble());
    else if (auto integer = dyn_cast<IntegerAttr>(argument))
      json.value(integer.getValue().getSExtValue());
    else
      json.value("invalid value");
  };
  json.attributeArray("userAttribs", [&] {
    for (UserAttributeAttr entry : attributes)
      json.object([&] {
        describeName(entry.getName());
        json.attributeArray("arguments", [&] {
          llvm::for_each(entry.getArguments(), writeArgument);
        });
      });
  });
}

static uint64_t getElementStride(const TypeLayout &layout) {
  auto vector = dyn_cast<VecType>(layout.type);
  if (!vector)
    return layout.stride;
  // A vector of three halves may end in padding.
  return llvm::bit_floor(layout.extent.size / vector.getSize());
}

void TypeReflection::writeSlot(Slot slot, const TypeLayout *type,
                               std::optional<bool> isUsed) {
  json.object([&] {
    json.attribute("kind", getName(slot.kind));
    int64_t count = type->count(slot.kind);
    if (slot.kind == SlotKind::Uniform) {
      json.attribute("offset", slot.index);
      if (type->extent.unsized)
        json.attribute("size", "unbounded");
      else
        json.attribute("size", type->extent.size);
      json.attribute("elementStride", getElementStride(*type));
      return;
    }
    if (slot.space != 0)
      json.attribute("space", slot.space);
    json.attribute("index", slot.index);
    if (count > 1)
      describeCount("count", count);
    if (isUsed)
      json.attribute("used", *isUsed ? 1 : 0);
  });
}

void TypeReflection::describeSlots(ArrayRef<Slot> slots, const TypeLayout *type,
                                   std::optional<bool> isUsed) {
  if (slots.size() == 1) {
    json.attributeBegin("binding");
    writeSlot(slots.front(), type, isUsed);
    json.attributeEnd();
  } else if (!slots.empty()) {
    json.attributeArray("bindings", [&] {
      for (Slot slot : slots)
        writeSlot(slot, type, isUsed);
    });
  }
}

void TypeReflection::describeBindings(const VariableLayout &variable,
                                      std::optional<bool> isUsed) {
  if (variable.find(SlotKind::Input) || variable.find(SlotKind::Output))
    json.attribute("stage", stage);
  describeSlots(variable.slots, variable.type, isUsed);
  if (variable.semantic)
    json.attribute("semanticName", toUTF8(variable.semantic));
  if (variable.semanticIndex != 0)
    json.attribute("semanticIndex", variable.semanticIndex);

  Type type = variable.type->type;
  while (auto array = dyn_cast<ArrayType>(type))
    type = array.getElementType();
  if (auto texture = dyn_cast<TextureType>(type))
    if (StringRef format = getImageFormat(texture, variable.decorations);
        !format.empty())
      json.attribute("format", toUTF8(format));
}

void TypeReflection::describe(const VariableLayout &variable) {
  if (variable.decorations.getBase())
    json.attribute("name", "$base");
  else if (variable.name)
    describeName(variable.name);
  describeAttributes(variable.decorations.getUserAttributes());
  describeBindings(variable);
  using Form = RoleInfo::Form;
  Form form = getRoleInfo(getRole(variable.decorations)).form;
  if (form == Form::Stream)
    json.attributeObject("type", [&] { describeStream(*variable.type); });
  else if (form == Form::Patch || form == Form::MeshArray)
    json.attributeObject("type", [&] { describeOpaque(*variable.type); });
  else
    writeType("type", *variable.type);
}

/// slangc says nothing of a patch or an array of a mesh but its size.
void TypeReflection::describeOpaque(const TypeLayout &layout) {
  json.attribute("kind", "None");
  describeSizes(layout);
}

void TypeReflection::describeStream(const TypeLayout &vertex) {
  json.attribute("kind", "outputStream");
  writeType("elementType", vertex);
  json.attributeObject("containerVarLayout", [] {});
  json.attributeObject("elementVarLayout", [&] {
    json.attributeObject("type", [&] { describeOpaque({}); });
  });
  describeSizes(vertex);
}

void TypeReflection::describeNumeric(Type type) {
  if (auto matrix = dyn_cast<MatrixType>(type)) {
    json.attribute("kind", "matrix");
    json.attribute("rowCount", matrix.getRows());
    json.attribute("columnCount", matrix.getColumns());
    writeType("elementType", matrix.getElementType());
  } else if (auto vector = dyn_cast<VecType>(type)) {
    json.attribute("kind", "vector");
    json.attribute("elementCount", vector.getSize());
    writeType("elementType", vector.getElementType());
  } else if (auto pointer = dyn_cast<PointerType>(type)) {
    json.attribute("kind", "pointer");
    json.attribute("valueType", getPointeeName(pointer.getPointee()));
  } else if (type.isIntOrFloat()) {
    json.attribute("kind", "scalar");
    json.attribute("scalarType", getScalarName(type));
  }
}

void TypeReflection::describeStruct(const TypeLayout &layout) {
  auto record = cast<StructType>(layout.type);
  // To the core library these two are a buffer and its counter.
  bool appends = record.getName() == "AppendStructuredBuffer";
  if ((appends || record.getName() == "ConsumeStructuredBuffer") &&
      !layout.fields.empty() && isa<BufferType>(layout.fields[0].type->type))
    return describeBuffer(*layout.fields[0].type,
                          appends ? "append" : "consume");

  json.attribute("kind", "struct");
  if (record.getKind() != StructKind::CBuffer)
    describeName(record.getName());
  ArrayRef<Slot> origin = std::exchange(fieldOrigin, {});
  json.attributeArray("fields", [&] {
    for (VariableLayout field : layout.fields) {
      if (Slot *block = field.find(SlotKind::Space))
        block->space = block->index;
      for (Slot start : origin)
        if (Slot *slot = field.find(start.kind))
          slot->index += start.index;
      json.object([&] { describe(field); });
    }
  });
  describeAttributes(record.getDecorations().getUserAttributes());
}

void TypeReflection::describeArray(const TypeLayout &layout) {
  auto array = cast<ArrayType>(layout.type);
  json.attribute("kind", "array");
  json.attribute("elementCount", getElementCount(array).value_or(0));
  writeType("elementType", layout.element ? *layout.element
                                          : TypeLayout{array.getElementType()});
  if (layout.stride != 0)
    json.attribute("uniformStride", layout.stride);
}

void TypeReflection::describeGroup(const TypeLayout &layout) {
  BufferKind kind = cast<BufferType>(layout.type).getKind();
  json.attribute("kind", kind == BufferKind::ParameterBlock ? "parameterBlock"
                         : kind == BufferKind::Texture      ? "textureBuffer"
                                                            : "constantBuffer");
  const TypeLayout &contents = *layout.contents.type;
  // Unlike those of `elementVarLayout`, these fields count from the group.
  if (isa<StructType>(contents.type))
    fieldOrigin = layout.contents.slots;
  writeType("elementType", contents);
  // The container takes one slot of each kind, or the bytes of an address.
  TypeLayout container{layout.type, {}, layout.extent};
  json.attributeObject("containerVarLayout", [&] {
    describeSlots(layout.container, &container, {});
  });
  json.attributeObject("elementVarLayout", [&] { describe(layout.contents); });
}

void TypeReflection::describeBuffer(const TypeLayout &layout,
                                    StringRef access) {
  json.attribute("kind", "resource");
  json.attribute("baseShape",
                 layout.element ? "structuredBuffer" : "byteAddressBuffer");
  if (!access.empty())
    json.attribute("access", access);
  if (layout.element)
    writeType("resultType", *layout.element);
}

void TypeReflection::describeTexture(TextureType texture) {
  static constexpr StringLiteral shapes[] = {"texture1D",     "texture2D",
                                             "texture3D",     "textureCube",
                                             "textureBuffer", "subpassInput"};
  json.attribute("kind", "resource");
  json.attribute("baseShape",
                 shapes[static_cast<unsigned>(texture.getShape())]);
  for (auto [key, isSet] : {std::pair("array", texture.getArrayed()),
                            {"multisample", texture.getMultisampled()},
                            {"combined", texture.getCombined()}})
    if (isSet)
      json.attribute(key, true);
  if (StringRef access = getName(texture.getAccess()); !access.empty())
    json.attribute("access", access);
  writeType("resultType", texture.getElementType());
}

static void describeAccelerationStructure(llvm::json::OStream &json) {
  json.attribute("kind", "resource");
  json.attribute("baseShape", "accelerationStructure");
}

void TypeReflection::describeSizes(const TypeLayout &layout) {
  json.attributeArray("sizes", [&] {
    for (auto [kind, count] : layout.usage)
      json.object([&] {
        json.attribute("kind", getName(kind));
        bool isBytes = kind == SlotKind::Uniform;
        describeCount("value", isBytes && layout.extent.unsized
                                   ? SlotCount::unbounded
                                   : count);
        if (isBytes)
          json.attribute("alignment", layout.extent.alignment);
      });
  });
}

void TypeReflection::writeType(StringRef key, Type type) {
  json.attributeObject(key, [&] { describeNumeric(type); });
}

void TypeReflection::writeType(StringRef key, const TypeLayout &layout) {
  json.attributeObject(key, [&] {
    Type type = layout.type;
    if (layout.contents.type)
      describeGroup(layout);
    else if (isDynamicResource(type))
      json.attribute("kind", "DynamicResource");
    else if (auto buffer = dyn_cast<BufferType>(type))
      describeBuffer(layout, getName(buffer.getAccess()));
    else if (auto texture = dyn_cast<TextureType>(type))
      describeTexture(texture);
    else if (isa<AccelerationStructureType>(type))
      describeAccelerationStructure(json);
    else if (isa<SamplerType>(type))
      json.attribute("kind", "samplerState");
    else if (isa<StructType>(type))
      describeStruct(layout);
    else if (isa<ArrayType>(type))
      describeArray(layout);
    else
      describeNumeric(type);
    if (isForRuntime && layout.rowStride != 0) {
      json.attribute("rowStride", layout.rowStride);
      json.attribute("columnStride", layout.columnStride);
    }
    describeSizes(layout);
  });
}
