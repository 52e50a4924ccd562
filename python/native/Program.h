// A loaded module, with the kernels that have been compiled from it.

#ifndef SHADERDIALECT_PYTHON_NATIVE_PROGRAM_H
#define SHADERDIALECT_PYTHON_NATIVE_PROGRAM_H

#include "ShaderDialect/Driver/Module.h"

#include "Array.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace shader::python {

/// A parameter that is set by name, of the module or of an entry point.
struct Uniform {
  const VariableInfo *variable;
  /// Where a kernel has it. A member of a `cbuffer` is within that.
  std::string path;
};
using Uniforms = std::vector<Uniform>;

/// Appends those of `variables` that the host sets.
void addUniforms(ArrayRef<VariableInfo> variables, Uniforms &uniforms);

struct KernelSource {
  std::string entryPoint;
  /// What joins the module; empty if the entry point is its own.
  std::string text;
  /// The parameters that a launch asks for by their number here.
  std::vector<std::string> parameterNames;
};

struct CompiledKernel {
  runtime::Device *device;
  std::shared_ptr<runtime::Kernel> kernel;
  /// The block that each launch starts from.
  std::vector<char> defaults;
  std::vector<std::optional<runtime::Parameter::Place>> places;
  std::vector<std::string> parameterNames;
  /// The names of the module's parameters that it reads.
  std::vector<StringRef> usedGlobals;
  /// Those that no launch can set: on Vulkan, the specialization constants.
  std::vector<StringRef> fixedGlobals;

  /// The latest contents of each constant buffer, so that a launch that changes
  /// none copies nothing.
  struct Upload {
    std::string bytes;
    std::shared_ptr<runtime::Buffer> buffer;
  };
  std::vector<Upload> uploads;
};

/// The GIL guards everything here, and is released while the compiler runs.
class Program {
public:
  /// Loads of the same text with the same flags share a program, and so its
  /// kernels. With `checks`, kernels report their faults.
  static std::shared_ptr<Program>
  load(const std::vector<std::string> &arguments,
       const std::vector<SourceText> &sources, bool checks);
  std::shared_ptr<Program> extend(const std::string &text) const;

  Program(std::unique_ptr<shader::Module> module, bool checks);

  const shader::Module &getModule() const { return *module; }
  const Uniforms &getGlobals() const { return globals; }

  /// These raise `KeyError` for a name that means nothing of the kind.
  const std::vector<const FunctionInfo *> &
  findFunctions(const std::string &name);
  const Type &findType(const std::string &name);
  const FunctionInfo &specialize(const FunctionInfo &function,
                                 const std::vector<std::string> &arguments);

  /// `key` stands for all that `generate` depends on.
  CompiledKernel &getKernel(StringRef key, Location location,
                            llvm::function_ref<KernelSource()> generate);

private:
  static std::shared_ptr<Program> share(std::unique_ptr<shader::Module> module,
                                        bool checks, StringRef diagnostics);
  CompiledKernel compile(const KernelSource &source, Location location);
  void warn(StringRef diagnostics);

  std::unique_ptr<shader::Module> module;
  bool checks;
  Uniforms globals;
  llvm::StringMap<std::vector<const FunctionInfo *>> functions;
  llvm::StringMap<const Type *> types;
  llvm::DenseMap<const FunctionInfo *, llvm::StringMap<const FunctionInfo *>>
      instances;
  llvm::StringMap<CompiledKernel> kernels;
  llvm::StringSet<> warnings;
};

/// Appends the bytes of `value`, which has no padding, to a cache's key.
template <typename T>
void appendToKey(llvm::SmallVectorImpl<char> &key, const T &value) {
  const char *bytes = reinterpret_cast<const char *>(&value);
  key.append(bytes, bytes + sizeof(T)); // NOLINT(bugprone-sizeof-expression)
}

} // namespace shader::python

#endif // SHADERDIALECT_PYTHON_NATIVE_PROGRAM_H
