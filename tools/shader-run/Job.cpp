// Parses shader-run's command line.

#include "Job.h"

#include "ShaderDialect/Driver/Arguments.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/Arg.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::opt;
using namespace shader;
using namespace shader::runtime;

namespace {
enum OptionID : unsigned {
  OPT_INVALID,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};
} // namespace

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

static constexpr const char *overview =
    R"(Runs a Slang shader on the CPU, on CUDA or on Vulkan

A shader's parameters are bound by name. A <value> is one of:
  1,2.5,3                  Numbers; 2x2:1,2,3,4 gives them a width and a height
  zeros:<size>             <size> counts elements: 64, or 640x480
  random:<size>[:<lo>:<hi>]
  <file>.npy, <file>.npz[:<array>], <file>.png, <file>.jpg, <file>.obj
  <type>:<value>           Such scalars, in a byte-address buffer
  pointer:<type>:<value>   The address of such scalars
  scene:<value>            The address of a scene of such triangles)";

static std::vector<std::string> splitList(StringRef text) {
  auto items = split(text, ',');
  std::vector<std::string> list;
  for (StringRef item : items)
    list.push_back(item.str());
  return list;
}

static Error addStep(const Arg &argument, StepBuilder &steps) {
  struct Form {
    OptionID option;
    /// The lists of stages that it may have, which differ in length. A trace
    /// may have any.
    SmallVector<StringRef, 4> pipelines;
    size_t numExtents;
    unsigned defaultCount;
    StringRef example;
  };
  const Form forms[] = {
      {OPT_dispatch, {"compute"}, 3, 1, "main:64,64"},
      {OPT_draw,
       {"vertex,fragment", "vertex,geometry,fragment",
        "vertex,hull,domain,fragment", "vertex,hull,domain,geometry,fragment"},
       2,
       3,
       "vertexMain,fragmentMain:36"},
      {OPT_draw_mesh,
       {"mesh,fragment", "amplification,mesh,fragment"},
       3,
       1,
       "meshMain,fragmentMain:8"},
      {OPT_trace, {}, 3, 1, "generate,miss,closest+any:640,480"}};
  const Form &form = *find_if(forms, [&](const Form &each) {
    return argument.getOption().matches(each.option);
  });
  auto [names, sizeText] = StringRef(argument.getValue()).split(':');
  bool isTrace = form.pipelines.empty();
  Step step = {splitList(isTrace ? join(split(names, '+'), ",+") : names.str()),
               {form.defaultCount, 1, 1},
               /*stages=*/{}};
  for (StringRef stages : form.pipelines)
    if (stages.count(',') + 1 == step.entryPoints.size())
      step.stages = splitList(stages);
  std::vector<std::string> extents = splitList(sizeText);
  bool isValid =
      (isTrace ? !names.empty() && !is_contained(step.entryPoints, "")
               : !step.stages.empty()) &&
      extents.size() <= form.numExtents;
  for (auto [text, extent] : zip(extents, step.size))
    isValid &= to_integer(text, extent, 10);
  if (!isValid)
    return invalidValue(argument, argument.getValue(),
                        ("something like " + form.example).str());
  steps.addStep(std::move(step));
  return Error::success();
}

static Error addAssignment(const Arg &argument, std::vector<Binding> &list) {
  auto [name, value] = StringRef(argument.getValue()).split('=');
  if (name.empty() || value.empty())
    return invalidValue(argument, argument.getValue(), "a name, = and a value");
  list.push_back({name.str(), value.str()});
  return Error::success();
}

static Error addInput(StringRef text, Job &job, StepBuilder &steps) {
  auto [name, value] = text.split('=');
  if (text.contains('=') && !name.contains('/'))
    steps.addBinding({name.str(), value.str(), job.seed});
  else if (job.input.empty())
    job.input = text;
  else
    return createStringError("'" + text +
                             "' is a second input file; a binding needs an =");
  return Error::success();
}

static Error setTargets(const Arg &argument, Job &job) {
  job.runsOnAllTargets = argument.containsValue("all");
  job.targets = splitList(argument.getValue());
  replace(job.targets, std::string("cuda"), std::string("ptx"));
  if (!job.runsOnAllTargets &&
      (job.targets.empty() || any_of(job.targets, [&](StringRef target) {
         return !is_contained(allTargets, target);
       })))
    return invalidValue(argument, argument.getValue(),
                        "spirv, glsl, hlsl, cpu, ptx or all");
  return Error::success();
}

static Error setDevice(const Arg &argument, Job &job) {
  StringRef text = argument.getValue();
  auto [kind, detail] = text.split(':');
  DeviceOptions &device = job.device.emplace();
  if (kind == "cuda") {
    device.kind = DeviceKind::CUDA;
    if (text != kind && !to_integer(detail, device.index, 10))
      return invalidValue(argument, text, "something like cuda:1");
  } else if (text != "cpu") {
    device.kind = DeviceKind::Vulkan;
    device.name = kind == "vulkan" ? detail : text;
  }
  return Error::success();
}

