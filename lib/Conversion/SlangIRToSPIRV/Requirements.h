// Collects the version, capabilities and extensions that a module needs.

#ifndef SHADERDIALECT_LIB_CONVERSION_SLANGIRTOSPIRV_REQUIREMENTS_H
#define SHADERDIALECT_LIB_CONVERSION_SLANGIRTOSPIRV_REQUIREMENTS_H

#include "mlir/Dialect/SPIRV/IR/SPIRVEnums.h"
#include "llvm/ADT/SmallVector.h"

namespace mlir::slangir::to_spirv {

class Requirements {
public:
  explicit Requirements(spirv::Version version);

  spirv::Version getVersion() const { return version; }
  bool has(spirv::Capability capability) const;
  ArrayRef<spirv::Capability> getCapabilities() const { return capabilities; }
  /// Those that the final version does not include.
  SmallVector<spirv::Extension> getExtensions() const;

  void add(spirv::Version minimum);
  void add(spirv::Capability capability);
  void add(spirv::Extension extension);
  void addInstruction(StringRef name);
  void addExecutionModel(spirv::ExecutionModel model);
  /// `isOfPrimitive` says that a geometry or mesh shader writes it.
  void addBuiltIn(spirv::BuiltIn builtin, spirv::StorageClass storage,
                  bool isOfPrimitive);

private:
  void addAnyOf(ArrayRef<spirv::Capability> choices);

  spirv::Version version;
  SmallVector<spirv::Capability> capabilities;
  SmallVector<spirv::Extension> extensions;
};

} // namespace mlir::slangir::to_spirv

#endif // SHADERDIALECT_LIB_CONVERSION_SLANGIRTOSPIRV_REQUIREMENTS_H
