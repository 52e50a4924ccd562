// What the stages of a draw ask of the device and of the input assembler.

#include "DrawStages.h"

#include "../Device/Devices.h"
#include "ShaderDialect/Runtime/Array.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace shader::runtime;
using spv::ExecutionMode;

const DrawStage *shader::runtime::findDrawStage(StringRef name) {
  using Model = spv::ExecutionModel;
  static constexpr DrawStage table[] = {
      {"vertex", Model::Vertex, VK_SHADER_STAGE_VERTEX_BIT},
      {"hull", Model::TessellationControl,
       VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT},
      {"domain", Model::TessellationEvaluation,
       VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT},
      {"geometry", Model::Geometry, VK_SHADER_STAGE_GEOMETRY_BIT},
      {"amplification", Model::TaskEXT, VK_SHADER_STAGE_TASK_BIT_EXT},
      {"mesh", Model::MeshEXT, VK_SHADER_STAGE_MESH_BIT_EXT},
      {"fragment", Model::Fragment, VK_SHADER_STAGE_FRAGMENT_BIT}};
  const auto *found = find_if(
      table, [&](const DrawStage &stage) { return stage.name == name; });
  return found == std::end(table) ? nullptr : found;
}

/// The first operand of an execution mode, or 0.
static uint32_t getModeOperand(const Module &module, ExecutionMode mode) {
  auto found = module.modes.find(mode);
  return found == module.modes.end() ? 0 : found->second;
}

/// The length of a hull shader's inputs, or else that of its outputs.
static uint32_t inferPatchSize(const Module &hull) {
  // This is the length of every input in GLSL, whatever the patch.
  constexpr uint32_t unknown = 32;
  for (const Variable &input : hull.variables)
    if (input.storage == spv::StorageClass::Input && input.type->isArray() &&
        input.type->count != unknown)
      return input.type->count;
  return getModeOperand(hull, ExecutionMode::OutputVertices);
}

Error Assembly::suit(const Module &module, VkShaderStageFlagBits stage,
                     const Context &context, HostChoices &choices) {
  if (stage == VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT) {
    topology = VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
    patchSize = inferPatchSize(module);
    Parameter given = Parameter::getScalar({ScalarType::Unsigned, 4});
    given.name = "patchSize";
    if (choices.has(given.name))
      if (Error error =
              choices.fillConstant(given, reinterpret_cast<char *>(&patchSize)))
        return error;
    if (patchSize == 0)
      return createStringError("a patch has no control points");
    return checkLimit("a patch has", patchSize, "control points",
                      context.getLimits().maxTessellationPatchSize);
  }
  static constexpr std::pair<ExecutionMode, VkPrimitiveTopology> inputs[] = {
      {ExecutionMode::InputPoints, VK_PRIMITIVE_TOPOLOGY_POINT_LIST},
      {ExecutionMode::InputLines, VK_PRIMITIVE_TOPOLOGY_LINE_LIST},
      {ExecutionMode::InputLinesAdjacency,
       VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY},
      {ExecutionMode::InputTrianglesAdjacency,
       VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY}};
  for (auto [mode, primitives] : inputs)
    if (patchSize == 0 && module.modes.contains(mode))
      topology = primitives;
  return Error::success();
}

Error shader::runtime::checkDrawStage(const Context &context,
                                      const Module &module,
                                      VkShaderStageFlagBits stage,
                                      StringRef name) {
  const VkPhysicalDeviceLimits &limits = context.getLimits();
  const auto &mesh = context.getFeatures().getMeshLimits();
  auto [x, y, z] = module.getWorkgroupSize();
  uint64_t threads = countElements({x, y, z});
  uint32_t vertices = getModeOperand(module, ExecutionMode::OutputVertices);
  struct Demand {
    VkShaderStageFlagBits stage;
    uint64_t count;
    StringRef what;
    uint32_t limit;
  };
  Demand demands[] = {
      {VK_SHADER_STAGE_GEOMETRY_BIT, vertices, "vertices",
       limits.maxGeometryOutputVertices},
      {VK_SHADER_STAGE_GEOMETRY_BIT,
       getModeOperand(module, ExecutionMode::Invocations), "instances",
       limits.maxGeometryShaderInvocations},
      {VK_SHADER_STAGE_TASK_BIT_EXT, threads, "threads",
       mesh.maxTaskWorkGroupInvocations},
      {VK_SHADER_STAGE_MESH_BIT_EXT, threads, "threads",
       mesh.maxMeshWorkGroupInvocations},
      {VK_SHADER_STAGE_MESH_BIT_EXT, vertices, "vertices",
       mesh.maxMeshOutputVertices},
      {VK_SHADER_STAGE_MESH_BIT_EXT,
       getModeOperand(module, ExecutionMode::OutputPrimitivesEXT), "primitives",
       mesh.maxMeshOutputPrimitives}};
  for (const Demand &demand : demands)
    if (demand.stage == stage)
      if (Error error = checkLimit("'" + name + "' has", demand.count,
                                   demand.what, demand.limit))
        return error;
  return Error::success();
}

Error shader::runtime::checkMeshLaunch(const Context &context,
                                       VkShaderStageFlagBits stage,
                                       LaunchSize size) {
  const auto &limits = context.getFeatures().getMeshLimits();
  bool isTask = stage == VK_SHADER_STAGE_TASK_BIT_EXT;
  for (auto [axis, count] : enumerate(size))
    if (Error error = checkLimit("the draw has", count,
                                 "workgroups along " + Twine("xyz"[axis]),
                                 isTask ? limits.maxTaskWorkGroupCount[axis]
                                        : limits.maxMeshWorkGroupCount[axis]))
      return error;
  return checkLimit("the draw has", countElements({size[0], size[1], size[2]}),
                    "workgroups",
                    isTask ? limits.maxTaskWorkGroupTotalCount
                           : limits.maxMeshWorkGroupTotalCount);
}
