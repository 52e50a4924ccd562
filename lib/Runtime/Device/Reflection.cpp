// Builds the description of a block from the reflection of `-target cpu` or
// `-target ptx`, where every parameter is a range of bytes.

#include "Devices.h"

#include "llvm/Support/JSON.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace shader::runtime;

namespace {

/// A JSON value in which whatever is missing reads as empty or as zero.
class Node {
public:
  explicit Node(const json::Value *value) : value(value) {}

  explicit operator bool() const { return value; }
  Node operator[](StringRef key) const {
    const json::Object *object = value ? value->getAsObject() : nullptr;
    return Node(object ? object->get(key) : nullptr);
  }
  StringRef getText() const {
    return value ? value->getAsString().value_or("") : "";
  }
  uint64_t getNumber() const {
    return value ? value->getAsUINT64().value_or(0) : 0;
  }
  std::vector<Node> getItems() const {
    std::vector<Node> items;
    if (const json::Array *array = value ? value->getAsArray() : nullptr)
      for (const json::Value &item : *array)
        items.emplace_back(&item);
    return items;
  }

private:
  const json::Value *value;
};

} // namespace

static Parameter readType(Node type);

static Parameter readScalar(Node type) {
  StringRef name = type["scalarType"].getText();
  ScalarType scalar = {name.consume_front("float") ? ScalarType::Float
                       : name.consume_front("int") ? ScalarType::Signed
                                                   : ScalarType::Unsigned};
  name.consume_front("uint");
  unsigned bits = 0;
  // The size of a `bool` depends on the layout, and `readType` corrects it.
  scalar.bytes = name.getAsInteger(10, bits) ? 1 : bits / 8;
  return Parameter::getScalar(scalar);
}

static Parameter readTexture(Node type) {
  using Shape = TextureType::Shape;
  Parameter texel = readType(type["resultType"]);
  bool isVector = texel.kind == Parameter::Kind::Array;
  TextureType texture = {
      .shape = StringSwitch<Shape>(type["baseShape"].getText())
                   .Case("texture1D", Shape::Line)
                   .Case("texture3D", Shape::Volume)
                   .Case("textureCube", Shape::Cube)
                   .Case("textureBuffer", Shape::Buffer)
                   .Default(Shape::Plane),
      .isArray = bool(type["array"]),
      .scalar = {(isVector ? texel.getElement() : texel).scalar.kind, 4},
      .hasSampler = bool(type["combined"])};
  return {.kind = Parameter::Kind::Texture,
          .members = {std::move(texel)},
          .texture = texture};
}

/// Applies a format such as `rgba8` or `r32ui` to the textures that are
/// written. One that cannot be stored leaves them with no channels.
static void applyFormat(StringRef format, Parameter &parameter) {
  if (parameter.kind != Parameter::Kind::Texture)
    return applyFormat(format, parameter.members.front());
  if (!parameter.isWritable)
    return;
  TextureType &texture = parameter.texture;
  StringRef channels = format.take_while(isAlpha);
  format.consume_front(channels);
  unsigned bits = 0;
  format.consumeInteger(10, bits);
  constexpr StringLiteral suffixes[] = {"f", "i", "ui", ""};
  texture.hasFormat = true;
  texture.scalar = {
      static_cast<ScalarType::Kind>(find(suffixes, format) - suffixes),
      bits / 8};
  bool isKnown =
      StringRef("rgba").starts_with(channels) && is_contained(suffixes, format);
  texture.channels = isKnown ? channels.size() : 0;
}

static Parameter makeBuffer(std::optional<Parameter> element, bool isWritable) {
  Parameter buffer = {.kind = Parameter::Kind::Buffer,
                      .size = sizeof(BufferArgument),
                      .stride = element ? element->size : 1,
                      .isWritable = isWritable};
  if (element)
    buffer.members.push_back(std::move(*element));
  return buffer;
}

static Parameter readResource(Node type) {
  StringRef shape = type["baseShape"].getText();
  StringRef access = type["access"].getText();
  if (shape == "byteAddressBuffer")
    return makeBuffer(std::nullopt, !access.empty());
  Parameter resource = shape == "structuredBuffer"
                           ? makeBuffer(readType(type["resultType"]), false)
                           : readTexture(type);
  resource.isWritable = !access.empty();
  if (access != "append" && access != "consume")
    return resource;
  Parameter counted;
  counted.addField("elements", 0, std::move(resource));
  counted.addField(
      "counter", counted.size,
      makeBuffer(Parameter::getScalar({ScalarType::Signed, 4}), true));
  return counted;
}

