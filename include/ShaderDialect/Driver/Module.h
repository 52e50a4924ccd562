// A program that is loaded once, asked about, and compiled many times. This
// header needs only the standard library.

#ifndef SHADERDIALECT_DRIVER_MODULE_H
#define SHADERDIALECT_DRIVER_MODULE_H

#include "ShaderDialect/Driver/Compiler.h"
#include "ShaderDialect/Support/Declarations.h"

#include <memory>

namespace shader {

/// Any number of threads may use a module at once. What it returns lives as
/// long as it does. A call that takes `diagnostics` replaces their text.
class Module {
public:
  /// Reads and checks the inputs among `arguments`, which are those of the
  /// command line without a target. Returns null after an error.
  static std::unique_ptr<Module> load(const std::vector<std::string> &arguments,
                                      const std::vector<SourceText> &sources,
                                      std::string &diagnostics);
  ~Module();

  /// The same module with one more input.
  std::unique_ptr<Module> extend(const SourceText &input,
                                 std::string &diagnostics) const;

  /// Every file of the module, as it was when it was loaded. With the
  /// arguments, they decide all that the module compiles to.
  const std::vector<SourceText> &getSources() const;
  const std::vector<std::string> &getArguments() const;

  /// The qualified names that the inputs declare, such as `Layer.apply`.
  const std::vector<std::string> &getFunctionNames() const;
  const std::vector<std::string> &getTypeNames() const;
  /// The uniform globals and specialization constants, those of imports
  /// included.
  const std::vector<VariableInfo> &getParameters() const;

  /// The overloads of a name such as `shade`, `Layer<3>.apply` or `mix<half>`.
  std::vector<const FunctionInfo *>
  findFunctions(const std::string &name, std::string &diagnostics) const;
  const TypeInfo *findType(const std::string &name,
                           std::string &diagnostics) const;
  /// `function` with the source text `arguments` for its generic parameters, or
  /// null if they do not suit it.
  const FunctionInfo *specialize(const FunctionInfo &function,
                                 const std::vector<std::string> &arguments,
                                 std::string &diagnostics) const;

  /// Compiles an entry point, with reflection. `arguments` name the target, as
  /// `Device::getCompileArguments` does. `inputs` join the module for this
  /// call, and may define the entry point.
  CompileResult compile(const std::string &entryPoint,
                        const std::vector<std::string> &arguments,
                        const std::vector<SourceText> &inputs = {}) const;

private:
  struct State;
  explicit Module(std::unique_ptr<State> state);

  std::unique_ptr<State> state;
};

} // namespace shader

#endif // SHADERDIALECT_DRIVER_MODULE_H
