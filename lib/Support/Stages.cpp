// Searches the table of stages.

#include "ShaderDialect/Support/Stages.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shader;

const StageInfo *shader::lookupStage(StringRef name) {
  for (const StageInfo &info : stageTable)
    if (info.name == name || info.hlslName == name || info.alias == name)
      return &info;
  return nullptr;
}

const StageInfo *shader::lookupStageOfProfile(StringRef family) {
  for (const StageInfo &info : stageTable)
    if (!family.empty() && info.profile == family)
      return &info;
  return nullptr;
}

std::string shader::listStages(StageTrait trait) {
  return listStagesWhere(
      [&](const StageInfo &info) { return !trait || info.*trait; });
}

std::string
shader::listStagesWhere(function_ref<bool(const StageInfo &)> match) {
  SmallVector<StringRef> names;
  for (const StageInfo &info : stageTable)
    if (info.isSupported() && match(info))
      names.push_back(info.name);
  std::string last = names.pop_back_val().str();
  return names.empty() ? last : join(names, ", ") + " or " + last;
}

std::string shader::describeShader(StringRef stages) {
  bool startsWithVowel = stages.find_first_of("aeiou") == 0;
  return ((startsWithVowel ? "an " : "a ") + stages + " shader").str();
}
