// Chooses and opens a Vulkan device, and submits work to it.

#include "Context.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <mutex>

using namespace llvm;
using namespace shader::runtime;

static std::string describe(VkResult result) {
  switch (result) {
  case VK_ERROR_OUT_OF_HOST_MEMORY:
    return "the host is out of memory";
  case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    return "the device is out of memory";
  case VK_ERROR_DEVICE_LOST:
    return "the device was lost, as after an endless loop or a wild access";
  case VK_ERROR_INCOMPATIBLE_DRIVER:
    return "there is no Vulkan driver; install your GPU's, or "
           "mesa-vulkan-drivers to run on the CPU";
  default:
    return "the driver answered with VkResult " + std::to_string(result);
  }
}

Error shader::runtime::check(VkResult result, const Twine &action) {
  if (result == VK_SUCCESS)
    return Error::success();
  bool isExhausted = result == VK_ERROR_OUT_OF_HOST_MEMORY ||
                     result == VK_ERROR_OUT_OF_DEVICE_MEMORY;
  return makeError(isExhausted ? std::errc::not_enough_memory
                   : result == VK_ERROR_INCOMPATIBLE_DRIVER
                       ? std::errc::no_such_device
                       : std::errc::io_error,
                   "cannot " + action + ": " + describe(result));
}

Error Context::verify(VkResult result, const Twine &action) const {
  if (violation.empty())
    return check(result, action);
  return createStringError("cannot " + action +
                           ": the validation layer reports: " + violation);
}

Expected<std::unique_ptr<Context>> Context::open(const DeviceOptions &options) {
  if (Error error = loadVulkan())
    return error;
  std::unique_ptr<Context> result(new Context(options));
  if (Error error = result->createInstance())
    return error;
  if (Error error = result->choosePhysicalDevice())
    return error;
  result->identifyDriver();
  if (Error error = result->createDevice())
    return error;
  if (Error error = result->createCommandBuffer())
    return error;
  return result;
}

void Objects::clear() {
  for (const std::function<void()> &cleanUp : reverse(cleanUps))
    cleanUp();
  cleanUps.clear();
}

Error Context::createInstance() {
  VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                   .apiVersion = VK_API_VERSION_1_3};
  // The loader itself provides this extension.
  const char *extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
  VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                               .pApplicationInfo = &application,
                               .enabledExtensionCount = 1,
                               .ppEnabledExtensionNames = &extension};
  if (Error error =
          check(vkCreateInstance(&info, nullptr, &instance), "start Vulkan"))
    return error;
  objects.onClose([this] { vkDestroyInstance(instance, nullptr); });
  return listenToLayers();
}

static VkBool32 onViolation(VkDebugUtilsMessageSeverityFlagBitsEXT,
                            VkDebugUtilsMessageTypeFlagsEXT,
                            const VkDebugUtilsMessengerCallbackDataEXT *data,
                            void *first) {
  // One is enough, and a driver may call from a thread of its own.
  static std::mutex mutex;
  std::scoped_lock lock(mutex);
  if (auto &violation = *static_cast<std::string *>(first); violation.empty())
    violation = data->pMessage;
  // This keeps the call from the driver, which it could crash.
  return VK_TRUE;
}

/// The environment may turn on a validation layer, whose errors then count.
Error Context::listenToLayers() {
  auto make = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
      vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"));
  auto destroy = reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
      vkGetInstanceProcAddr(instance, "vkDestroyDebugUtilsMessengerEXT"));
  VkDebugUtilsMessengerCreateInfoEXT info = {
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
      .pfnUserCallback = onViolation,
      .pUserData = &violation};
  VkDebugUtilsMessengerEXT messenger = nullptr;
  if (Error error = check(make(instance, &info, nullptr, &messenger),
                          "listen to Vulkan's layers"))
    return error;
  objects.onClose([=, this] { destroy(instance, messenger, nullptr); });
  return Error::success();
}

static int getPreference(VkPhysicalDeviceType type) {
  if (type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU)
    return 2;
  return type == VK_PHYSICAL_DEVICE_TYPE_CPU ? 0 : 1;
}

