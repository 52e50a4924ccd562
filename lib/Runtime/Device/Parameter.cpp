// Builds and searches the description of a block.

#include "ShaderDialect/Runtime/Parameter.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace shader::runtime;

Parameter Parameter::getScalar(ScalarType type) {
  return {.kind = Kind::Scalar, .size = type.bytes, .scalar = type};
}

Parameter Parameter::getArray(Parameter element, uint64_t count,
                              uint64_t stride) {
  Parameter array = {.kind = Kind::Array,
                     .size = count ? (count - 1) * stride + element.size : 0,
                     .count = count,
                     .stride = stride};
  array.members.push_back(std::move(element));
  return array;
}

Parameter Parameter::getAddress(Kind kind) {
  return {.kind = kind, .size = 8, .scalar = {ScalarType::Unsigned, 8}};
}

void Parameter::addField(std::string fieldName, uint64_t fieldOffset,
                         Parameter field) {
  field.name = std::move(fieldName);
  field.offset = fieldOffset;
  size = std::max(size, field.offset + field.size);
  members.push_back(std::move(field));
}

void Parameter::setUsed(bool used) {
  isUsed = used;
  for (Parameter &member : members)
    member.setUsed(used);
}

bool Parameter::isPlainData() const {
  if (kind == Kind::Array || kind == Kind::Struct)
    return all_of(members, std::mem_fn(&Parameter::isPlainData));
  return kind == Kind::Scalar || kind == Kind::Pointer;
}

std::optional<Parameter::Place> Parameter::find(StringRef path) const {
  if (path.empty())
    return Place{this, 0};
  if (kind == Kind::Array) {
    uint64_t index = 0;
    if (!path.consume_front("[") || path.consumeInteger(10, index) ||
        !path.consume_front("]") || index >= count)
      return std::nullopt;
    std::optional<Place> place = getElement().find(path);
    if (place)
      place->offset += index * stride;
    return place;
  }
  if (kind != Kind::Struct)
    return std::nullopt;
  path.consume_front(".");
  // An entry point's parameter hides the module's. A name may have dots of its
  // own, because SPIR-V takes resources out of their structs.
  for (const Parameter &member : reverse(members)) {
    StringRef rest = path;
    if (!rest.consume_front(member.name) ||
        !(rest.empty() || rest.starts_with(".") || rest.starts_with("[")))
      continue;
    if (std::optional<Place> place = member.find(rest))
      return Place{place->parameter, member.offset + place->offset};
  }
  return std::nullopt;
}
