// A Vulkan device with one queue. It owns every object made through it.

#ifndef SHADERDIALECT_LIB_RUNTIME_VULKAN_CONTEXT_H
#define SHADERDIALECT_LIB_RUNTIME_VULKAN_CONTEXT_H

#include "../Device/Devices.h"
#include "Features.h"

#include "ShaderDialect/Runtime/Session.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <functional>

namespace shader::runtime {

/// Turns a failure into an error that reads "cannot `action`: reason".
llvm::Error check(VkResult result, const llvm::Twine &action);

class Context {
public:
  static llvm::Expected<std::unique_ptr<Context>>
  open(const SessionOptions &options);
  ~Context();

  VkDevice get() const { return device; }
  llvm::StringRef getName() const { return properties.deviceName; }
  const VkPhysicalDeviceLimits &getLimits() const { return properties.limits; }
  const Features &getFeatures() const { return *features; }
  const SessionOptions &getOptions() const { return options; }
  VkFormatProperties getFormatProperties(VkFormat format) const;
  /// Whether the driver may have the faults that Instrument/Lavapipe.h treats.
  bool isOldLavapipe() const { return hasLavapipeFaults; }

  /// As the function `check`, but also fails once a validation layer has
  /// reported an error.
  llvm::Error verify(VkResult result, const llvm::Twine &action) const;

  /// Makes an object that lives as long as the device.
  template <typename Info, typename Handle>
  llvm::Error
  create(VkResult (*make)(VkDevice, const Info *, const VkAllocationCallbacks *,
                          Handle *),
         void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks *),
         const Info &info, Handle &handle, const llvm::Twine &what) {
    VkResult result = make(device, &info, nullptr, &handle);
    if (result == VK_SUCCESS)
      onClose([=, this] { destroy(device, handle, nullptr); });
    return verify(result, "create " + what);
  }
  void onClose(std::function<void()> cleanUp);

  llvm::Expected<VkDeviceMemory> allocate(const VkMemoryRequirements &needs,
                                          VkMemoryPropertyFlags flags);

  /// Runs the commands that `record` writes and waits for them. Their effects
  /// are visible to all later work. Returns their time in milliseconds.
  llvm::Expected<double> run(llvm::function_ref<void(VkCommandBuffer)> record,
                             const llvm::Twine &action);

  /// A buffer in memory that the host sees.
  struct HostBuffer {
    VkBuffer buffer = nullptr;
    char *data = nullptr;
    size_t size = 0;
  };
  /// A buffer for transfers, valid until the next request.
  llvm::Expected<HostBuffer> getStaging(size_t size);
  /// The storage buffer that all pipelines report through.
  llvm::Expected<HostBuffer> getLog(size_t size);

private:
  explicit Context(SessionOptions options) : options(std::move(options)) {}
  llvm::Error createInstance();
  llvm::Error listenToLayers();
  llvm::Error choosePhysicalDevice();
  void identifyDriver();
  llvm::Error createDevice();
  llvm::Error createCommandBuffer();
  llvm::Expected<HostBuffer> grow(HostBuffer &buffer, size_t size,
                                  VkBufferUsageFlags usage);

  SessionOptions options;
  /// The first error that a validation layer has reported.
  std::string violation;
  bool hasLavapipeFaults = false;
  VkInstance instance = nullptr;
  VkPhysicalDevice physical = nullptr;
  VkPhysicalDeviceProperties properties = {};
  std::unique_ptr<Features> features;
  VkDevice device = nullptr;
  uint32_t queueFamily = 0;
  VkQueue queue = nullptr;
  VkCommandBuffer commands = nullptr;
  VkQueryPool timestamps = nullptr;
  HostBuffer staging;
  HostBuffer log;
  std::vector<std::function<void()>> cleanUps;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_VULKAN_CONTEXT_H