Error Context::choosePhysicalDevice() {
  StringRef wanted = options.name;
  uint32_t count = 0;
  vkEnumeratePhysicalDevices(instance, &count, nullptr);
  std::vector<VkPhysicalDevice> candidates(count);
  vkEnumeratePhysicalDevices(instance, &count, candidates.data());

  std::vector<std::string> names;
  for (VkPhysicalDevice candidate : candidates) {
    VkPhysicalDeviceProperties offered;
    vkGetPhysicalDeviceProperties(candidate, &offered);
    names.emplace_back(offered.deviceName);
    if (offered.apiVersion < VK_API_VERSION_1_3 ||
        !StringRef(offered.deviceName).contains_insensitive(wanted))
      continue;
    if (!physical || getPreference(offered.deviceType) >
                         getPreference(properties.deviceType)) {
      physical = candidate;
      properties = offered;
    }
  }
  if (physical)
    return Error::success();
  if (names.empty())
    return check(VK_ERROR_INCOMPATIBLE_DRIVER, "find a device");
  return makeError(std::errc::no_such_device,
                   "no Vulkan 1.3 device" +
                       (wanted.empty() ? "" : " matches '" + wanted + "'") +
                       "; this machine has: " + join(names, ", "));
}

void Context::identifyDriver() {
  VkPhysicalDeviceDriverProperties driver = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
  VkPhysicalDeviceProperties2 all = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver};
  vkGetPhysicalDeviceProperties2(physical, &all);
  // Mesa 22 has the faults and 26 has not. Treating them is harmless between.
  StringRef version = driver.driverInfo;
  unsigned major = 0;
  hasLavapipeFaults = driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE &&
                      (!version.consume_front("Mesa ") ||
                       version.consumeInteger(10, major) || major < 26);
}

/// The first queue family that draws and computes, else one that computes.
static uint32_t chooseQueueFamily(VkPhysicalDevice physical) {
  uint32_t count = 0;
  vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families.data());
  auto getScore = [](const VkQueueFamilyProperties &family) {
    return family.queueFlags & (VK_QUEUE_COMPUTE_BIT | VK_QUEUE_GRAPHICS_BIT);
  };
  return max_element(families,
                     [&](const auto &left, const auto &right) {
                       return getScore(left) < getScore(right);
                     }) -
         families.begin();
}

Error Context::createDevice() {
  queueFamily = chooseQueueFamily(physical);
  float priority = 1;
  VkDeviceQueueCreateInfo queueInfo = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
      .queueFamilyIndex = queueFamily,
      .queueCount = 1,
      .pQueuePriorities = &priority};
  VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                             .queueCreateInfoCount = 1,
                             .pQueueCreateInfos = &queueInfo};
  auto create = [&](bool withRays) {
    features =
        std::make_unique<Features>(physical, options.guardsBounds, withRays);
    features->enable(info);
    return vkCreateDevice(physical, &info, nullptr, &device);
  };
  // A container may leave out the libraries that a driver traces rays with.
  VkResult result = create(/*withRays=*/true);
  if (result != VK_SUCCESS && features->has("accelerationStructure"))
    result = create(/*withRays=*/false);
  if (Error error = verify(result, "open " + getName()))
    return error;
  objects.onClose([this] { vkDestroyDevice(device, nullptr); });
  vkGetDeviceQueue(device, queueFamily, 0, &queue);
  return Error::success();
}

Error Context::createCommandBuffer() {
  if (Error error =
          objects.create(vkCreateQueryPool, vkDestroyQueryPool,
                         {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                          .queryType = VK_QUERY_TYPE_TIMESTAMP,
                          .queryCount = 2},
                         timestamps, "a query pool"))
    return error;
  VkCommandBufferAllocateInfo info = {
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
      .commandBufferCount = 1};
  if (Error error = objects.create(
          vkCreateCommandPool, vkDestroyCommandPool,
          {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
           .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
           .queueFamilyIndex = queueFamily},
          info.commandPool, "a command pool"))
    return error;
  return check(vkAllocateCommandBuffers(device, &info, &commands),
               "allocate a command buffer");
}

