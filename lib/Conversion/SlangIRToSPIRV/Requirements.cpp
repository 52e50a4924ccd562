// Collects the version, capabilities and extensions that a module needs.

#include "Requirements.h"

#include "ShaderDialect/Dialect/SPIRVExtras/Grammar.h"

#include "llvm/ADT/STLExtras.h"

using namespace mlir;
using namespace mlir::slangir::to_spirv;
using spirv::BuiltIn;
using spirv::Capability;
using spirv::Extension;

Requirements::Requirements(spirv::Version version)
    : version(version), capabilities{Capability::Shader} {}

bool Requirements::has(Capability capability) const {
  return llvm::is_contained(capabilities, capability);
}

void Requirements::add(spirv::Version minimum) {
  version = std::max(version, minimum);
}

void Requirements::add(Extension extension) {
  if (!llvm::is_contained(extensions, extension))
    extensions.push_back(extension);
}

void Requirements::add(Capability capability) {
  if (has(capability))
    return;
  capabilities.push_back(capability);
  std::optional<spirv::Version> since = spirv::getMinVersion(capability);
  if (since && *since <= version)
    return;
  // Upstream's table omits the extension that these came from.
  if (capability >= Capability::ShaderNonUniform &&
      capability <= Capability::StorageTexelBufferArrayNonUniformIndexing)
    return add(Extension::SPV_EXT_descriptor_indexing);
  std::optional<ArrayRef<Extension>> choices = spirv::getExtensions(capability);
  if (choices && !choices->empty())
    // The enumeration lists Khronos's extensions before the vendors'.
    add(*llvm::min_element(*choices));
  else if (since)
    add(*since);
}

SmallVector<Extension> Requirements::getExtensions() const {
  ArrayRef<Extension> included = spirv::getImpliedExtensions(version);
  return llvm::to_vector(
      llvm::make_filter_range(extensions, [&](Extension extension) {
        return !llvm::is_contained(included, extension);
      }));
}

/// Takes the oldest of `choices` that Vulkan allows, unless the module has one.
void Requirements::addAnyOf(ArrayRef<Capability> choices) {
  std::optional<Capability> oldest;
  for (Capability choice : choices) {
    // `Shader` implies `Matrix`.
    if (has(choice) || choice == Capability::Matrix)
      return;
    if (choice != Capability::Kernel && choice != Capability::Addresses)
      oldest = std::min(choice, oldest.value_or(choice));
  }
  if (oldest)
    add(*oldest);
}

void Requirements::addInstruction(StringRef name) {
  const auto *info = spirv::extras::lookupInstruction(name);
  // The op's verifier reports an unknown name.
  if (!info)
    return;
  addAnyOf(info->capabilities);
  auto isEnabled = [&](StringRef extension) {
    return llvm::is_contained(extensions, spirv::symbolizeExtension(extension));
  };
  if (!info->extensions.empty() && llvm::none_of(info->extensions, isEnabled))
    add(*spirv::symbolizeExtension(info->extensions.front()));
}

void Requirements::addExecutionModel(spirv::ExecutionModel model) {
  addAnyOf(spirv::getCapabilities(model).value_or(ArrayRef<Capability>()));
  if (has(Capability::MeshShadingEXT) || has(Capability::RayTracingKHR))
    add(spirv::Version::V_1_4);
}

void Requirements::addBuiltIn(BuiltIn builtin, spirv::StorageClass storage,
                              bool isOfPrimitive) {
  if (isOfPrimitive ||
      (builtin != BuiltIn::Layer && builtin != BuiltIn::ViewportIndex))
    return addAnyOf(
        spirv::getCapabilities(builtin).value_or(ArrayRef<Capability>()));
  // Reading these takes one capability, and writing them takes another.
  bool isLayer = builtin == BuiltIn::Layer;
  if (storage == spirv::StorageClass::Input)
    add(isLayer ? Capability::Geometry : Capability::MultiViewport);
  else if (version < spirv::Version::V_1_5)
    add(Capability::ShaderViewportIndexLayerEXT);
  else
    add(isLayer ? Capability::ShaderLayer : Capability::ShaderViewportIndex);
}
