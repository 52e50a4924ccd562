// The version of stored IR, and the upgrade of IR that an earlier release
// wrote. docs/ir.md describes the formats.

#ifndef SHADERDIALECT_DIALECT_FORMAT_H
#define SHADERDIALECT_DIALECT_FORMAT_H

#include "mlir/Bytecode/BytecodeImplementation.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::slangir {

/// The format that this release writes. IR without a version has format 1.
inline constexpr int64_t formatVersion = 2;

/// Marks `module` as having the current format.
void setFormatVersion(ModuleOp module);

/// Brings a module that has been parsed, but not verified, to the current
/// format, and then verifies it.
LogicalResult upgradeModule(ModuleOp module);

/// Parses text or bytecode of any format up to the current one, and upgrades
/// it. Returns null after reporting an error.
OwningOpRef<ModuleOp> parseModule(StringRef source, MLIRContext *context,
                                  StringRef path = "");

/// Reports text that states a later format. Checking this before parsing avoids
/// errors about syntax that this release does not know.
LogicalResult checkTextVersion(StringRef text,
                               function_ref<InFlightDiagnostic()> emitError);

/// Stores the format version in bytecode, for each of this project's dialects.
struct FormatVersionInterface : BytecodeDialectInterface {
  explicit FormatVersionInterface(Dialect *dialect)
      : BytecodeDialectInterface(dialect) {}

  void writeVersion(DialectBytecodeWriter &writer) const override;
  std::unique_ptr<DialectVersion>
  readVersion(DialectBytecodeReader &reader) const override;
};

/// By default, bytecode stores an op's attributes by position, so adding one
/// makes stored files unreadable. An op whose attributes have changed since
/// format 1 sets `useCustomPropertiesEncoding` and calls these two functions,
/// which store them by name. Format/Format1.cpp lists its old attributes.
LogicalResult readNamedProperties(DialectBytecodeReader &reader,
                                  OperationState &state);
void writeNamedProperties(DialectBytecodeWriter &writer, Operation *op);

} // namespace mlir::slangir

#endif // SHADERDIALECT_DIALECT_FORMAT_H
