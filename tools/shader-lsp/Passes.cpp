// Generates IR for an analysis, and runs as much of the pipeline as says
// something about the source on every target.

#include "Passes.h"

#include "ShaderDialect/Dialect/AutodiffOps.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Driver/Pipelines.h"
#include "ShaderDialect/Driver/Registration.h"
#include "ShaderDialect/Frontend/Frontend.h"
#include "ShaderDialect/Frontend/IRGen/IRGen.h"

#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/StringExtras.h"

namespace shader::server {

namespace ir = mlir::slangir;

namespace {
class DerivativeCheck {
public:
  DerivativeCheck(Analysis &analysis, mlir::ModuleOp module)
      : analysis(analysis), module(module),
        options(analysis.options.compilation.pipeline) {
    options.reportCheckpoints = true;
  }

  void run();

private:
  SourceLoc find(mlir::Location loc) const;
  bool chooseRoots();
  bool runUpTo(ir::Phase phase);
  bool specialize();
  void differentiate();

  Analysis &analysis;
  mlir::ModuleOp module;
  PipelineOptions options;
};
} // namespace

SourceLoc DerivativeCheck::find(mlir::Location loc) const {
  auto position = loc->findInstanceOf<mlir::FileLineColLoc>();
  return position
             ? analysis.sources.find({position.getFilename(),
                                      position.getLine(), position.getColumn()})
             : SourceLoc();
}

static bool takesDerivative(ir::FuncOp function) {
  return function
      .walk([](mlir::Operation *op) {
        return isa<ir::ForwardDifferentiateOp, ir::BackwardDifferentiateOp,
                   ir::PrimalPassOp, ir::PropagatePassOp>(op)
                   ? mlir::WalkResult::interrupt()
                   : mlir::WalkResult::advance();
      })
      .wasInterrupted();
}

/// Keeps the functions of the root's module, although no entry point may call
/// them yet. Returns whether the module takes a derivative at all.
bool DerivativeCheck::chooseRoots() {
  if (analysis.index.chosenDerivatives.empty())
    return false;
  llvm::StringSet<> files;
  for (Decl *member : analysis.program.getModules().front()->members)
    files.insert(analysis.sources.getPresumedLoc(member->loc).path);
  auto isOwn = [&](mlir::Operation *op) {
    auto position = op->getLoc()->findInstanceOf<mlir::FileLineColLoc>();
    return position && files.contains(position.getFilename());
  };
  bool isWorthwhile = false;
  module.walk<mlir::WalkOrder::PreOrder>([&](ir::FuncOp function) {
    isWorthwhile |= isOwn(function) && takesDerivative(function);
    return mlir::WalkResult::skip();
  });
  bool hasEntryPoint =
      llvm::any_of(module.getOps<ir::FuncOp>(),
                   [](ir::FuncOp function) { return function.isRoot(); });
  for (ir::FuncOp function : module.getOps<ir::FuncOp>())
    if (isWorthwhile && isOwn(function) && !function.isDeclaration() &&
        (!hasEntryPoint || takesDerivative(function)))
      function.setExported(true);
  return isWorthwhile;
}

bool DerivativeCheck::runUpTo(ir::Phase phase) {
  mlir::PassManager pm(module.getContext());
  pm.enableVerifier(false);
  return succeeded(buildPipeline(pm, module, options, phase)) &&
         succeeded(pm.run(module));
}

/// What fails here may only lack another target, or a module to link with.
bool DerivativeCheck::specialize() {
  mlir::ScopedDiagnosticHandler silence(module.getContext(),
                                        [](mlir::Diagnostic &) {});
  return runUpTo(ir::Phase::Specialized);
}

void DerivativeCheck::differentiate() {
  std::map<SourceLoc, std::vector<Diagnostic>> checkpoints;
  mlir::SymbolTable symbols(module);
  for (ir::FuncOp function : module.getOps<ir::FuncOp>())
    if (ir::DerivativeAttr request = function.getDerivativeAttr();
        request && request.getMode() != ir::DerivativeMode::Forward)
      if (auto *primal = symbols.lookup(request.getPrimal().getAttr()))
        checkpoints.try_emplace(find(primal->getLoc()));

  // A function's total is followed by its items, which start with their size.
  std::vector<Diagnostic> *notes = nullptr;
  mlir::ScopedDiagnosticHandler collect(
      module.getContext(), [&](mlir::Diagnostic &remark) {
        if (remark.getSeverity() != mlir::DiagnosticSeverity::Remark)
          return mlir::failure();
        Diagnostic note{.severity = Severity::Note,
                        .message = remark.str(),
                        .loc = find(remark.getLocation())};
        if (!StringRef(note.message).contains(" bytes"))
          return mlir::success();
        if (!notes || !llvm::isDigit(note.message.front()))
          notes = &checkpoints[note.loc];
        notes->push_back(std::move(note));
        return mlir::success();
      });
  if (runUpTo(ir::Phase::Differentiated))
    analysis.passes.checkpoints = std::move(checkpoints);
}

void DerivativeCheck::run() {
  if (chooseRoots() && specialize())
    differentiate();
}

void runPasses(Analysis &analysis) {
  if (std::exchange(analysis.passes.haveRun, true) ||
      analysis.diags.hasErrors())
    return;
  mlir::DialectRegistry registry;
  registerDialects(registry);
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  context.printOpOnDiagnostic(false);
  DiagnosticForwarder forwarder(context, analysis.diags);
  mlir::OwningOpRef<mlir::ModuleOp> module =
      generateIR(analysis.program, context);
  if (analysis.diags.hasErrors())
    return;
  mlir::PassManager pm(&context);
  pm.enableVerifier(false);
  buildDiagnosePipeline(pm);
  if (succeeded(pm.run(*module)))
    DerivativeCheck(analysis, *module).run();
}

} // namespace shader::server
