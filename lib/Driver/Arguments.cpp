// Reports the faults that any command line can have.

#include "ShaderDialect/Driver/Arguments.h"

#include "llvm/Option/Arg.h"

using namespace llvm;

Expected<opt::InputArgList>
shader::splitArguments(const opt::OptTable &table,
                       ArrayRef<std::string> arguments) {
  SmallVector<const char *> pointers;
  for (const std::string &argument : arguments)
    pointers.push_back(argument.c_str());
  unsigned missingIndex = 0;
  unsigned missingCount = 0;
  opt::InputArgList list =
      table.ParseArgs(pointers, missingIndex, missingCount);
  if (missingCount != 0)
    return createStringError("'" + arguments[missingIndex] + "' needs a value");
  for (const opt::Arg *argument : list) {
    if (argument->getOption().getKind() != opt::Option::UnknownClass)
      continue;
    std::string nearest;
    bool isTypo = table.findNearest(argument->getSpelling(), nearest) <= 2;
    return createStringError(
        "unsupported option '" + argument->getSpelling() + "'; " +
        (isTypo ? "did you mean '" + nearest + "'?" : "--help lists them"));
  }
  return list;
}

Error shader::invalidValue(const opt::Arg &argument, StringRef value,
                           const Twine &values) {
  return createStringError("unsupported value '" + value + "' for " +
                           argument.getSpelling() + "; expected " + values);
}