/// The offsets of `variables` count from `start`. One that takes no bytes, such
/// as a system value, is left empty.
static void addFields(Node variables, uint64_t start, Parameter &record) {
  for (Node variable : variables.getItems()) {
    Node binding = variable["binding"];
    if (binding["kind"].getText() != "uniform") {
      record.members.emplace_back();
      continue;
    }
    Parameter field = readType(variable["type"]);
    if (Node format = variable["format"])
      applyFormat(format.getText(), field);
    if (Node bits = variable["defaultBits"])
      field.defaultBits = bits.getNumber();
    record.addField(variable["name"].getText().str(),
                    start + binding["offset"].getNumber(), std::move(field));
  }
}

static Parameter readUnsizedType(Node type) {
  StringRef kind = type["kind"].getText();
  if (kind == "scalar")
    return readScalar(type);
  if (kind == "resource")
    return readResource(type);
  if (kind == "pointer")
    return Parameter::getAddress(Parameter::Kind::Pointer);
  if (kind == "samplerState")
    return Parameter::getAddress(Parameter::Kind::Sampler);
  if (!type["elementType"]) {
    Parameter record;
    addFields(type["fields"], 0, record);
    return record;
  }
  Parameter element = readType(type["elementType"]);
  uint64_t count = type["elementCount"].getNumber();
  if (kind == "vector")
    return Parameter::getArray(element, count, element.size);
  // An array with no size is passed as a buffer.
  if (kind == "array" && count == 0 && !element.isPlainData())
    return makeBuffer(std::move(element), /*isWritable=*/false);
  if (kind == "array")
    return Parameter::getArray(element, count,
                               type["uniformStride"].getNumber());
  if (kind == "matrix")
    return Parameter::getArray(
        Parameter::getArray(element, type["columnCount"].getNumber(),
                            type["columnStride"].getNumber()),
        type["rowCount"].getNumber(), type["rowStride"].getNumber());
  return {.kind = Parameter::Kind::Group, .members = {std::move(element)}};
}

static Parameter readType(Node type) {
  Parameter parameter = readUnsizedType(type);
  for (Node size : type["sizes"].getItems())
    if (size["kind"].getText() == "uniform")
      parameter.size =
          alignTo(size["value"].getNumber(),
                  std::max<uint64_t>(size["alignment"].getNumber(), 1));
  if (parameter.kind == Parameter::Kind::Scalar)
    parameter.scalar.bytes = parameter.size;
  return parameter;
}

/// `path` has an index for each struct on the way to a part that is used.
static void markUsed(Parameter &parameter, ArrayRef<Node> path) {
  parameter.isUsed = true;
  if (path.empty() || parameter.members.empty())
    parameter.setUsed(true);
  else if (parameter.kind != Parameter::Kind::Struct)
    markUsed(parameter.members.front(), path);
  else if (size_t index = path[0].getNumber(); index < parameter.members.size())
    markUsed(parameter.members[index], path.drop_front());
}

Error shader::runtime::readReflection(const KernelCode &code, Parameter &block,
                                      LaunchSize &workgroupSize) {
  Expected<json::Value> root = json::parse(code.reflection);
  if (!root)
    return createStringError("the reflection of '" + code.entryPoint +
                             "' is not JSON: " + toString(root.takeError()));
  Node program(&*root);
  std::vector<Node> entryPoints = program["entryPoints"].getItems();
  auto entryPoint = find_if(entryPoints, [&](Node each) {
    return each["name"].getText() == code.entryPoint;
  });
  if (entryPoint == entryPoints.end())
    return createStringError("the reflection has no entry point '" +
                             code.entryPoint + "'");

  block = {.name = code.entryPoint.str(), .size = sizeof(LaunchHeader)};
  for (Node scope : {program, *entryPoint}) {
    addFields(scope["parameters"], block.size, block);
    block.size = alignTo(block.size, launchBlockAlignment);
  }
  if (Node parts = (*entryPoint)["usedParts"]) {
    block.setUsed(false);
    for (Node path : parts.getItems())
      markUsed(block, path.getItems());
  }
  erase_if(block.members, [](const Parameter &each) { return each.size == 0; });
  for (auto [extent, given] :
       zip(workgroupSize, (*entryPoint)["threadGroupSize"].getItems()))
    extent = given.getNumber();
  return Error::success();
}
