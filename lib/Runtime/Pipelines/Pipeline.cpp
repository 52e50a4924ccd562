// Prepares shader stages for the driver.

#include "Pipeline.h"

#include "Limits.h"

using namespace llvm;
using namespace shader::runtime;

Error Pipeline::specialize(Stage &stage) {
  for (const Variable &variable : stage.module->variables) {
    if (!variable.constantId || !resources.isBound(variable.name))
      continue;
    uint32_t offset = stage.constantBytes.size();
    if (Error error = resources.fillUniform(
            variable.name, {.type = variable.type, .offset = offset},
            stage.constantBytes))
      return error;
    stage.constantEntries.push_back(
        {*variable.constantId, offset, variable.type->scalar.bytes});
    if (ScalarType type = variable.type->scalar; type.isInteger())
      stage.module->specialize(
          variable, std::clamp<Number>(type.load(&stage.constantBytes[offset]),
                                       0, UINT32_MAX));
  }
  stage.constants = {static_cast<uint32_t>(stage.constantEntries.size()),
                     stage.constantEntries.data(), stage.constantBytes.size(),
                     stage.constantBytes.data()};
  return Error::success();
}

Error Pipeline::addStage(const Shader &shader, spv::ExecutionModel model,
                         VkShaderStageFlagBits flag) {
  name += (name.empty() ? "" : ",") + shader.entryPoint;
  Stage &stage = stages.emplace_back();
  if (Error error = Module::read(shader.binary, shader.entryPoint, model)
                        .moveInto(stage.module))
    return error;
  Module &module = *stage.module;
  if (StringRef unknown = Features::findUnknownExtension(module);
      !unknown.empty())
    return createStringError("'" + shader.entryPoint + "' needs " + unknown +
                             ", which shader-run does not support");
  if (std::string missing = device.getFeatures().findMissing(module, flag);
      !missing.empty())
    return createStringError("'" + shader.entryPoint + "' needs " + missing +
                             ", which " + device.getName() + " lacks");
  resources.beginShader(shader);
  // Constants come first, because they size arrays and workgroups.
  if (Error error = specialize(stage))
    return error;
  if (flag == VK_SHADER_STAGE_COMPUTE_BIT)
    if (Error error = checkWorkgroup(device, module, shader.entryPoint))
      return error;
  if (Error error = parameters.add(module))
    return error;
  if (Error error = monitor.instrument(module, parameters))
    return error;

  stage.info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = flag,
                .pName = module.entryPoint.c_str(),
                .pSpecializationInfo = &stage.constants};
  return device.create(vkCreateShaderModule, vkDestroyShaderModule,
                       {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                        .codeSize = 4 * module.words.size(),
                        .pCode = module.words.data()},
                       stage.info.module, "a shader module");
}

Error Pipeline::adoptPipeline(VkResult result) {
  if (result == VK_SUCCESS)
    device.onClose([device = device.get(), pipeline = pipeline] {
      vkDestroyPipeline(device, pipeline, nullptr);
    });
  if (Error error = device.verify(VK_SUCCESS, "build '" + name + "'"))
    return error;
  if (result != VK_SUCCESS)
    return createStringError(
        "the driver of " + device.getName() + " refuses '" + name +
        "' (VkResult " + Twine(result) +
        "); the usual causes are large local arrays and gradient tapes");
  return Error::success();
}
