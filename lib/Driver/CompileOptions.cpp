// Interprets the options of CompileOptions.td, each of which stands alone.

#include "OptionIDs.h"

#include "llvm/ADT/StringExtras.h"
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

static Error setLineDirectives(const Arg &argument, Compilation &compilation) {
  static constexpr StringLiteral modes[] = {"default", "none", "standard",
                                            "glsl"};
  const StringLiteral *mode = find(modes, StringRef(argument.getValue()));
  if (mode == std::end(modes))
    return invalidValue(argument, argument.getValue(),
                        "none, default, standard or glsl");
  compilation.lineDirectives = static_cast<LineDirectiveMode>(mode - modes);
  return Error::success();
}

/// The minor version of SPIR-V that a profile or a capability names.
static std::optional<unsigned> getSPIRVVersion(StringRef name) {
  constexpr unsigned latest = 6;
  unsigned minor = latest;
  name.consume_front("glsl_");
  if (name == "spirv_latest" || (name.consume_front_insensitive("spirv_1_") &&
                                 !name.getAsInteger(10, minor)))
    if (minor <= latest)
      return minor;
  return std::nullopt;
}

/// Whether `name` is a version of HLSL or GLSL, such as `ps_6_0` or `glsl_450`.
static bool isLanguageProfile(StringRef name) {
  auto [family, version] = name.split('_');
  return is_contained({"sm", "vs", "ps", "cs", "lib", "dx", "glsl"},
                      family.lower()) &&
         !version.empty() &&
         (version == "latest" || version.ltrim("0123456789_").empty());
}

/// Whether `name` permits a feature. A module declares the features that it
/// uses, so permissions change nothing.
static bool isPermission(StringRef name) {
  static constexpr StringLiteral prefixes[] = {
      "SPV_",     "spv",    "GL_",      "atomic",          "subgroup_",
      "texture_", "image_", "fragment", "bufferreference", "nonuniform"};
  return isLanguageProfile(name) ||
         is_contained({"spirv", "hlsl", "glsl", "compute", "vertex", "printf"},
                      name) ||
         any_of(prefixes,
                [&](StringRef prefix) { return name.starts_with(prefix); });
}

static Error addCapabilities(const Arg &argument, StringRef names,
                             Compilation &compilation) {
  unsigned &version = compilation.pipeline.spirvMinorVersion;
  for (StringRef name : split(names, '+')) {
    if (std::optional<unsigned> minor = getSPIRVVersion(name))
      version = std::max(version, *minor);
    else if (!isPermission(name))
      return invalidValue(argument, name,
                          "a capability such as spirv_1_5 or spvImageQuery");
  }
  return Error::success();
}

static Error setProfile(const Arg &argument, Compilation &compilation) {
  // As in slangc, no profile asks for less than Vulkan 1.1.
  constexpr unsigned oldest = 3;
  StringRef text = argument.getValue();
  StringRef profile = text.split('+').first;
  if (!getSPIRVVersion(profile) && !isLanguageProfile(profile))
    return invalidValue(argument, profile,
                        "a profile such as spirv_1_5, glsl_460 or sm_6_6");
  compilation.pipeline.spirvMinorVersion = oldest;
  StringRef version = profile.split('_').second;
  compilation.pipeline.layout.blockSpaces =
      version != "5_0" && !version.starts_with("4_");
  return addCapabilities(argument, text, compilation);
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
    if (value != "slang" && value != "hlsl")
      return invalidValue(argument, value, "slang or hlsl");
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
    return parseLevel(argument, {"none", "minimal", "standard", "maximal"})
        .moveInto(pipeline.debugInfo);
  case OPT_tape_budget:
    if (value.getAsInteger(10, pipeline.tapeBudget))
      return invalidValue(argument, value, "a number of bytes");
    break;
  case OPT_profile:
    return setProfile(argument, compilation);
  case OPT_capability:
    return addCapabilities(argument, value, compilation);
  case OPT_line_directive_mode:
    return setLineDirectives(argument, compilation);
  case OPT_use_entrypoint_name:
    pipeline.keepEntryPointName = true;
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
    pipeline.layout.packing = Packing::GL;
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
