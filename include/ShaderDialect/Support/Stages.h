// The shader stages and their traits, which Stages.def lists.

#ifndef SHADERDIALECT_SUPPORT_STAGES_H
#define SHADERDIALECT_SUPPORT_STAGES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace shader {

enum class Stage : uint8_t {
#define STAGE(enumerator, ...) enumerator,
#include "ShaderDialect/Support/Stages.def"
};

struct StageInfo {
  Stage stage;
  /// The name in source, on the command line, in IR and in reflection.
  llvm::StringRef name;
  /// The name in HLSL's `[shader]`, which Slang accepts too.
  llvm::StringRef hlslName = name;
  /// Vulkan's name, if Slang accepts that as a third one.
  llvm::StringRef alias = name;
  /// Further names that `[require]` accepts, separated by spaces.
  llvm::StringRef capabilities;
  /// The family of profiles that implies the stage, such as `cs` in `cs_6_0`.
  llvm::StringRef profile;
  /// The name of SPIR-V's execution model. Empty if the stage is unsupported.
  llvm::StringRef executionModel;

  /// It has inputs and outputs other than system values.
  bool hasLocations = false;
  /// The rasterizer interpolates its outputs.
  bool interpolatesOutputs = false;
  /// Its inputs are arrays over the vertices of a primitive or a patch.
  bool readsPrimitives = false;
  /// It appends vertices to streams.
  bool hasStreams = false;
  /// It comes just before or just after the tessellator, which it configures.
  bool tessellates = false;
  /// Each invocation writes one control point of a patch.
  bool writesPatches = false;
  /// Its workgroup fills arrays of vertices and primitives.
  bool buildsMeshes = false;
  /// It ends with `DispatchMesh`.
  bool launchesMeshes = false;
  /// Its inputs are interpolated, it writes render targets, and it may discard.
  bool shadesPixels = false;
  /// It has `numthreads`, `groupshared` memory and group barriers.
  bool hasWorkgroup = false;
  /// Its invocations can take derivatives between their neighbours.
  bool hasQuads = false;

  /// It belongs to a ray-tracing pipeline, and so has a shader record.
  bool isRayTracing = false;
  /// Its `out` and `inout` parameters are the payload of the shader that ran
  /// it.
  bool takesPayload = false;
  /// Its `in` parameters are the attributes of a hit.
  bool takesHitAttributes = false;
  /// Its payload comes from `CallShader`, and not with a ray.
  bool isCalled = false;

  bool isSupported() const { return !executionModel.empty(); }
};

/// One of the Boolean members of `StageInfo`.
using StageTrait = bool StageInfo::*;

inline constexpr StageInfo stageTable[] = {
#define STAGE(enumerator, ...) {.stage = Stage::enumerator, __VA_ARGS__},
#include "ShaderDialect/Support/Stages.def"
};

constexpr const StageInfo &getStageInfo(Stage stage) {
  return stageTable[static_cast<size_t>(stage)];
}

/// The stage that has `name` among its names, supported or not; else null.
const StageInfo *lookupStage(llvm::StringRef name);

/// The stage that a family of profiles, such as `cs`, implies; else null.
const StageInfo *lookupStageOfProfile(llvm::StringRef family);

/// Lists the supported stages for a message, as in "fragment or compute". With
/// a `trait`, it lists only the stages that have it.
std::string listStages(StageTrait trait = nullptr);
/// Likewise, those that `match`; there must be one.
std::string listStagesWhere(llvm::function_ref<bool(const StageInfo &)> match);
/// Such as "an amplification shader", given a stage's name or a list of them.
std::string describeShader(llvm::StringRef stages);

} // namespace shader

#endif // SHADERDIALECT_SUPPORT_STAGES_H
