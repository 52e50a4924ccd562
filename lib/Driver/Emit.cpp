// Chooses the printer or the serializer for a kind of output.

#include "Emit.h"

#include "ShaderDialect/Target/SPIRV.h"
#include "ShaderDialect/Target/Text.h"

using namespace mlir;
using namespace shader;

OpPrintingFlags shader::getPrintingFlags(const Compilation &options) {
  return OpPrintingFlags().enableDebugInfo(options.printsLocations);
}

static LineDirectives getLineDirectives(const Compilation &options) {
  LineDirectiveMode mode = options.lineDirectives;
  if (mode == LineDirectiveMode::Default && options.pipeline.debugInfo)
    mode = options.output == OutputKind::GLSL ? LineDirectiveMode::GLSL
                                              : LineDirectiveMode::Standard;
  if (mode == LineDirectiveMode::Standard)
    return LineDirectives::Named;
  return mode == LineDirectiveMode::GLSL ? LineDirectives::Numbered
                                         : LineDirectives::None;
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
    return writeText(module,
                     options.output == OutputKind::HLSL ? Target::HLSL
                                                        : Target::GLSL,
                     getLineDirectives(options), os);
  }
  llvm_unreachable("unknown kind of output");
}
