// Matches the names of bindings to those in compiled code.

#include "ShaderDialect/Runtime/Bindings.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shader::runtime;

/// Spells a path as text targets must, with underscores for its dots.
static std::string getKey(StringRef path) {
  return join(split(path, '.'), "_");
}

/// Removes a suffix such as `_0` or `_` from each name in `path`.
static std::string removeSuffixes(StringRef path) {
  SmallVector<std::string> names;
  for (StringRef part : split(path, '.')) {
    StringRef name = part.take_until([](char c) { return c == '['; });
    StringRef stem = name.rtrim("0123456789");
    names.push_back(
        ((stem.consume_back("_") ? stem : name) + part.substr(name.size()))
            .str());
  }
  return join(names, ".");
}

void Bindings::add(Binding binding) {
  std::string key = getKey(binding.name);
  byKey[key] = std::move(binding);
}

const Binding *Bindings::findExact(StringRef name) const {
  auto found = byKey.find(getKey(name));
  return found == byKey.end() ? nullptr : &found->second;
}

const Binding *Bindings::find(StringRef compiledName) const {
  for (StringRef path = compiledName; !path.empty();
       path = path.split('.').second)
    for (const std::string &name : {path.str(), removeSuffixes(path)})
      if (const Binding *binding = findExact(name))
        return binding;
  return nullptr;
}
