// Makes this project's dialects, passes and pipelines known by name, for tools
// that read them from text.

#ifndef SHADERDIALECT_DRIVER_REGISTRATION_H
#define SHADERDIALECT_DRIVER_REGISTRATION_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace shader {

/// Adds every dialect that a pipeline reads or writes, and their extensions.
void registerDialects(mlir::DialectRegistry &registry);

/// Registers every pass with MLIR's global pass registry.
void registerPasses();

/// Registers the named pipelines, such as `slangir-to-spirv`, there too.
void registerPipelines();

} // namespace shader

#endif // SHADERDIALECT_DRIVER_REGISTRATION_H
