// Collects the version, capabilities and extensions that a module needs.

#include "Requirements.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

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
  addExtension(spirv::stringifyExtension(extension));
}

void Requirements::addExtension(StringRef name) {
  if (!llvm::is_contained(extensions, name))
    extensions.push_back(name);
}

/// Takes Khronos's extension over a vendor's, unless the module has either.
void Requirements::addAnyOf(ArrayRef<StringLiteral> choices) {
  if (choices.empty() || llvm::any_of(choices, [&](StringRef name) {
        return llvm::is_contained(extensions, name);
      }))
    return;
  const StringLiteral *standard = llvm::find_if(
      choices, [](StringRef name) { return name.starts_with("SPV_KHR_"); });
  addExtension(standard != choices.end() ? *standard : choices.front());
}

void Requirements::add(Capability capability) {
  if (has(capability))
    return;
  capabilities.push_back(capability);
  std::optional<spirv::Version> since = spirv::getMinVersion(capability);
  if (since && *since <= version)
    return;
  // A capability may have had several names, each from its own extension.
  SmallVector<StringLiteral> choices;
  for (const auto &info : spirv::extras::getEnumerants("Capability"))
    if (info.code == llvm::to_underlying(capability))
      llvm::append_range(choices, info.extensions);
  if (!choices.empty())
    addAnyOf(choices);
  else if (since)
    add(*since);
}

void Requirements::addCapability(StringRef name) {
  add(static_cast<Capability>(
      spirv::extras::lookupEnumerant("Capability", name)->code));
}

SmallVector<StringRef> Requirements::getExtensions() const {
  ArrayRef<Extension> included = spirv::getImpliedExtensions(version);
  return llvm::filter_to_vector(extensions, [&](StringRef name) {
    return !llvm::is_contained(included, spirv::symbolizeExtension(name));
  });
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
  addAnyOf(info->extensions);
}

void Requirements::addExecutionModel(spirv::ExecutionModel model) {
  addAnyOf(spirv::getCapabilities(model).value_or(ArrayRef<Capability>()));
  if (has(Capability::MeshShadingEXT) || has(Capability::RayTracingKHR))
    add(spirv::Version::V_1_4);
}

void Requirements::addBuiltIn(const spirv::extras::EnumerantInfo &info,
                              spirv::StorageClass storage, bool isOfPrimitive) {
  auto builtin = static_cast<BuiltIn>(info.code);
  if (isOfPrimitive ||
      (builtin != BuiltIn::Layer && builtin != BuiltIn::ViewportIndex))
    return addAnyOf(info.capabilities);
  // Reading these takes one capability, and writing them takes another.
  bool isLayer = builtin == BuiltIn::Layer;
  if (storage == spirv::StorageClass::Input)
    add(isLayer ? Capability::Geometry : Capability::MultiViewport);
  else if (version < spirv::Version::V_1_5)
    add(Capability::ShaderViewportIndexLayerEXT);
  else
    add(isLayer ? Capability::ShaderLayer : Capability::ShaderViewportIndex);
}
