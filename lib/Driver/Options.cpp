// Turns a command line into compilations. As in slangc, order matters: a
// `-stage` belongs to the `-entry` before it, and where there are several
// `-o`s, each belongs to the `-entry` and the `-target` before it.

#include "OptionIDs.h"

#include "ShaderDialect/Support/Stages.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/Arg.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::opt;
using namespace shader;

#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#include "Options.inc"
#undef OPTTABLE_STR_TABLE_CODE
#undef OPTTABLE_PREFIXES_TABLE_CODE

static constexpr OptTable::Info optionInfos[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

namespace {

/// What a `-target` or a file's extension asks for.
struct Format {
  OutputKind kind = OutputKind::None;
  Target target = {};
};

/// An `-o`, with the `-target` and the numbers of `-entry`s and `-target`s
/// before it.
struct Output {
  std::string path;
  Format format;
  size_t numEntryPoints = 0;
  size_t numTargets = 0;
};

class CommandLine {
public:
  explicit CommandLine(const InputArgList &arguments) : arguments(arguments) {}

  Expected<Invocation> interpret();

private:
  Error apply(const Arg &argument);
  Error addTarget(const Arg &argument);
  Error setStage(const Arg &argument);
  Error specialize(const Arg &argument);
  Error setEmbedding(const Arg &argument);
  Error applyStep(const Arg &argument);
  void completeEntryPoints();
  Error checkInputs();
  Expected<Compilation> getCompilation(const Output &output) const;
  Error addReflection(Invocation &invocation);

  const InputArgList &arguments;
  Compilation shared;
  std::vector<Format> targets;
  std::vector<Output> outputs;
  /// The options that belong to a `-target`, and how many of those came before.
  std::vector<std::pair<const Arg *, size_t>> targetOptions;
  /// A `-stage` that came before any `-entry`.
  std::string leadingStage;
};

} // namespace

/// The values of `-target`, as in "hlsl or glsl".
static std::string listTargets() {
  SmallVector<std::string> names;
  for (const TargetInfo &target : getTargets()) {
    names.push_back(target.name.str());
    if (!target.assemblyExtensions.empty())
      names.push_back(names.back() + "-asm");
  }
  return join(drop_end(names), ", ") + " or " + names.back();
}

Error CommandLine::addTarget(const Arg &argument) {
  StringRef name = argument.getValue();
  bool isAssembly = name.consume_back("-asm") || name.consume_back("-assembly");
  const TargetInfo *target = lookupTarget(name);
  if (target && (!isAssembly || !target->assemblyExtensions.empty())) {
    targets.push_back(
        {isAssembly ? OutputKind::Assembly : OutputKind::Code, target->id});
    return Error::success();
  }
  return invalidValue(argument, argument.getValue(), listTargets());
}

Error CommandLine::setStage(const Arg &argument) {
  const StageInfo *info = lookupStage(argument.getValue());
  if (!info || !info->isSupported())
    return invalidValue(argument, argument.getValue(), listStages());
  StringRef name = info->name;
  auto &entryPoints = shared.frontend.entryPoints;
  std::string &stage =
      entryPoints.empty() ? leadingStage : entryPoints.back().stage;
  if (!stage.empty() && stage != name)
    return createStringError("one entry point has two stages, " + stage +
                             " and " + name);
  stage = name;
  return Error::success();
}

/// Makes `-entry main -specialize A -specialize B` ask for `main<A, B>`.
Error CommandLine::specialize(const Arg &argument) {
  if (shared.frontend.entryPoints.empty())
    return createStringError("-specialize needs an -entry before it");
  std::string &name = shared.frontend.entryPoints.back().name;
  if (name.ends_with('>'))
    name.back() = ',';
  else
    name += '<';
  name += (Twine(argument.getValue()) + ">").str();
  return Error::success();
}

Error CommandLine::setEmbedding(const Arg &argument) {
  StringRef value = argument.getValue();
  if (argument.getOption().matches(OPT_embed_language))
    return is_contained({"c", "cpp", "c++", "cxx"}, value.lower())
               ? Error::success()
               : invalidValue(argument, value, "c or cpp");
  if (argument.getOption().matches(OPT_embed_name)) {
    shared.embedding.name = value;
    return Error::success();
  }
  using Style = Embedding::Style;
  auto style = StringSwitch<std::optional<Style>>(value)
                   .Case("none", Style::None)
                   .Cases({"default", "text"}, Style::Natural)
                   .Case("binary-text", Style::String)
                   .Case("u8", Style::U8)
                   .Case("u16", Style::U16)
                   .Case("u32", Style::U32)
                   .Case("u64", Style::U64)
                   .Default(std::nullopt);
  if (!style)
    return invalidValue(
        argument, value,
        "none, default, text, binary-text, u8, u16, u32 or u64");
  shared.embedding.style = *style;
  return Error::success();
}

Error CommandLine::applyStep(const Arg &argument) {
  if (!shared.runsPasses || arguments.hasArg(OPT_target))
    return createStringError("'" + argument.getSpelling() +
                             "' takes no -target and no other step");
  unsigned id = argument.getOption().getID();
  shared.runsPasses = false;
  shared.readsIR = id != OPT_import_slang;
  // A step that prints text ends in its target's name.
  const TargetInfo *text =
      lookupTarget(argument.getOption().getName().rsplit('-').second);
  targets.push_back({shared.readsIR ? OutputKind::Code : OutputKind::IR,
                     text ? text->id : Target::SPIRV});
  return Error::success();
}

Error CommandLine::apply(const Arg &argument) {
  if (argument.getOption().matches(OPT_Step))
    return applyStep(argument);
  switch (argument.getOption().getID()) {
  case OPT_INPUT:
    shared.frontend.inputs.emplace_back(argument.getValue());
    return Error::success();
  case OPT_target:
    return addTarget(argument);
  case OPT_entry:
    shared.frontend.entryPoints.push_back({argument.getValue()});
    return Error::success();
  case OPT_stage:
    return setStage(argument);
  case OPT_specialize:
    return specialize(argument);
  case OPT_embed_style:
  case OPT_embed_name:
  case OPT_embed_language:
    return setEmbedding(argument);
  case OPT_output:
    outputs.push_back({argument.getValue(),
                       targets.empty() ? Format() : targets.back(),
                       shared.frontend.entryPoints.size(), targets.size()});
    return Error::success();
  case OPT_profile:
  case OPT_capability:
  case OPT_fp_mode:
    if (arguments.hasMultipleArgs(OPT_target) && !targets.empty()) {
      targetOptions.emplace_back(&argument, targets.size());
      return Error::success();
    }
    [[fallthrough]];
  default:
    return applyCompileOption(argument, shared);
  }
}

/// A stage alone asks for `main`; a profile such as `ps_6_0` implies a stage.
void CommandLine::completeEntryPoints() {
  auto &entryPoints = shared.frontend.entryPoints;
  if (entryPoints.empty() && !leadingStage.empty())
    entryPoints.push_back({"main"});
  StringRef profile = arguments.getLastArgValue(OPT_profile);
  const StageInfo *implied = lookupStageOfProfile(profile.split('_').first);
  for (StringRef capability : split(profile, '+'))
    if (!implied)
      implied = lookupStage(capability);
  if (implied && leadingStage.empty() && entryPoints.size() == 1)
    leadingStage = implied->name;
  if (!entryPoints.empty() && entryPoints.front().stage.empty())
    entryPoints.front().stage = leadingStage;
}

Error CommandLine::checkInputs() {
  std::vector<std::string> &inputs = shared.frontend.inputs;
  if (inputs.empty() && shared.runsPasses)
    return createStringError("no input file; --help shows the usage");
  if (inputs.empty())
    inputs.emplace_back("-");
  shared.readsIR |=
      any_of(inputs, [](StringRef input) { return input.ends_with(".mlir"); });
  if (shared.readsIR && inputs.size() > 1)
    return createStringError("IR must be the only input");
  return Error::success();
}

static Format inferFormat(StringRef path) {
  StringRef extension = sys::path::extension(path);
  if (extension.empty())
    return {};
  for (const TargetInfo &target : getTargets()) {
    if (is_contained(split(target.extensions, ' '), extension))
      return {OutputKind::Code, target.id};
    if (is_contained(split(target.assemblyExtensions, ' '), extension))
      return {OutputKind::Assembly, target.id};
  }
  return {};
}

Expected<Compilation> CommandLine::getCompilation(const Output &output) const {
  Compilation compilation = shared;
  compilation.outputPath = output.path;
  Format format = targets.size() == 1 ? targets.front() : output.format;
  if (format.kind == OutputKind::None)
    format = inferFormat(output.path);
  if (format.kind == OutputKind::None && !output.path.empty())
    return createStringError("cannot tell a target from the name '" +
                             output.path + "'; add -target");
  compilation.output = format.kind;
  if (compilation.embedding && !is_contained({"", "-"}, output.path) &&
      !is_contained({".h", ".hpp"}, sys::path::extension(output.path)))
    compilation.outputPath += ".h";
  compilation.pipeline.target = format.target;
  for (auto [argument, numTargets] : targetOptions)
    if (numTargets == output.numTargets)
      if (Error error = applyCompileOption(*argument, compilation))
        return error;

  bool splitsEntryPoints = any_of(outputs, [&](const Output &other) {
    return other.numEntryPoints != output.numEntryPoints;
  });
  if (splitsEntryPoints && output.numEntryPoints > 0)
    compilation.frontend.entryPoints = {
        shared.frontend.entryPoints[output.numEntryPoints - 1]};
  return compilation;
}

Expected<Invocation> CommandLine::interpret() {
  for (const Arg *argument : arguments)
    if (Error error = apply(*argument))
      return error;
  completeEntryPoints();
  if (Error error = checkInputs())
    return error;
  if (targets.size() > std::max<size_t>(outputs.size(), 1))
    return createStringError("each of several targets needs an -o after it");
  if (outputs.empty())
    outputs.emplace_back();
  shared.printsLocations = arguments.hasArg(OPT_debuginfo);

  Invocation invocation = {
      .reflectionPath = arguments.getLastArgValue(OPT_reflection_json).str(),
      .depfilePath = arguments.getLastArgValue(OPT_depfile).str()};
  for (const Output &output : outputs)
    if (Error error = getCompilation(output).moveInto(
            invocation.compilations.emplace_back()))
      return error;
  if (!invocation.reflectionPath.empty())
    if (Error error = addReflection(invocation))
      return error;
  if (arguments.hasArg(OPT_no_codegen))
    for (Compilation &compilation : invocation.compilations)
      compilation.output = OutputKind::None;
  return invocation;
}

/// Reflection describes all the entry points, on the first target.
Error CommandLine::addReflection(Invocation &invocation) {
  Compilation &first = invocation.compilations.front();
  if (first.output == OutputKind::None || !shared.runsPasses)
    return createStringError("-reflection-json needs a -target");
  if (first.frontend.entryPoints.size() == shared.frontend.entryPoints.size()) {
    first.reflects = true;
  } else {
    shared.pipeline = first.pipeline;
    shared.reflects = true;
    invocation.compilations.push_back(shared);
  }
  return Error::success();
}

Expected<Invocation> shader::parseCommandLine(ArrayRef<std::string> arguments) {
  struct Table : GenericOptTable {
    Table()
        : GenericOptTable(OptionStrTable, OptionPrefixesTable, optionInfos) {
      setDashDashParsing(true);
    }
  } table;
  Expected<InputArgList> list = splitArguments(table, arguments);
  if (!list)
    return list.takeError();

  Invocation answer;
  raw_string_ostream os(answer.message);
  if (list->hasArg(OPT_help))
    table.printHelp(os, "shader-translate <file>... [options]",
                    ("Compiles Slang\n\nA <target> is " + listTargets() +
                     ".\nA <stage> is " + listStages() + ".")
                        .c_str());
  else if (list->hasArg(OPT_version))
    os << "ShaderDialect " SHADER_DIALECT_VERSION "\n";
  else
    return CommandLine(*list).interpret();
  return answer;
}
