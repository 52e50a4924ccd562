// Interprets the options of CompileOptions.td, each of which stands alone.

#include "OptionIDs.h"

#include "ShaderDialect/Target/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/Arg.h"

using namespace llvm;
using namespace shader;
using llvm::opt::Arg;

static Error addConformance(const Arg &argument, Compilation &compilation) {
  auto [names, idText] = StringRef(argument.getValue()).split('=');
  // The separator is the one colon that is not part of a `::`.
  size_t colon = names.find(':');
  while (names.substr(colon).starts_with("::"))
    colon = names.find(':', colon + 2);
  uint32_t id = 0;
  if (colon == StringRef::npos || colon == 0 || colon + 1 == names.size() ||
      (!idText.empty() && idText.getAsInteger(10, id)))
    return invalidValue(argument, argument.getValue(),
                        "Type:IInterface or Type:IInterface=1");
  compilation.frontend.conformances.push_back(
      {names.take_front(colon).str(), names.substr(colon + 1).str(),
       idText.empty() ? std::nullopt : std::optional(id)});
  return Error::success();
}

static Error addWarnings(const Arg &argument, std::vector<unsigned> &codes) {
  for (StringRef item : split(argument.getValue(), ','))
    if (item.trim().getAsInteger(10, codes.emplace_back()))
      return invalidValue(argument, item, "the number of a warning");
  return Error::success();
}

/// Parses a level from 0 to 3, which slangc also lets one spell by `names`.
static Expected<unsigned> parseLevel(const Arg &argument,
                                     ArrayRef<StringRef> names) {
  StringRef text = argument.getValue();
  unsigned level = find(names, text) - names.begin();
  if (text.empty())
    return 1;
  if (level < names.size() || (!text.getAsInteger(10, level) && level <= 3))
    return level;
  return createStringError("unsupported option '" + argument.getSpelling() +
                           text + "'; the levels are 0 to 3");
}

static Error setLineDirectives(const Arg &argument, PipelineOptions &pipeline) {
  StringRef mode = argument.getValue();
  pipeline.lineDirectives = StringSwitch<std::optional<LineDirectives>>(mode)
                                .Case("none", LineDirectives::None)
                                .Case("standard", LineDirectives::Named)
                                .Case("glsl", LineDirectives::Numbered)
                                .Default(std::nullopt);
  if (!pipeline.lineDirectives && mode != "default")
    return invalidValue(argument, mode, "none, default, standard or glsl");
  return Error::success();
}

static Error setBoundsChecks(const Arg &argument, PipelineOptions &pipeline) {
  auto checks = StringSwitch<std::optional<BoundsChecks>>(argument.getValue())
                    .Case("unchecked", BoundsChecks::None)
                    .Case("guard", BoundsChecks::Guard)
                    .Case("report", BoundsChecks::Report)
                    .Default(std::nullopt);
  if (!checks)
    return invalidValue(argument, argument.getValue(),
                        "unchecked, guard or report");
  pipeline.boundsChecks = *checks;
  return Error::success();
}

static Error addCapabilities(const Arg &argument, StringRef names,
                             PipelineOptions &pipeline) {
  for (StringRef name : split(names, '+')) {
    std::optional<Capability> capability = Capability::lookup(name);
    if (!capability)
      return invalidValue(argument, name,
                          "a capability such as spirv_1_5 or spvImageQuery");
    pipeline.capabilities.add(*capability);
    pipeline.capabilityNames.push_back(name.str());
  }
  // As in slangc, no profile asks for less than Vulkan 1.1.
  constexpr unsigned oldest = 3;
  pipeline.spirvMinorVersion = std::max(
      pipeline.hasProfile ? oldest : PipelineOptions().spirvMinorVersion,
      pipeline.capabilities.spirvMinorVersion.value_or(0));
  return Error::success();
}

static Error setProfile(const Arg &argument, PipelineOptions &pipeline) {
  StringRef text = argument.getValue();
  StringRef name = text.split('+').first;
  std::optional<Capability> profile = Capability::lookupVersion(name);
  if (!profile)
    return invalidValue(argument, name,
                        "a profile such as spirv_1_5, glsl_460 or sm_6_6");
  pipeline.hasProfile = true;
  pipeline.layout.blockSpaces =
      profile->shaderModel == 0 || profile->shaderModel >= 501;
  return addCapabilities(argument, text, pipeline);
}

static Error addShift(const Arg &argument, LayoutOptions &layout) {
  RegisterShift shift{argument.getSpelling().rsplit("-shift").first.back()};
  StringRef amount = argument.getValue(0);
  StringRef space = argument.getValue(1);
  if (amount.getAsInteger(10, shift.amount))
    return invalidValue(argument, amount, "a number of bindings");
  if (space != "all" && space.getAsInteger(10, shift.space.emplace()))
    return invalidValue(argument, space, "the number of a space, or all");
  layout.shifts.push_back(shift);
  return Error::success();
}

static Error bindGlobals(const Arg &argument, LayoutOptions &layout) {
  DescriptorBinding &place = layout.globalsBinding.emplace();
  for (auto [text, number] :
       zip_equal(argument.getValues(), std::array{&place.index, &place.set}))
    if (!to_integer(text, *number, 10) || *number > INT32_MAX)
      return invalidValue(argument, text, "a binding and then a set");
  return Error::success();
}

