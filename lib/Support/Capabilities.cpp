// Reads a capability from its name. Slang has hundreds and adds more with each
// extension, so they are known by their families.

#include "ShaderDialect/Support/Capabilities.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace shader;

static constexpr uint32_t getBit(Target target) {
  return 1U << to_underlying(target);
}

static constexpr uint32_t vulkan = getBit(Target::SPIRV) | getBit(Target::GLSL);
/// Stands for all the targets that this compiler lacks.
static constexpr uint32_t elsewhere = 1U << 31;

static uint32_t getTargetBits(StringRef word) {
  uint32_t bits = 0;
  for (const TargetInfo &target : getTargets())
    if (word != "default" && target.findCase(word))
      bits |= getBit(target.id);
  if (bits)
    return bits;
  return StringSwitch<uint32_t>(word)
      .Case("nvapi", getBit(Target::HLSL))
      .Cases({"c", "llvm", "metal", "slangvm"}, elsewhere)
      .Default(0);
}

static uint32_t getStageBits(StringRef word) {
  uint32_t bits = 0;
  for (const StageInfo &info : stageTable)
    if (&info == lookupStage(word) ||
        (!word.empty() && is_contained(split(info.capabilities, ' '), word)))
      bits |= 1U << to_underlying(info.stage);
  return bits;
}

/// The union over the words of a list such as `glsl_spirv`, or 0 if `name` is
/// no such list.
static uint32_t parseList(StringRef name, uint32_t (*getBits)(StringRef)) {
  uint32_t all = 0;
  for (StringRef word : split(name, '_')) {
    if (!getBits(word))
      return 0;
    all |= getBits(word);
  }
  return all;
}

/// Reads `6_6` as 606, and `latest` as `latest`; anything else is 0.
static unsigned parseVersion(StringRef text, unsigned latest) {
  text.consume_back("_version");
  auto [majorText, minorText] = text.split('_');
  uint8_t major = 0, minor = 0;
  if (text == "latest")
    return latest;
  if (majorText.getAsInteger(10, major) || minorText.getAsInteger(10, minor))
    return 0;
  return 100 * major + minor;
}

std::optional<Capability> Capability::lookupVersion(StringRef name) {
  constexpr unsigned latestModel = 610, latestSPIRV = 106;
  if (name.consume_front("cuda_sm_")) {
    unsigned version = parseVersion(name, 0);
    if (!version)
      return std::nullopt;
    return Capability{.cudaVersion = version, .hasSubgroupArithmetic = true};
  }
  bool throughGLSL = name.consume_front_insensitive("glsl_");
  auto [family, text] = name.split('_');
  if (family.equals_insensitive("spirv")) {
    unsigned version = parseVersion(text, latestSPIRV);
    if (version < 100 || version > latestSPIRV)
      return std::nullopt;
    return Capability{.targets = throughGLSL ? vulkan : getBit(Target::SPIRV),
                      .spirvMinorVersion = version - 100,
                      .hasSubgroupArithmetic = version >= 103};
  }
  // Each of these stands for its equivalents on the other targets too.
  if (throughGLSL)
    return !name.empty() && (name == "latest" || all_of(name, isDigit))
               ? std::optional(Capability())
               : std::nullopt;
  unsigned model = parseVersion(text, latestModel);
  if (!model || !(is_contained({"sm", "dx", "lib"}, family.lower()) ||
                  lookupStageOfProfile(family.lower())))
    return std::nullopt;
  return Capability{.shaderModel = model,
                    .hasSubgroupArithmetic = model >= 600};
}

unsigned Capability::getVersion(StringRef name, const TargetInfo &target) {
  name.consume_front("_");
  Capability named = lookupVersion(name).value_or(Capability());
  if (named.shaderModel)
    return target.id == Target::HLSL ? named.shaderModel : 0;
  if (named.spirvMinorVersion)
    return target.id == Target::SPIRV ? 100 + *named.spirvMinorVersion : 0;
  if (named.cudaVersion)
    return target.id == Target::PTX ? named.cudaVersion : 0;
  // The other families are a target's name and a number, as in `glsl_460`.
  auto [family, text] = name.split('_');
  unsigned version = 0;
  return family.equals_insensitive(target.name) && to_integer(text, version, 10)
             ? version
             : 0;
}

