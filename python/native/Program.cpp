// Loads modules, and compiles and caches their kernels.

#include "Program.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

#include <deque>
#include <map>

namespace shader::python {

/// Programs that nothing refers to are kept this long, in loads.
static constexpr size_t numRecentPrograms = 32;

static bool isSystemValue(const VariableInfo &variable) {
  const std::vector<VariableInfo> &fields = variable.type->fields;
  return StringRef(variable.semantic).starts_with_insensitive("SV_") ||
         (!fields.empty() && llvm::all_of(fields, isSystemValue));
}

void addUniforms(ArrayRef<VariableInfo> variables, Uniforms &uniforms) {
  for (const VariableInfo &variable : variables) {
    if (isSystemValue(variable))
      continue;
    if (!variable.isTransparent) {
      uniforms.push_back({&variable, variable.name});
      continue;
    }
    for (const VariableInfo &field : variable.type->element->fields)
      uniforms.push_back({&field, variable.name + "." + field.name});
  }
}

[[noreturn]] static void throwCompileError(StringRef diagnostics) {
  throwError(importFromPackage("_errors", "CompileError"), diagnostics.rtrim());
}

template <typename Work>
static auto runWithoutGIL(Work work) {
  nb::gil_scoped_release unlocked;
  return work();
}

//===----------------------------------------------------------------------===//
// Loading
//===----------------------------------------------------------------------===//

Program::Program(std::unique_ptr<shader::Module> module, bool checks)
    : module(std::move(module)), checks(checks) {
  addUniforms(this->module->getParameters(), globals);
}

std::shared_ptr<Program> Program::share(std::unique_ptr<shader::Module> module,
                                        bool checks, StringRef diagnostics) {
  if (!module)
    throwCompileError(diagnostics);
  static auto &recent = *new std::deque<std::shared_ptr<Program>>;
  auto known = llvm::find_if(recent, [&](const auto &other) {
    return other->checks == checks &&
           other->module->getArguments() == module->getArguments() &&
           other->module->getSources() == module->getSources();
  });
  std::shared_ptr<Program> program;
  if (known == recent.end()) {
    program = std::make_shared<Program>(std::move(module), checks);
  } else {
    program = std::move(*known);
    recent.erase(known);
  }
  recent.push_front(program);
  recent.resize(std::min(recent.size(), numRecentPrograms));
  program->warnings.clear();
  program->warn(diagnostics);
  return program;
}

std::shared_ptr<Program>
Program::load(const std::vector<std::string> &arguments,
              const std::vector<SourceText> &sources, bool checks) {
  std::string diagnostics;
  auto module = runWithoutGIL(
      [&] { return shader::Module::load(arguments, sources, diagnostics); });
  return share(std::move(module), checks, diagnostics);
}

std::shared_ptr<Program> Program::extend(const std::string &text) const {
  std::string diagnostics;
  SourceText input = {
      "<extension " + std::to_string(module->getSources().size()) + ">", text};
  auto extended =
      runWithoutGIL([&] { return module->extend(input, diagnostics); });
  auto program = share(std::move(extended), checks, "");
  program->warnings = warnings;
  program->warn(diagnostics);
  return program;
}

/// Each kernel's compilation repeats what the module's has said.
void Program::warn(StringRef diagnostics) {
  SmallVector<std::string> messages;
  for (StringRef line : llvm::split(diagnostics.rtrim(), '\n')) {
    if (messages.empty() || line.contains(": warning"))
      messages.emplace_back(line);
    else
      messages.back() += ("\n" + line).str();
  }
  for (const std::string &message : messages)
    if (!message.empty() && warnings.insert(message).second)
      importFromPackage("_errors",
                        "warn")(nb::bytes(message.data(), message.size()));
}

//===----------------------------------------------------------------------===//
// Names
//===----------------------------------------------------------------------===//

[[noreturn]] static void throwUnknownName(StringRef name, StringRef kind,
                                          StringRef diagnostics) {
  StringRef reason = diagnostics.split('\n').first.split("error").second;
  reason = reason.split(": ").second;
  throwError(PyExc_KeyError, "the module has no " + kind + " '" + name + "'" +
                                 (reason.empty() ? "" : ": ") + reason);
}

const std::vector<const FunctionInfo *> &
Program::findFunctions(const std::string &name) {
  if (auto known = functions.find(name); known != functions.end())
    return known->second;
  std::string diagnostics;
  auto found = module->findFunctions(name, diagnostics);
  if (found.empty())
    throwUnknownName(name, "function", diagnostics);
  return functions[name] = std::move(found);
}

const Type &Program::findType(const std::string &name) {
  if (const Type *known = types.lookup(name))
    return *known;
  std::string diagnostics;
  const Type *type = module->findType(name, diagnostics);
  if (!type)
    throwUnknownName(name, "type", diagnostics);
  return *(types[name] = type);
}

const FunctionInfo &
Program::specialize(const FunctionInfo &function,
                    const std::vector<std::string> &arguments) {
  std::string spelling = llvm::join(arguments, ", ");
  const FunctionInfo *&instance = instances[&function][spelling];
  std::string diagnostics;
  if (!instance)
    instance = module->specialize(function, arguments, diagnostics);
  if (!instance)
    throwTypeError("the arguments call for " + function.name + "<" + spelling +
                   ">, but " + StringRef(diagnostics).rtrim());
  return *instance;
}

//===----------------------------------------------------------------------===//
// Kernels
//===----------------------------------------------------------------------===//

/// Devices stay open, as a driver may be gone by the time that statics are.
static runtime::Device &getDevice(Location location) {
  static auto &devices = *new std::map<std::pair<runtime::DeviceKind, int>,
                                       std::unique_ptr<runtime::Device>>;
  auto &device = devices[{location.kind, location.index}];
  if (!device)
    device = getOrThrow(runtime::Device::open(
        {.kind = location.kind,
         .index = static_cast<unsigned>(location.index)}));
  return *device;
}

/// `path` is a name in `record`, or two with a dot between them.
static bool isUsed(const runtime::Parameter &record, StringRef path) {
  auto [name, rest] = path.split('.');
  std::optional<runtime::Parameter::Place> place = record.find(name);
  if (!place || !place->parameter->isUsed)
    return false;
  const runtime::Parameter &found = *place->parameter;
  bool isGroup = found.kind == runtime::Parameter::Kind::Group;
  return rest.empty() || isUsed(isGroup ? found.getElement() : found, rest);
}

CompiledKernel Program::compile(const KernelSource &source, Location location) {
  runtime::Device &device = getDevice(location);
  auto bounds = checks ? runtime::Bounds::Report : runtime::Bounds::Guard;
  std::vector<std::string> arguments = device.getCompileArguments(bounds);
  // Arrays are packed, whatever the device.
  if (location.kind == runtime::DeviceKind::Vulkan)
    arguments.emplace_back("-fvk-use-scalar-layout");
  std::vector<SourceText> inputs;
  if (!source.text.empty())
    inputs.push_back({"<call>", source.text});
  if (llvm::is_contained(module->getArguments(), "-dump-ir"))
    llvm::errs() << source.text;
  CompileResult result = runWithoutGIL(
      [&] { return module->compile(source.entryPoint, arguments, inputs); });
  if (!result.succeeded)
    throwCompileError(result.diagnostics);
  warn(result.diagnostics);

  // A kernel has the name of its function, without scopes or arguments.
  StringRef name = StringRef(source.entryPoint).split('<').first;
  name = name.substr(name.find_last_of(".:") + 1);
  CompiledKernel compiled = {
      &device, getOrThrow(runWithoutGIL([&] {
        return device.load({name, result.code, result.reflection, bounds});
      }))};
  // A CUDA graph may launch it after the module is gone.
  static auto &retained = *new std::vector<std::shared_ptr<runtime::Kernel>>;
  if (location.kind == runtime::DeviceKind::CUDA)
    retained.push_back(compiled.kernel);

  compiled.defaults = compiled.kernel->createBlock();
  const runtime::Parameter &parameters = compiled.kernel->getParameters();
  compiled.parameterNames = source.parameterNames;
  for (const std::string &parameter : source.parameterNames)
    compiled.places.push_back(parameters.find(parameter));
  for (const Uniform &global : globals)
    if (!global.variable->hasDefault && isUsed(parameters, global.path))
      compiled.usedGlobals.push_back(global.variable->name);
    else if (global.variable->hasDefault &&
             location.kind == runtime::DeviceKind::Vulkan)
      compiled.fixedGlobals.push_back(global.variable->name);
  return compiled;
}

CompiledKernel &
Program::getKernel(StringRef key, Location location,
                   llvm::function_ref<KernelSource()> generate) {
  llvm::SmallString<256> fullKey(key);
  appendToKey(fullKey, location.kind);
  appendToKey(fullKey, location.index);
  if (auto known = kernels.find(fullKey); known != kernels.end())
    return known->second;
  // Another thread may finish the same kernel first, and then that one stays.
  CompiledKernel compiled = compile(generate(), location);
  return kernels.try_emplace(fullKey, std::move(compiled)).first->second;
}

} // namespace shader::python
