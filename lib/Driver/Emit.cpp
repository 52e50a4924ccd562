// Chooses the printer or the serializer for a kind of output.

#include "Emit.h"

#include "ShaderDialect/Target/SPIRV.h"

using namespace mlir;
using namespace shader;

OpPrintingFlags shader::getPrintingFlags(const Compilation &options) {
  return OpPrintingFlags().enableDebugInfo(options.printsLocations);
}

LogicalResult shader::emit(ModuleOp module, const Compilation &options,
                           std::string &code) {
  llvm::raw_string_ostream os(code);
  switch (options.output) {
  case OutputKind::None:
    return success();
  case OutputKind::IR:
    module->print(os, getPrintingFlags(options));
    return success();
  case OutputKind::SPIRV:
  case OutputKind::SPIRVAssembly:
    return writeSPIRV(module,
                      {.debugInfo = options.pipeline.debugInfo,
                       .assembly = options.output == OutputKind::SPIRVAssembly},
                      os);
  case OutputKind::HLSL:
  case OutputKind::GLSL:
    return module.emitError("this target is not built yet");
  }
  llvm_unreachable("unknown kind of output");
}
