// Builds the description of a block from the reflection of `-target cpu` or
// `-target ptx`, where every parameter is a range of bytes.

#include "Devices.h"

#include "llvm/Support/JSON.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace shader;
using namespace shader::runtime;
using Kind = Parameter::Kind;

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
  scalar.bytes = name.getAsInteger(10, bits) ? 1 : bits / 8;
  return {.kind = Kind::Scalar, .size = scalar.bytes, .scalar = scalar};
}

static Parameter makeArray(Parameter element, uint64_t count, uint64_t stride) {
  return {.kind = Kind::Array,
          .count = count,
          .stride = stride,
          .members = {std::move(element)}};
}

static Parameter readTexture(Node type) {
  using Shape = TextureType::Shape;
  Parameter texel = readType(type["resultType"]);
  bool isVector = texel.kind == Kind::Array;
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
  return {
      .kind = Kind::Texture, .members = {std::move(texel)}, .texture = texture};
}

static Parameter readResource(Node type) {
  StringRef shape = type["baseShape"].getText();
  Parameter resource = {.kind = Kind::Buffer, .stride = 1};
  if (shape == "structuredBuffer") {
    resource.members = {readType(type["resultType"])};
    resource.stride = resource.getElement().size;
  } else if (shape != "byteAddressBuffer") {
    resource = readTexture(type);
  }
  resource.isWritable = bool(type["access"]);
  return resource;
}

/// Adds those of `variables` that take bytes, which count from `start`.
static void addFields(Node variables, uint64_t start, Parameter &record) {
  for (Node variable : variables.getItems()) {
    Node binding = variable["binding"];
    if (binding["kind"].getText() != "uniform")
      continue;
    Parameter field = readType(variable["type"]);
    field.name = variable["name"].getText();
    field.offset = start + binding["offset"].getNumber();
    field.size = binding["size"].getNumber();
    record.size = std::max(record.size, field.offset + field.size);
    record.members.push_back(std::move(field));
  }
}

static Parameter readUnsizedType(Node type) {
  StringRef kind = type["kind"].getText();
  if (kind == "scalar")
    return readScalar(type);
  if (kind == "resource")
    return readResource(type);
  if (kind == "pointer")
    return {.kind = Kind::Pointer, .scalar = {ScalarType::Unsigned, 8}};
  if (kind == "samplerState")
    return {.kind = Kind::Sampler};
  if (!type["elementType"]) {
    Parameter record;
    addFields(type["fields"], 0, record);
    return record;
  }
  Parameter element = readType(type["elementType"]);
  uint64_t count = type["elementCount"].getNumber();
  if (kind == "vector")
    return makeArray(element, count, element.size);
  if (kind == "array")
    return makeArray(element, count, type["uniformStride"].getNumber());
  if (kind == "matrix")
    return makeArray(makeArray(element, type["columnCount"].getNumber(),
                               type["columnStride"].getNumber()),
                     type["rowCount"].getNumber(),
                     type["rowStride"].getNumber());
  return {.kind = Kind::Group, .members = {std::move(element)}};
}

static Parameter readType(Node type) {
  Parameter parameter = readUnsizedType(type);
  for (Node size : type["sizes"].getItems())
    if (size["kind"].getText() == "uniform")
      parameter.size =
          alignTo(size["value"].getNumber(),
                  std::max<uint64_t>(size["alignment"].getNumber(), 1));
  return parameter;
}

Error runtime::readReflection(const KernelCode &code, Parameter &block,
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
  for (auto [extent, given] :
       zip(workgroupSize, (*entryPoint)["threadGroupSize"].getItems()))
    extent = given.getNumber();
  return Error::success();
}
