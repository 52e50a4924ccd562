// A Vulkan device with one queue. It owns every object made through it.

#ifndef SHADERDIALECT_LIB_RUNTIME_VULKAN_DEVICE_H
#define SHADERDIALECT_LIB_RUNTIME_VULKAN_DEVICE_H

#include "Features.h"

#include "ShaderDialect/Runtime/Session.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <functional>

namespace shader::runtime {

/// Turns a failure into an error that reads "cannot `action`: reason".
llvm::Error check(VkResult result, const llvm::Twine &action);

class Device {
public:
  static llvm::Expected<std::unique_ptr<Device>>
  open(const DeviceOptions &options);
  ~Device();

  VkDevice get() const { return device; }
  llvm::StringRef getName() const { return properties.deviceName; }
  const VkPhysicalDeviceLimits &getLimits() const { return properties.limits; }
  const Features &getFeatures() const { return *features; }
  VkFormatFeatureFlags getImageFeatures(VkFormat format) const;

  /// Makes an object that lives as long as the device.
  template <typename Info, typename Handle>
  llvm::Error
  create(VkResult (*make)(VkDevice, const Info *, const VkAllocationCallbacks *,
                          Handle *),
         void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks *),
         const Info &info, Handle &handle, const llvm::Twine &what) {
    if (llvm::Error error =
            check(make(device, &info, nullptr, &handle), "create " + what))
      return error;
    onClose([=, this] { destroy(device, handle, nullptr); });
    return llvm::Error::success();
  }
  void onClose(std::function<void()> cleanUp);

  llvm::Expected<VkDeviceMemory> allocate(const VkMemoryRequirements &needs,
                                          VkMemoryPropertyFlags flags);

  /// Runs the commands that `record` writes and waits for them. Their effects
  /// are visible to all later work. Returns their time in milliseconds.
  llvm::Expected<double> run(llvm::function_ref<void(VkCommandBuffer)> record,
                             const llvm::Twine &action);

  /// Host-visible memory for transfers, valid until the next request.
  struct Staging {
    VkBuffer buffer = nullptr;
    char *data = nullptr;
    size_t size = 0;
  };
  llvm::Expected<Staging> getStaging(size_t size);

private:
  Device() = default;
  llvm::Error createInstance();
  llvm::Error choosePhysicalDevice(llvm::StringRef wanted);
  llvm::Error createDevice(bool checkBounds);
  llvm::Error createCommandBuffer();

  VkInstance instance = nullptr;
  VkPhysicalDevice physical = nullptr;
  VkPhysicalDeviceProperties properties = {};
  std::unique_ptr<Features> features;
  VkDevice device = nullptr;
  uint32_t queueFamily = 0;
  VkQueue queue = nullptr;
  VkCommandBuffer commands = nullptr;
  VkQueryPool timestamps = nullptr;
  Staging staging;
  std::vector<std::function<void()>> cleanUps;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_VULKAN_DEVICE_H
