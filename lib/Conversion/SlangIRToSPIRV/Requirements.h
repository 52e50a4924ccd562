// Collects the version, capabilities and extensions that a module needs.

#ifndef SHADERDIALECT_LIB_CONVERSION_SLANGIRTOSPIRV_REQUIREMENTS_H
#define SHADERDIALECT_LIB_CONVERSION_SLANGIRTOSPIRV_REQUIREMENTS_H

#include "ShaderDialect/Dialect/SPIRVExtras/Grammar.h"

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
  SmallVector<StringRef> getExtensions() const;

  void add(spirv::Version minimum);
  void add(spirv::Capability capability);
  /// For one that upstream lacks.
  void addCapability(StringRef name);
  void add(spirv::Extension extension);
  /// `name` must outlive this object.
  void addExtension(StringRef name);
  void addInstruction(StringRef name);
  void addExecutionModel(spirv::ExecutionModel model);
  /// `isOfPrimitive` says that a geometry or mesh shader writes it.
  void addBuiltIn(const spirv::extras::EnumerantInfo &builtin,
                  spirv::StorageClass storage, bool isOfPrimitive);

private:
  void addAnyOf(ArrayRef<spirv::Capability> choices);
  void addAnyOf(ArrayRef<StringLiteral> choices);

  spirv::Version version;
  SmallVector<spirv::Capability> capabilities;
  SmallVector<StringRef> extensions;
};

} // namespace mlir::slangir::to_spirv

#endif // SHADERDIALECT_LIB_CONVERSION_SLANGIRTOSPIRV_REQUIREMENTS_H
