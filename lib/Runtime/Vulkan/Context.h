// A Vulkan device with one queue, and the objects that are made on it.

#ifndef SHADERDIALECT_LIB_RUNTIME_VULKAN_CONTEXT_H
#define SHADERDIALECT_LIB_RUNTIME_VULKAN_CONTEXT_H

#include "../Device/Devices.h"
#include "Features.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <functional>
#include <mutex>

namespace shader::runtime {

/// Turns a failure into an error that reads "cannot `action`: reason".
llvm::Error check(VkResult result, const llvm::Twine &action);

class Context;

/// Makes Vulkan objects, and destroys them when it is destroyed itself.
class Objects {
public:
  explicit Objects(Context &context) : context(context) {}
  Objects(const Objects &) = delete;
  ~Objects() { clear(); }

  template <typename Info, typename Object>
  llvm::Error create(VkResult (*make)(VkDevice, const Info *,
                                      const VkAllocationCallbacks *, Object *),
                     void (*destroy)(VkDevice, Object,
                                     const VkAllocationCallbacks *),
                     const Info &info, Object &object, const llvm::Twine &what);
  llvm::Expected<VkDeviceMemory> allocate(const VkMemoryRequirements &needs,
                                          VkMemoryPropertyFlags flags);
  void onClose(std::function<void()> cleanUp) {
    cleanUps.push_back(std::move(cleanUp));
  }
  void clear();

  Context &context;

private:
  std::vector<std::function<void()>> cleanUps;
};

/// Whoever submits work, or uses the staging buffer or the log, holds `mutex`.
class Context {
public:
  static llvm::Expected<std::unique_ptr<Context>>
  open(const DeviceOptions &options);
  ~Context() { objects.clear(); }

  VkDevice get() const { return device; }
  llvm::StringRef getName() const { return properties.deviceName; }
  const VkPhysicalDeviceLimits &getLimits() const { return properties.limits; }
  const Features &getFeatures() const { return *features; }
  bool isGPU() const {
    return properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
  }
  VkFormatProperties getFormatProperties(VkFormat format) const;
  /// Whether the driver may have the faults that Instrument/Lavapipe.h treats.
  bool isOldLavapipe() const { return hasLavapipeFaults; }

  /// As the function `check`, but also fails once a validation layer has
  /// reported an error.
  llvm::Error verify(VkResult result, const llvm::Twine &action) const;

  /// The first kind of memory among those in `allowed` that has `flags`.
  std::optional<uint32_t> findMemoryType(uint32_t allowed,
                                         VkMemoryPropertyFlags flags) const;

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

  std::recursive_mutex mutex;

private:
  explicit Context(DeviceOptions options) : options(std::move(options)) {}
  llvm::Error createInstance();
  llvm::Error listenToLayers();
  llvm::Error choosePhysicalDevice();
  void identifyDriver();
  llvm::Error createDevice();
  llvm::Error createCommandBuffer();
  llvm::Expected<HostBuffer> grow(HostBuffer &buffer, size_t size,
                                  VkBufferUsageFlags usage);

  DeviceOptions options;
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
  Objects objects{*this};
};

template <typename Info, typename Object>
llvm::Error Objects::create(
    VkResult (*make)(VkDevice, const Info *, const VkAllocationCallbacks *,
                     Object *),
    void (*destroy)(VkDevice, Object, const VkAllocationCallbacks *),
    const Info &info, Object &object, const llvm::Twine &what) {
  VkDevice device = context.get();
  VkResult result = make(device, &info, nullptr, &object);
  if (result == VK_SUCCESS)
    onClose([=] { destroy(device, object, nullptr); });
  return context.verify(result, "create " + what);
}

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_VULKAN_CONTEXT_H