Error shader::applyCompileOption(const Arg &argument,
                                 Compilation &compilation) {
  PipelineOptions &pipeline = compilation.pipeline;
  StringRef value = argument.getNumValues() ? argument.getValue() : "";
  switch (argument.getOption().getID()) {
  case OPT_include_path:
    compilation.frontend.includePaths.push_back(value.str());
    break;
  case OPT_define:
    compilation.frontend.defines.push_back(
        {value.split('=').first.str(), value.split('=').second.str()});
    break;
  case OPT_lang:
    if (!is_contained({"slang", "hlsl", "glsl"}, value))
      return invalidValue(argument, value, "slang, hlsl or glsl");
    compilation.frontend.importsGLSL |= value == "glsl";
    break;
  case OPT_allow_glsl:
    compilation.frontend.importsGLSL = true;
    break;
  case OPT_std:
    compilation.frontend.languageVersion = frontend::getLanguageVersion(value);
    if (!compilation.frontend.languageVersion)
      return invalidValue(argument, value, "2018, 2025 or 2026");
    break;
  case OPT_unscoped_enum:
    compilation.frontend.hasUnscopedEnums = true;
    break;
  case OPT_disable_short_circuit:
    compilation.frontend.shortCircuits = false;
    break;
  case OPT_conformance:
    return addConformance(argument, compilation);
  case OPT_warnings_disable:
    return addWarnings(argument, compilation.disabledWarnings);
  case OPT_warnings_as_errors:
    if (value != "all")
      return addWarnings(argument, compilation.warningsAsErrors);
    compilation.allWarningsAreErrors = true;
    break;
  case OPT_report_checkpoints:
    pipeline.reportCheckpoints = true;
    break;
  case OPT_optimize:
    return parseLevel(argument, {"none", "default", "high", "maximal"})
        .moveInto(pipeline.optimize);
  case OPT_debug:
    // A format is only of use to the compilers that slangc runs.
    if (is_contained({"default-format", "c7", "pdb", "stabs", "coff", "dwarf"},
                     value))
      break;
    return parseLevel(argument, {"none", "minimal", "standard", "maximal"})
        .moveInto(pipeline.debugInfo);
  case OPT_tape_budget:
    if (value.getAsInteger(10, pipeline.tapeBudget))
      return invalidValue(argument, value, "a number of bytes");
    break;
  case OPT_fp_mode:
    if (!is_contained({"default", "fast", "precise"}, value))
      return invalidValue(argument, value, "precise, fast or default");
    pipeline.precise = value == "precise";
    break;
  case OPT_profile:
    return setProfile(argument, pipeline);
  case OPT_capability:
    return addCapabilities(argument, value, pipeline);
  case OPT_bounds:
    return setBoundsChecks(argument, pipeline);
  case OPT_processor:
    pipeline.processor = value;
    break;
  case OPT_launch_block:
    pipeline.takesLaunchBlock = true;
    break;
  case OPT_fix_size:
    if (int64_t size = 0;
        value != "default" && !to_integer(value.split('=').second, size, 10))
      return invalidValue(argument, value,
                          "a name, = and a number, or default");
    pipeline.fixedSizes.push_back(value.str());
    break;
  case OPT_line_directive_mode:
    return setLineDirectives(argument, pipeline);
  case OPT_use_entrypoint_name:
    pipeline.keepEntryPointName = true;
    break;
  case OPT_invert_y:
    pipeline.invertsY = true;
    break;
  case OPT_dx_position_w:
    pipeline.invertsW = true;
    break;
  case OPT_row_major:
  case OPT_column_major:
    pipeline.layout.rowMajor = argument.getOption().matches(OPT_row_major);
    break;
  case OPT_scalar_layout:
    pipeline.layout.packing = Packing::Scalar;
    break;
  case OPT_dx_layout:
    pipeline.layout.packing = Packing::DX;
    break;
  case OPT_c_layout:
    pipeline.layout.packing = Packing::C;
    break;
  case OPT_gl_layout:
    pipeline.layout.std430Bytes = true;
    break;
  case OPT_bindless_space:
    if (value.getAsInteger(10, pipeline.layout.bindlessSpace) ||
        pipeline.layout.bindlessSpace > INT32_MAX)
      return invalidValue(argument, value, "the number of a descriptor set");
    break;
  case OPT_bind_globals:
    return bindGlobals(argument, pipeline.layout);
  case OPT_unknown_formats:
    pipeline.layout.infersImageFormats = false;
    break;
  case OPT_resource_heap_stride:
  case OPT_sampler_heap_stride:
    if (value.getAsInteger(10,
                           argument.getOption().matches(OPT_sampler_heap_stride)
                               ? pipeline.samplerHeapStride
                               : pipeline.resourceHeapStride))
      return invalidValue(argument, value, "a number of bytes");
    break;
  case OPT_unified_heap_stride:
    pipeline.unifiedHeapStride = true;
    break;
  case OPT_b_shift:
  case OPT_s_shift:
  case OPT_t_shift:
  case OPT_u_shift:
    return addShift(argument, pipeline.layout);
  case OPT_dump_ir:
    compilation.dumpsIR = true;
    break;
  case OPT_validate_ir:
    compilation.validatesIR = true;
    break;
  case OPT_time_passes:
    compilation.timesPasses = true;
    break;
  default:
    break;
  }
  return Error::success();
}
