// Prepares shader stages for the driver, and launches them.

#include "Pipeline.h"

#include "../SPIRV/Describe.h"
#include "Limits.h"

using namespace llvm;
using namespace shader::runtime;

Error VulkanPipeline::specialize(Stage &stage, HostChoices &choices) {
  for (const Variable &variable : stage.module->variables) {
    if (!variable.constantId || !choices.has(variable.name))
      continue;
    Parameter constant = describeData(*variable.type);
    constant.name = variable.name;
    uint32_t offset = stage.constantBytes.size();
    stage.constantBytes.resize(offset + constant.size);
    if (Error error =
            choices.fillConstant(constant, &stage.constantBytes[offset]))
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

Error VulkanPipeline::addStage(const StageCode &code, spv::ExecutionModel model,
                               VkShaderStageFlagBits flag) {
  parameters.name += (stages.empty() ? "" : ",") + code.entryPoint.str();
  Stage &stage = stages.emplace_back();
  if (Error error = Module::read(code.binary, code.entryPoint, model)
                        .moveInto(stage.module))
    return error;
  Module &module = *stage.module;
  if (StringRef unknown = Features::findUnknownExtension(module);
      !unknown.empty())
    return createStringError("'" + code.entryPoint + "' needs " + unknown +
                             ", which the runtime does not support");
  if (std::string missing = context.getFeatures().findMissing(module, flag);
      !missing.empty())
    return createStringError("'" + code.entryPoint + "' needs " + missing +
                             ", which " + context.getName() + " lacks");
  // Constants come first, because they size arrays and workgroups.
  if (Error error = specialize(stage, code.choices))
    return error;
  if (flag == VK_SHADER_STAGE_COMPUTE_BIT)
    if (Error error = checkWorkgroup(context, module, code.entryPoint))
      return error;
  if (Error error = descriptors.add(module, code.choices))
    return error;
  if (Error error = monitor.instrument(module, descriptors))
    return error;

  stage.info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = flag,
                .pName = module.entryPoint.c_str(),
                .pSpecializationInfo = &stage.constants};
  return objects.create(vkCreateShaderModule, vkDestroyShaderModule,
                        {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                         .codeSize = 4 * module.words.size(),
                         .pCode = module.words.data()},
                        stage.info.module, "a shader module");
}

Error VulkanPipeline::adoptPipeline(VkResult result) {
  if (result == VK_SUCCESS)
    objects.onClose([device = context.get(), pipeline = pipeline] {
      vkDestroyPipeline(device, pipeline, nullptr);
    });
  if (Error error = context.verify(VK_SUCCESS, "build '" + getName() + "'"))
    return error;
  if (result != VK_SUCCESS)
    return createStringError(
        "the driver of " + context.getName() + " refuses '" + getName() +
        "' (VkResult " + Twine(result) +
        "); the usual causes are large local arrays and gradient tapes");
  return Error::success();
}

Error VulkanPipeline::launch(void *block, LaunchSize size,
                             const LaunchOptions &options) {
  std::scoped_lock lock(context.mutex);
  if (Error error = descriptors.update(static_cast<const char *>(block)))
    return error;
  Expected<double> time = run(size);
  if (!time)
    return time.takeError();
  if (options.milliseconds)
    *options.milliseconds = *time;
  return monitor.collect(getName(), options.printed);
}