static Error setBounds(const Arg &argument, Job &job) {
  constexpr StringLiteral modes[] = {"unchecked", "guard", "report"};
  const auto *found = find(modes, argument.getValue());
  if (found == std::end(modes))
    return invalidValue(argument, argument.getValue(),
                        "unchecked, guard or report");
  job.bounds = static_cast<Bounds>(found - modes);
  return Error::success();
}

template <typename Integer>
static Error parseCount(const Arg &argument, Integer &count) {
  if (!to_integer(argument.getValue(), count, 10))
    return invalidValue(argument, argument.getValue(), "a whole number");
  return Error::success();
}

static Error apply(const Arg &argument, Job &job, StepBuilder &steps) {
  switch (argument.getOption().getID()) {
  case OPT_INPUT:
    return addInput(argument.getValue(), job, steps);
  case OPT_dispatch:
  case OPT_draw:
  case OPT_draw_mesh:
  case OPT_trace:
    return addStep(argument, steps);
  case OPT_repeat: {
    unsigned count = 0;
    if (Error error = parseCount(argument, count))
      return error;
    return steps.beginLoop(count);
  }
  case OPT_end:
    return steps.endLoop();
  case OPT_gradient:
    return addAssignment(argument, job.gradients);
  case OPT_print:
    append_range(job.printed, splitList(argument.getValue()));
    break;
  case OPT_save:
    return addAssignment(argument, job.saved);
  case OPT_expect:
    return addAssignment(argument, job.expected);
  case OPT_digits:
    return parseCount(argument, job.digits);
  case OPT_tolerance:
    if (!to_float(argument.getValue(), job.tolerance.emplace()) ||
        !(job.tolerance >= 0.0))
      return invalidValue(argument, argument.getValue(), "a number from 0 up");
    break;
  case OPT_target:
    return setTargets(argument, job);
  case OPT_device:
    return setDevice(argument, job);
  case OPT_bounds:
    return setBounds(argument, job);
  case OPT_check_bounds:
    job.bounds = Bounds::Report;
    break;
  default:
    break;
  }
  return Error::success();
}

static Expected<Job> interpret(const InputArgList &list) {
  Job job = {.externalCompiler = list.getLastArgValue(OPT_compiler).str(),
             .validates = list.hasArg(OPT_validate),
             .gradientFunction = list.getLastArgValue(OPT_check_gradient).str(),
             .progress = list.getLastArgValue(OPT_progress).str(),
             .times = list.hasArg(OPT_time)};
  if (const Arg *seed = list.getLastArg(OPT_seed))
    if (Error error = parseCount(*seed, job.seed))
      return error;
  StepBuilder steps;
  for (const Arg *argument : list)
    if (Error error = apply(*argument, job, steps))
      return error;
  if (job.input.empty())
    return createStringError("no input file; --help shows the usage");
  if (const Arg *argument = list.getLastArg(
          OPT_dispatch, OPT_draw, OPT_draw_mesh, OPT_trace, OPT_repeat,
          OPT_print, OPT_save, OPT_expect, OPT_progress, OPT_time);
      argument && list.hasArg(OPT_check_gradient))
    return createStringError("-check-gradient takes no " +
                             argument->getSpelling());
  if (list.hasArg(OPT_gradient) && !list.hasArg(OPT_check_gradient))
    return createStringError("-gradient needs -check-gradient");
  if (Error error = steps.finish(job.steps, job.bindings))
    return error;

  ArgStringList rendered;
  list.AddAllArgsExcept(rendered, {OPT_Compile}, {OPT_bounds});
  job.compileArguments.assign(rendered.begin(), rendered.end());
  return job;
}

Expected<Job> runtime::parseJob(ArrayRef<const char *> arguments) {
  BumpPtrAllocator allocator;
  cl::ExpansionContext expansion(allocator, cl::tokenizeConfigFile);
  std::vector<std::string> expanded;
  for (const char *argument : arguments) {
    SmallVector<const char *> items;
    if (*argument != '@')
      items.push_back(argument);
    else if (Error error = expansion.readConfigFile(argument + 1, items))
      return error;
    expanded.insert(expanded.end(), items.begin(), items.end());
  }

  struct Table : GenericOptTable {
    Table()
        : GenericOptTable(OptionStrTable, OptionPrefixesTable, optionInfos) {}
  } table;
  Expected<InputArgList> list = splitArguments(table, expanded);
  if (!list)
    return list.takeError();
  if (!list->hasArg(OPT_help))
    return interpret(*list);
  Job job;
  raw_string_ostream os(job.message);
  table.printHelp(os,
                  "shader-run <file> [<name>=<value>]... [@<file>] [options]",
                  overview);
  return job;
}