VkFormatProperties Context::getFormatProperties(VkFormat format) const {
  VkFormatProperties offered;
  vkGetPhysicalDeviceFormatProperties(physical, format, &offered);
  return offered;
}

std::optional<uint32_t>
Context::findMemoryType(uint32_t allowed, VkMemoryPropertyFlags flags) const {
  VkPhysicalDeviceMemoryProperties offered;
  vkGetPhysicalDeviceMemoryProperties(physical, &offered);
  for (uint32_t index = 0; index < offered.memoryTypeCount; ++index)
    if (allowed >> index & 1 &&
        (offered.memoryTypes[index].propertyFlags & flags) == flags)
      return index;
  return std::nullopt;
}

Expected<VkDeviceMemory> Objects::allocate(const VkMemoryRequirements &needs,
                                           VkMemoryPropertyFlags flags) {
  std::optional<uint32_t> type =
      context.findMemoryType(needs.memoryTypeBits, flags);
  if (!type)
    return createStringError(context.getName() +
                             " has no suitable kind of memory");
  VkMemoryAllocateFlagsInfo addressable = {
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
      .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  VkDeviceMemory memory = nullptr;
  if (Error error = create(vkAllocateMemory, vkFreeMemory,
                           {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                            .pNext = &addressable,
                            .allocationSize = needs.size,
                            .memoryTypeIndex = *type},
                           memory, Twine(needs.size) + " bytes of memory"))
    return error;
  return memory;
}

Expected<Context::HostBuffer> Context::grow(HostBuffer &buffer, size_t size,
                                            VkBufferUsageFlags usage) {
  if (size <= buffer.size)
    return buffer;
  // Doubling bounds the memory that outgrown buffers keep.
  HostBuffer grown = {.size = std::max(size, 2 * buffer.size)};
  if (Error error =
          objects.create(vkCreateBuffer, vkDestroyBuffer,
                         {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                          .size = grown.size,
                          .usage = usage},
                         grown.buffer, "a buffer on the host"))
    return error;
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, grown.buffer, &needs);
  Expected<VkDeviceMemory> memory =
      objects.allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                  VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  if (!memory)
    return memory.takeError();
  if (Error error = check(vkBindBufferMemory(device, grown.buffer, *memory, 0),
                          "bind memory"))
    return error;
  if (Error error = check(vkMapMemory(device, *memory, 0, VK_WHOLE_SIZE, 0,
                                      reinterpret_cast<void **>(&grown.data)),
                          "map memory"))
    return error;
  return buffer = grown;
}

Expected<Context::HostBuffer> Context::getStaging(size_t size) {
  return grow(staging, size,
              VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                  VK_BUFFER_USAGE_TRANSFER_DST_BIT);
}

Expected<Context::HostBuffer> Context::getLog(size_t size) {
  return grow(log, size, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
}

Expected<double> Context::run(function_ref<void(VkCommandBuffer)> record,
                              const Twine &action) {
  VkCommandBufferBeginInfo begin = {
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  if (Error error = check(vkBeginCommandBuffer(commands, &begin), action))
    return error;
  vkCmdResetQueryPool(commands, timestamps, 0, 2);
  vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, timestamps,
                      0);
  record(commands);
  vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                      timestamps, 1);
  VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                             .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                             .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT |
                                              VK_ACCESS_HOST_READ_BIT |
                                              VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT |
                           VK_PIPELINE_STAGE_HOST_BIT,
                       0, 1, &barrier, 0, nullptr, 0, nullptr);

  VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &commands};
  uint64_t ticks[2] = {};
  VkResult result = vkEndCommandBuffer(commands);
  if (Error error = verify(result, action))
    return error;
  result = vkQueueSubmit(queue, 1, &submit, nullptr);
  if (result == VK_SUCCESS)
    result = vkQueueWaitIdle(queue);
  if (result == VK_SUCCESS)
    result = vkGetQueryPoolResults(
        device, timestamps, 0, 2, sizeof(ticks), ticks, sizeof(ticks[0]),
        VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
  if (Error error = verify(result, action))
    return error;
  return 1e-6 * getLimits().timestampPeriod * (ticks[1] - ticks[0]);
}
