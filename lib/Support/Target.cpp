// The table of targets.

#include "ShaderDialect/Support/Target.h"

#include "llvm/ADT/STLExtras.h"

using namespace shader;

static constexpr TargetInfo targetInfos[] = {
#define TARGET(Name, ...) {.id = Target::Name, __VA_ARGS__},
#include "ShaderDialect/Support/Targets.def"
};

llvm::ArrayRef<TargetInfo> shader::getTargets() { return targetInfos; }

const TargetInfo &shader::getTargetInfo(Target target) {
  return targetInfos[llvm::to_underlying(target)];
}

const TargetInfo *shader::lookupTarget(llvm::StringRef name) {
  for (const TargetInfo &target : targetInfos)
    if (target.name == name)
      return &target;
  return nullptr;
}

unsigned TargetInfo::findCase(llvm::StringRef name) const {
  auto words = llvm::split(cases, ' ');
  return std::distance(llvm::find(words, name), words.end());
}
