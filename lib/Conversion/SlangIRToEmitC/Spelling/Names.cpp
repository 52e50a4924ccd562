// Turns the source's names into identifiers that the target accepts.

#include "ShaderDialect/Conversion/SlangIRToEmitC/Names.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::slangir::to_emitc;

bool Names::isFree(StringRef name) const {
  return !given.lookup(name) && !language.isFunction(name) &&
         !language.isKeyword(name);
}

/// The languages reserve `__`, and GLSL the prefixes `gl_` and `GL_`.
static std::string makeIdentifier(StringRef name) {
  std::string identifier;
  for (char c : name)
    if (llvm::isAlnum(c))
      identifier += c;
    else if (identifier.empty() ? c == '_' : identifier.back() != '_')
      identifier += '_';
  if (StringRef(identifier).ends_with("_"))
    identifier.pop_back();
  if (identifier.empty())
    return "unnamed";
  if (llvm::isDigit(identifier.front()) ||
      StringRef(identifier).starts_with_insensitive("gl_") ||
      StringRef(identifier).equals_insensitive("gl"))
    return "_" + identifier;
  return identifier;
}

static std::string findName(StringRef wanted,
                            llvm::StringMap<unsigned> &numbers,
                            function_ref<bool(StringRef)> isFree) {
  std::string stem = makeIdentifier(wanted), name = stem;
  while (!isFree(name))
    name = stem + "_" + llvm::utostr(++numbers[stem]);
  return name;
}

StringRef Names::addGlobal(StringRef wanted) {
  std::string name = findName(wanted, lastNumbers, [&](StringRef candidate) {
    return isFree(candidate) && !given.contains(candidate);
  });
  return given.try_emplace(name, true).first->getKey();
}

StringRef Names::markLocal(StringRef name) {
  auto &entry = *given.insert_or_assign(name, true).first;
  locals.push_back(entry.getKey());
  return entry.getKey();
}

StringRef Names::addLocal(StringRef wanted) {
  if (wanted == "this")
    wanted = "self";
  return markLocal(findName(wanted, lastNumbers, [&](StringRef candidate) {
    return isFree(candidate);
  }));
}

StringRef Names::addTemporary() {
  std::string name;
  do
    name = "t" + llvm::utostr(temporaries++);
  while (given.lookup(name));
  return markLocal(name);
}

SmallVector<std::string> Names::getFieldNames(ArrayRef<StringRef> wanted,
                                              ArrayRef<StringRef> types) const {
  llvm::StringSet<> taken;
  llvm::StringMap<unsigned> numbers, lastUses;
  for (auto [index, type] : llvm::enumerate(types))
    lastUses[type] = index;
  return llvm::map_to_vector(llvm::seq(wanted.size()), [&](size_t index) {
    return findName(wanted[index], numbers, [&](StringRef candidate) {
      return !language.isKeyword(candidate) &&
             lastUses.lookup(candidate) <= index &&
             taken.insert(candidate).second;
    });
  });
}

Names::Scope::~Scope() {
  while (names.locals.size() > size)
    names.given[names.locals.pop_back_val()] = false;
}

void Names::restartNumbers() {
  lastNumbers.clear();
  temporaries = 0;
}
