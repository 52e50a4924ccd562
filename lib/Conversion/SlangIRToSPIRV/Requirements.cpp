// Collects the version, capabilities and extensions that a module needs.

#include "Requirements.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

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

static Capability getSubgroupCapability(StringRef operation) {
  return llvm::StringSwitch<Capability>(operation)
      .Case("Elect", Capability::GroupNonUniform)
      .Cases({"All", "Any", "AllEqual"}, Capability::GroupNonUniformVote)
      .StartsWith("Ballot", Capability::GroupNonUniformBallot)
      .StartsWith("Broadcast", Capability::GroupNonUniformBallot)
      .Case("InverseBallot", Capability::GroupNonUniformBallot)
      .Cases({"Shuffle", "ShuffleXor"}, Capability::GroupNonUniformShuffle)
      .StartsWith("Shuffle", Capability::GroupNonUniformShuffleRelative)
      .StartsWith("Quad", Capability::GroupNonUniformQuad)
      .Case("RotateKHR", Capability::GroupNonUniformRotateKHR)
      .Default(Capability::GroupNonUniformArithmetic);
}

void Requirements::addInstruction(StringRef name) {
  if (name.consume_front("GroupNonUniform"))
    return add(getSubgroupCapability(name));
  add(llvm::StringSwitch<Capability>(name)
          .StartsWith("ImageQuery", Capability::ImageQuery)
          .StartsWith("ImageSparse", Capability::SparseResidency)
          .StartsWith("GL.InterpolateAt", Capability::InterpolationFunction)
          .EndsWith("Fine", Capability::DerivativeControl)
          .EndsWith("Coarse", Capability::DerivativeControl)
          .Cases({"DemoteToHelperInvocation", "IsHelperInvocationEXT"},
                 Capability::DemoteToHelperInvocation)
          .Case("ReadClockKHR", Capability::ShaderClockKHR)
          .Default(Capability::Shader));
}

void Requirements::addBuiltIn(BuiltIn builtin, spirv::StorageClass storage) {
  bool isInput = storage == spirv::StorageClass::Input;
  auto addOutput = [&](Capability since15) {
    add(version >= spirv::Version::V_1_5
            ? since15
            : Capability::ShaderViewportIndexLayerEXT);
  };
  // Where several capabilities enable a built-in, upstream's table cannot pick.
  switch (builtin) {
  case BuiltIn::PrimitiveId:
    return add(Capability::Geometry);
  case BuiltIn::Layer:
    return isInput ? add(Capability::Geometry)
                   : addOutput(Capability::ShaderLayer);
  case BuiltIn::ViewportIndex:
    return isInput ? add(Capability::MultiViewport)
                   : addOutput(Capability::ShaderViewportIndex);
  case BuiltIn::SubgroupSize:
  case BuiltIn::SubgroupId:
  case BuiltIn::SubgroupLocalInvocationId:
  case BuiltIn::NumSubgroups:
    return add(Capability::GroupNonUniform);
  case BuiltIn::SubgroupEqMask:
  case BuiltIn::SubgroupGeMask:
  case BuiltIn::SubgroupGtMask:
  case BuiltIn::SubgroupLeMask:
  case BuiltIn::SubgroupLtMask:
    return add(Capability::GroupNonUniformBallot);
  case BuiltIn::DrawIndex:
    return add(Capability::DrawParameters);
  default:
    if (auto choices = spirv::getCapabilities(builtin))
      add(choices->front());
  }
}
