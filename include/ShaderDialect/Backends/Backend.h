// What each target adds to the compiler. Its folder under lib/Backends defines
// it, and its row in Support/Targets.def says what it can do.

#ifndef SHADERDIALECT_BACKENDS_BACKEND_H
#define SHADERDIALECT_BACKENDS_BACKEND_H

#include "ShaderDialect/Layout/LayoutOptions.h"
#include "ShaderDialect/Support/Capabilities.h"

#include "llvm/Support/LogicalResult.h"

#include <memory>
#include <string>

namespace mlir {
class OpPassManager;
namespace slangir::to_emitc {
class Converter;
class Language;
using LanguageFactory = std::unique_ptr<Language> (*)(Converter &converter);
} // namespace slangir::to_emitc
namespace slangir {
class FuncOp;
struct SubgroupShape;
} // namespace slangir
namespace slangir::to_llvm {
class Converter;
class Output;
using ConverterFactory = std::unique_ptr<Converter> (*)(
    Output &output, FuncOp entryPoint, const SubgroupShape &workgroup);
} // namespace slangir::to_llvm
} // namespace mlir

namespace shader {

enum class LineDirectives : uint8_t;

/// What code for CUDA or the CPU does about an index that is out of bounds.
enum class BoundsChecks : uint8_t {
  None,
  /// A read gives zero or another element, and a write stays within its array.
  Guard,
  /// The same, and it fills in the launch's `Fault`.
  Report,
};

struct PipelineOptions {
  Target target = Target::SPIRV;
  bool optimize = true;
  bool debugInfo = false;
  /// Per-thread bytes for the tapes of one backward derivative.
  unsigned tapeBudget = 2048;
  bool reportCheckpoints = false;
  /// Whether all float arithmetic is `precise`.
  bool precise = false;
  unsigned spirvMinorVersion = 5;
  /// What the profile and the capabilities name. Only a profile sets a limit.
  Capability capabilities;
  std::vector<std::string> capabilityNames;
  bool hasProfile = false;
  /// Whether a module's only entry point keeps its name, instead of `main`.
  bool keepEntryPointName = false;
  /// Whether Vulkan's positions follow Direct3D in their y, and in their w.
  bool invertsY = false, invertsW = false;
  /// The bytes between entries under `spvDescriptorHeapEXT`; 0 for their size.
  unsigned resourceHeapStride = 0, samplerHeapStride = 0;
  /// Whether that size is the larger of an image's and a buffer's.
  bool unifiedHeapStride = false;
  BoundsChecks boundsChecks = BoundsChecks::None;
  /// Whether a CUDA kernel takes the block of Support/LaunchBlock.h, as a CPU
  /// kernel always does, in place of slangc's parameters.
  bool takesLaunchBlock = false;
  /// The arguments of `-fix-size`.
  llvm::SmallVector<std::string> fixedSizes;
  /// LLVM's name for the chip, such as `sm_90` or `znver4`. Where empty, the
  /// oldest GPU that is supported, or this machine's CPU.
  std::string processor;
  LayoutOptions layout;
  /// Receives the reflection JSON, if set.
  std::string *reflection = nullptr;
  /// Whether that says which bindings each entry point uses.
  bool reflectUse = false;
  /// Where absent, the target's usual form with `debugInfo`, and else none.
  std::optional<LineDirectives> lineDirectives;

  /// The latest that the code may use, or 0 for any.
  unsigned getShaderModel() const {
    return hasProfile ? capabilities.shaderModel : 0;
  }
  /// The compute capability that PTX is for, such as 806: that of `processor`,
  /// else that of the capabilities, and at least the oldest that is supported.
  unsigned getCUDAVersion() const;
};

class Backend {
public:
  virtual ~Backend() = default;

  /// Adds the passes that take optimized code in value form, with every
  /// derivative defined, to the target's dialect.
  virtual void addPasses(mlir::OpPassManager &pm,
                         const PipelineOptions &options) const = 0;
  /// Does the work of `slangir-expand-operations`.
  virtual void expandOperations(mlir::ModuleOp module) const = 0;
  /// What `convert-slangir-to-emitc` writes, or null if the target is not text.
  virtual mlir::slangir::to_emitc::LanguageFactory getLanguage() const {
    return nullptr;
  }
  /// What `convert-slangir-to-llvm` uses, or null if LLVM has no part in it.
  virtual mlir::slangir::to_llvm::ConverterFactory getKernelConverter() const {
    return nullptr;
  }
  /// Writes the converted module. Only a binary format has an `assembly`.
  virtual llvm::LogicalResult write(mlir::ModuleOp module,
                                    const PipelineOptions &options,
                                    bool assembly,
                                    llvm::raw_ostream &os) const = 0;
};

const Backend &getBackend(Target target);

} // namespace shader

#endif // SHADERDIALECT_BACKENDS_BACKEND_H
