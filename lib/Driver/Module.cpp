// Keeps a checked program for questions, and its text for compilations.

#include "ShaderDialect/Driver/Module.h"

#include "ShaderDialect/Driver/Options.h"
#include "ShaderDialect/Driver/Stack.h"
#include "ShaderDialect/Frontend/Basic/SourceManager.h"
#include "ShaderDialect/Frontend/Describer.h"
#include "ShaderDialect/Frontend/Lex/DiagnosticPrinter.h"
#include "ShaderDialect/Frontend/Modules/Program.h"

#include <mutex>

namespace shader {

struct Module::State {
  /// Checking is done on demand, so a question changes the program.
  template <typename Question>
  auto ask(std::string &diagnostics, Question question) {
    std::scoped_lock lock(mutex);
    decltype(question()) answer;
    runOnCompilerStack([&] { answer = question(); });
    diags.reset();
    diagnostics = std::exchange(log, {});
    return answer;
  }

  std::vector<std::string> arguments;
  std::vector<SourceText> texts;
  frontend::FrontendOptions options;
  std::vector<std::string> functionNames, typeNames;
  std::vector<VariableInfo> parameters;

  std::mutex mutex;
  std::string log;
  llvm::raw_string_ostream logStream{log};
  frontend::SourceManager sources;
  frontend::DiagnosticPrinter printer{logStream};
  frontend::DiagnosticEngine diags{sources, printer};
  frontend::Program program{options, sources, diags};
  frontend::Describer describer{program};
};

Module::Module(std::unique_ptr<State> state) : state(std::move(state)) {}
Module::~Module() = default;

std::unique_ptr<Module> Module::load(const std::vector<std::string> &arguments,
                                     const std::vector<SourceText> &sources,
                                     std::string &diagnostics) {
  llvm::Expected<Invocation> invocation = parseCommandLine(arguments);
  if (!invocation) {
    diagnostics = "error: " + toString(invocation.takeError()) + "\n";
    return nullptr;
  }
  const std::vector<Compilation> &runs = invocation->compilations;
  if (runs.size() != 1 || runs[0].output != OutputKind::None ||
      runs[0].readsIR || !runs[0].frontend.entryPoints.empty()) {
    diagnostics = "error: a module is loaded from Slang source, with no "
                  "target, entry point or output\n";
    return nullptr;
  }

  auto state = std::make_unique<State>();
  state->arguments = arguments;
  state->texts = sources;
  state->options = runs[0].frontend;
  for (const SourceText &text : sources)
    state->sources.addMemoryFile(text.path, text.text);
  bool isChecked = state->ask(diagnostics, [&] {
    if (!state->program.loadAndCheck())
      return false;
    state->describer.listNames(state->functionNames, state->typeNames);
    state->parameters = state->describer.getParameters();
    return true;
  });
  if (!isChecked)
    return nullptr;
  for (const std::string &path : state->sources.getFilesRead())
    state->texts.push_back({state->sources.getIdentity(path),
                            (*state->sources.open(path))->text.str()});

  // This adds the faults that only dataflow reveals, and obeys the flags about
  // warnings.
  CompileResult checked = runs[0].run(state->texts);
  diagnostics = std::move(checked.diagnostics);
  return std::unique_ptr<Module>(
      checked.succeeded ? new Module(std::move(state)) : nullptr);
}

std::unique_ptr<Module> Module::extend(const SourceText &input,
                                       std::string &diagnostics) const {
  std::vector<std::string> arguments = state->arguments;
  std::vector<SourceText> sources = state->texts;
  arguments.push_back(input.path);
  sources.push_back(input);
  return load(arguments, sources, diagnostics);
}

const std::vector<SourceText> &Module::getSources() const {
  return state->texts;
}

const std::vector<std::string> &Module::getArguments() const {
  return state->arguments;
}

const std::vector<std::string> &Module::getFunctionNames() const {
  return state->functionNames;
}

const std::vector<std::string> &Module::getTypeNames() const {
  return state->typeNames;
}

const std::vector<VariableInfo> &Module::getParameters() const {
  return state->parameters;
}

std::vector<const FunctionInfo *>
Module::findFunctions(const std::string &name, std::string &diagnostics) const {
  return state->ask(diagnostics,
                    [&] { return state->describer.findFunctions(name); });
}

const TypeInfo *Module::findType(const std::string &name,
                                 std::string &diagnostics) const {
  return state->ask(diagnostics,
                    [&] { return state->describer.findType(name); });
}

const FunctionInfo *
Module::specialize(const FunctionInfo &function,
                   const std::vector<std::string> &arguments,
                   std::string &diagnostics) const {
  return state->ask(diagnostics, [&] {
    return state->describer.specialize(function, arguments);
  });
}

CompileResult Module::compile(const std::string &entryPoint,
                              const std::vector<std::string> &arguments,
                              const std::vector<SourceText> &inputs) const {
  std::vector<std::string> all = state->arguments;
  std::vector<SourceText> sources = state->texts;
  for (const SourceText &input : inputs) {
    all.push_back(input.path);
    sources.push_back(input);
  }
  llvm::append_range(all, arguments);
  all.insert(all.end(), {"-entry", entryPoint, "-reflection-json", "-"});
  return shader::compile(all, sources);
}

} // namespace shader
