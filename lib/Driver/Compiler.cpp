// Runs one compilation: import, passes, emission.

#include "ShaderDialect/Driver/Compiler.h"

#include "ShaderDialect/Dialect/Format.h"
#include "ShaderDialect/Driver/Options.h"
#include "ShaderDialect/Driver/Pipelines.h"
#include "ShaderDialect/Driver/Registration.h"
#include "ShaderDialect/Driver/Stack.h"
#include "ShaderDialect/Frontend/Basic/SourceManager.h"
#include "ShaderDialect/Frontend/Frontend.h"
#include "ShaderDialect/Frontend/Lex/DiagnosticPrinter.h"
#include "ShaderDialect/Transforms/Diagnose/Warnings.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Support/Timing.h"
#include "llvm/Support/BuryPointer.h"

using namespace mlir;
using namespace shader;

namespace {

/// Everything that one compilation owns.
class Compiler {
public:
  Compiler(const Compilation &options, ArrayRef<SourceText> texts);

  CompileResult run();

private:
  LogicalResult import();
  LogicalResult parseIR(StringRef path);
  LogicalResult runPasses(TimingScope &timing);
  LogicalResult emit();
  LogicalResult runStages();
  OpPrintingFlags getPrintingFlags() const {
    return OpPrintingFlags().enableDebugInfo(options.printsLocations);
  }

  const Compilation &options;
  /// `sources` refers to the text of its macros, which any pass may quote.
  frontend::FrontendOptions frontendOptions = options.frontend;
  CompileResult result;
  llvm::raw_string_ostream log{result.diagnostics};
  frontend::SourceManager sources;
  frontend::DiagnosticPrinter printer{log};
  frontend::DiagnosticEngine diags{sources, printer};
  // A thread pool costs more to start than it saves on a shader.
  MLIRContext context{MLIRContext::Threading::DISABLED};
  frontend::DiagnosticForwarder forwarder{context, diags};
  OwningOpRef<ModuleOp> module;
};

} // namespace

Compiler::Compiler(const Compilation &options, ArrayRef<SourceText> texts)
    : options(options) {
  for (const SourceText &text : texts)
    sources.addMemoryFile(text.path, text.text);
  options.applyWarningOptions(diags);
  context.printOpOnDiagnostic(options.validatesIR);
  // A dialect is only loaded once something needs it.
  DialectRegistry registry;
  registerDialects(registry);
  context.appendDialectRegistry(registry);
}

LogicalResult Compiler::parseIR(StringRef path) {
  auto file = sources.open(path);
  if (!file)
    return emitError(UnknownLoc::get(&context))
           << "cannot read '" << path << "': " << file.getError().message();
  module = slangir::parseModule((*file)->text, &context, (*file)->path);
  return success(module.get() != nullptr);
}

LogicalResult Compiler::import() {
  if (options.readsIR)
    return parseIR(options.frontend.inputs.front());
  frontendOptions.emitAllFunctions = options.output == OutputKind::None ||
                                     options.frontend.entryPoints.empty();
  module = frontend::importSlang(frontendOptions, sources, diags, context);
  return success(module &&
                 (!options.validatesIR || succeeded(verify(*module))));
}

LogicalResult Compiler::runPasses(TimingScope &timing) {
  PassManager pm(&context);
  // The frontend's output is trusted; IR that a person wrote is not.
  pm.enableVerifier(options.validatesIR || options.readsIR);
  if (options.timesPasses)
    pm.enableTiming(timing);
  if (options.dumpsIR)
    pm.enableIRPrinting(
        [](Pass *, Operation *) { return false; },
        [](Pass *, Operation *) { return true; }, /*printModuleScope=*/false,
        /*printAfterOnlyOnChange=*/true, /*printAfterOnlyOnFailure=*/false,
        llvm::errs(), getPrintingFlags());
  PipelineOptions pipeline = options.pipeline;
  pipeline.reflection = options.reflects ? &result.reflection : nullptr;
  pipeline.reflectUse = !options.frontend.entryPoints.empty();
  if (options.output == OutputKind::None && !options.reflects)
    buildDiagnosePipeline(pm);
  else if (failed(buildPipeline(pm, *module, pipeline)))
    return failure();
  return pm.run(*module);
}

LogicalResult Compiler::emit() {
  llvm::raw_string_ostream os(result.code);
  if (options.output == OutputKind::IR)
    module->print(os, getPrintingFlags());
  if (options.output == OutputKind::None || options.output == OutputKind::IR)
    return success();
  bool isAssembly = options.output == OutputKind::Assembly;
  if (failed(getBackend(options.pipeline.target)
                 .write(*module, options.pipeline, isAssembly, os)))
    return failure();
  if (options.embedding)
    result.code = options.embedding.format(
        result.code,
        isAssembly ||
            getTargetInfo(options.pipeline.target).assemblyExtensions.empty());
  return success();
}

LogicalResult Compiler::runStages() {
  DefaultTimingManager timers;
  timers.setEnabled(options.timesPasses);
  TimingScope timing = timers.getRootScope();
  {
    TimingScope scope = timing.nest("Import");
    if (failed(import()))
      return failure();
  }
  if (options.dumpsIR)
    module->print(llvm::errs(), getPrintingFlags());
  if (options.runsPasses && failed(runPasses(timing)))
    return failure();
  TimingScope scope = timing.nest("Emit");
  return emit();
}

CompileResult Compiler::run() {
  result.succeeded = succeeded(runStages()) && !diags.hasErrors();
  result.dependencies = sources.getFilesRead();
  if (!result.succeeded) {
    result.code.clear();
    result.reflection.clear();
  }
  return std::move(result);
}

void Compilation::applyWarningOptions(frontend::DiagnosticEngine &diags) const {
  for (unsigned code : disabledWarnings)
    diags.disableWarning(code);
  diags.treatWarningAsError(slangir::lostDerivativeWarning);
  for (unsigned code : warningsAsErrors)
    diags.treatWarningAsError(code);
  if (allWarningsAreErrors)
    diags.treatAllWarningsAsErrors();
}

CompileResult Compilation::run(ArrayRef<SourceText> sources) const {
  CompileResult result;
  runOnCompilerStack([&] {
    auto compiler = std::make_unique<Compiler>(*this, sources);
    result = compiler->run();
    if (leaksMemory)
      llvm::BuryPointer(std::move(compiler));
  });
  return result;
}

CompileResult shader::compile(const std::vector<std::string> &arguments,
                              const std::vector<SourceText> &sources) {
  llvm::Expected<Invocation> invocation = parseCommandLine(arguments);
  if (!invocation)
    return {.diagnostics = "error: " + toString(invocation.takeError()) + "\n"};
  if (invocation->compilations.size() != 1)
    return {.diagnostics = "error: one call compiles exactly one output\n"};
  return invocation->compilations.front().run(sources);
}
