// Walks the parameters in reflection JSON.

#include "SourceTypes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace shader::runtime;

using TypeList = std::vector<std::pair<std::string, SourceType>>;

static void addVariables(const json::Array *variables,
                         const std::string &prefix, TypeList &types);

static void addResources(const json::Object *type, const std::string &path,
                         TypeList &types) {
  if (!type)
    return;
  const json::Object *texel = type->getObject("resultType");
  StringRef shape = type->getString("baseShape").value_or("");
  if (texel && shape.starts_with("texture"))
    types.push_back({path,
                     {static_cast<unsigned>(
                         texel->getInteger("elementCount").value_or(1))}});
  if (shape == "byteAddressBuffer")
    types.push_back({path, {.isByteAddress = true}});
  addResources(type->getObject("elementType"), path, types);
  addVariables(type->getArray("fields"), path + ".", types);
}

static void addVariables(const json::Array *variables,
                         const std::string &prefix, TypeList &types) {
  if (!variables)
    return;
  for (const json::Value &value : *variables)
    if (const json::Object *variable = value.getAsObject())
      addResources(variable->getObject("type"),
                   prefix + variable->getString("name").value_or("").str(),
                   types);
}

SourceTypes::SourceTypes(StringRef reflection) {
  std::optional<json::Value> root = expectedToOptional(json::parse(reflection));
  const json::Object *program = root ? root->getAsObject() : nullptr;
  if (!program)
    return;
  addVariables(program->getArray("parameters"), "", types);
  if (const json::Array *entryPoints = program->getArray("entryPoints"))
    for (const json::Value &value : *entryPoints)
      if (const json::Object *entryPoint = value.getAsObject())
        addVariables(entryPoint->getArray("parameters"), "", types);
}

SourceType SourceTypes::find(StringRef name) const {
  std::string path;
  for (StringRef part : split(name, '['))
    path += path.empty() ? part : part.split(']').second;
  // A binding may leave out qualifiers, but a whole path comes first.
  SourceType partial;
  for (const auto &[known, type] : types) {
    if (known == path)
      return type;
    if (known.ends_with("." + path))
      partial = type;
  }
  return partial;
}
