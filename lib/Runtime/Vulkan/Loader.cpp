// Loads libvulkan.

#include "Loader.h"

#include "../Device/DriverLibrary.h"

using namespace llvm;
using namespace shader::runtime;

Error shader::runtime::loadVulkan() {
  static const DriverLibrary library("libvulkan.so.1",
                                     "cannot start Vulkan: its loader",
                                     [](DriverLibrary &library) {
#define VULKAN_FUNCTION(name) library.find(name, #name);
#include "Functions.def"
                                     });
  return library.check();
}