/// The targets of an extension or a feature, or 0 if `name` is neither.
static uint32_t getFeatureTargets(StringRef name) {
  static constexpr StringLiteral everywhere[] = {
      "GLSL_",       "abort",        "all",           "any_",
      "append",      "atomic",       "breakpoint",    "bufferreference",
      "byteaddress", "consume",      "cooperative_",  "descriptor_",
      "fragment",    "getattribute", "helper_lane",   "image_",
      "implicit_",   "mem_model",    "memorybarrier", "meshshading",
      "motionblur",  "nonuniform",   "pack_vector",   "printf",
      "quad_",       "rayquery",     "raytracing",    "ser",
      "shader",      "structured",   "subgroup_",     "subpass",
      "tensor_",     "textual",      "texture",       "vk_mem_model"};
  auto isFamily = [&](StringRef prefix) { return name.starts_with(prefix); };
  if (any_of(everywhere, isFamily))
    return ~0U;
  return StringSwitch<uint32_t>(name)
      .StartsWith("spv", getBit(Target::SPIRV))
      .StartsWith("SPV_", getBit(Target::SPIRV))
      .StartsWith("GL_", vulkan)
      .Cases({"hlsl_2018", "dxil_lib"}, getBit(Target::HLSL))
      .StartsWith("metallib_", elsewhere)
      .StartsWith("METAL_", elsewhere)
      .StartsWith("optix_", elsewhere)
      .Default(0);
}

std::optional<Capability> Capability::lookup(StringRef name) {
  // With an underscore, a name leaves out its equivalents on other targets.
  name.consume_front("_");
  if (uint32_t targets = parseList(name, getTargetBits))
    return Capability{.targets = targets};
  if (uint32_t stages = parseList(name, getStageBits))
    return Capability{.stages = stages};
  if (std::optional<Capability> version = lookupVersion(name))
    return version;
  uint32_t targets = getFeatureTargets(name);
  if (!targets)
    return std::nullopt;
  bool isCooperative = name.contains_insensitive("cooperative");
  return Capability{
      .targets = targets,
      .hasSubgroupArithmetic = name.ends_with_insensitive("arithmetic"),
      .hasDemotion =
          name.contains_insensitive("demote") || name == "helper_lane",
      .hasNVHitObjects =
          (name.contains_insensitive("reorder") || name.starts_with("ser_")) &&
          (name.contains("NV") || name.contains("_nv")),
      .hasCooperativeMatrices =
          isCooperative && name.contains_insensitive("matrix"),
      .hasCooperativeVectors =
          isCooperative && name.contains_insensitive("vector")};
}

void Capability::add(const Capability &other) {
  targets &= other.targets;
  stages &= other.stages;
  shaderModel = std::max(shaderModel, other.shaderModel);
  spirvMinorVersion = std::max(spirvMinorVersion, other.spirvMinorVersion);
  cudaVersion = std::max(cudaVersion, other.cudaVersion);
  hasSubgroupArithmetic |= other.hasSubgroupArithmetic;
  hasDemotion |= other.hasDemotion;
  hasNVHitObjects |= other.hasNVHitObjects;
  hasCooperativeMatrices |= other.hasCooperativeMatrices;
  hasCooperativeVectors |= other.hasCooperativeVectors;
}

bool Capability::allows(const TargetInfo &target) const {
  return (targets & getBit(target.id)) != 0;
}

bool Capability::allowsStage(Stage stage) const {
  return (stages & (1U << to_underlying(stage))) != 0;
}

std::string shader::describeShaderModel(unsigned model) {
  return "Shader Model " + utostr(model / 100) + "." + utostr(model % 100);
}
