// Reads and writes the format version, and runs the upgrade on load.

#include "ShaderDialect/Dialect/Format.h"

#include "Format1.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;
using namespace mlir::slangir;

static constexpr StringLiteral versionAttrName = "slangir.version";

static LogicalResult
checkVersion(int64_t version, function_ref<InFlightDiagnostic()> emitError) {
  if (version <= formatVersion)
    return success();
  return emitError() << "this IR has format " << version
                     << ", but this release reads formats up to "
                     << formatVersion << "; use a later release";
}

void slangir::setFormatVersion(ModuleOp module) {
  module->setAttr(versionAttrName,
                  Builder(module).getI32IntegerAttr(formatVersion));
}

LogicalResult slangir::upgradeModule(ModuleOp module) {
  auto emitModuleError = [&] { return emitError(module.getLoc()); };
  int64_t version = 1;
  if (Attribute stated = module->getAttr(versionAttrName)) {
    auto number = dyn_cast<IntegerAttr>(stated);
    version = number ? number.getValue().trySExtValue().value_or(0) : 0;
  }
  if (version < 1)
    return emitModuleError()
           << "'" << versionAttrName << "' must be a positive integer";
  if (failed(checkVersion(version, emitModuleError)))
    return failure();

  // Each format's step leads to the next format.
  if (version < 2 && failed(format1::upgrade(module)))
    return failure();
  setFormatVersion(module);
  return verify(module);
}

LogicalResult
slangir::checkTextVersion(StringRef text,
                          function_ref<InFlightDiagnostic()> emitError) {
  // The module's attributes are on the first line that starts with `module`.
  size_t start = text.starts_with("module ") ? 0 : text.find("\nmodule ");
  StringRef line =
      text.substr(start).drop_while(llvm::isSpace).split('\n').first;
  StringRef number = line.split(versionAttrName).second.ltrim(" =");
  int64_t version = 0;
  return number.consumeInteger(10, version) ? success()
                                            : checkVersion(version, emitError);
}

OwningOpRef<ModuleOp>
slangir::parseModule(StringRef source, MLIRContext *context, StringRef path) {
  if (failed(checkTextVersion(source, [&] {
        return emitError(FileLineColLoc::get(context, path, 1, 1));
      })))
    return nullptr;
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(
      source, ParserConfig(context, /*verifyAfterParse=*/false), path);
  if (!module || failed(upgradeModule(*module)))
    return nullptr;
  return module;
}

//===----------------------------------------------------------------------===//
// Bytecode
//===----------------------------------------------------------------------===//

void FormatVersionInterface::writeVersion(DialectBytecodeWriter &writer) const {
  writer.writeSignedVarInt(formatVersion);
}

std::unique_ptr<DialectVersion>
FormatVersionInterface::readVersion(DialectBytecodeReader &reader) const {
  int64_t version = 0;
  if (failed(reader.readSignedVarInt(version)) ||
      failed(checkVersion(version, [&] { return reader.emitError(); })))
    return nullptr;
  return std::make_unique<DialectVersion>();
}

LogicalResult slangir::readNamedProperties(DialectBytecodeReader &reader,
                                           OperationState &state) {
  if (failed(reader.getDialectVersion(state.name.getDialectNamespace()))) {
    if (failed(format1::readProperties(reader, state)))
      return failure();
  } else {
    DictionaryAttr properties;
    if (failed(reader.readOptionalAttribute(properties)))
      return failure();
    if (properties)
      state.addAttributes(properties.getValue());
  }
  return state.name.verifyInherentAttrs(state.attributes,
                                        [&] { return reader.emitError(); });
}

void slangir::writeNamedProperties(DialectBytecodeWriter &writer,
                                   Operation *op) {
  writer.writeOptionalAttribute(op->getPropertiesAsAttribute());
}
