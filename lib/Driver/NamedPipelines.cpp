// Gives the pipelines names and options that shader-opt can parse. Each is a
// pass that builds its list once it sees the module, which says what is left.

#include "ShaderDialect/Driver/Pipelines.h"
#include "ShaderDialect/Driver/Registration.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;
using namespace shader;
using slangir::Phase;
namespace cl = llvm::cl;

namespace {

struct NamedPipeline {
  StringLiteral name;
  StringLiteral description;
  std::optional<Phase> last;
  /// Where empty, the module's.
  StringLiteral defaultTarget = "";
};

class PipelinePass : public PassWrapper<PipelinePass, OperationPass<ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PipelinePass)

  explicit PipelinePass(const NamedPipeline &pipeline) : pipeline(pipeline) {}
  PipelinePass(const PipelinePass &other)
      : PassWrapper(other), pipeline(other.pipeline) {}

  StringRef getArgument() const override { return pipeline.name; }
  StringRef getDescription() const override { return pipeline.description; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registerDialects(registry);
  }
  void runOnOperation() override;

private:
  const NamedPipeline &pipeline;
  Option<std::string> target{*this, "target",
                             cl::init(pipeline.defaultTarget.str()),
                             cl::desc("The target, such as hlsl")};
  Option<bool> optimize{*this, "optimize", cl::init(true),
                        cl::desc("Do more than correct code needs")};
  Option<unsigned> tapeBudget{
      *this, "tape-budget", cl::init(PipelineOptions().tapeBudget),
      cl::desc("Per-thread bytes for a backward derivative's tapes")};
  Option<bool> reportCheckpoints{
      *this, "report-checkpoints",
      cl::desc("Report what each backward derivative stores")};
};

} // namespace

void PipelinePass::runOnOperation() {
  ModuleOp module = getOperation();
  if (failed(slangir::selectTarget(module, target)))
    return signalPassFailure();
  PipelineOptions options{.target = slangir::getTargetInfo(module).id,
                          .optimize = optimize,
                          .tapeBudget = tapeBudget,
                          .reportCheckpoints = reportCheckpoints};
  OpPassManager pm(ModuleOp::getOperationName());
  if (failed(buildPipeline(pm, module, options, pipeline.last)) ||
      failed(runPipeline(pm, module)))
    return signalPassFailure();
  if (pipeline.last > slangir::getPhase(module))
    slangir::setPhase(module, *pipeline.last);
}

void shader::registerPipelines() {
  static constexpr NamedPipeline pipelines[] = {
      {"slangir-specialize", "Compile as far as concrete code",
       Phase::Specialized},
      {"slangir-autodiff", "Compile as far as code with its derivatives",
       Phase::Differentiated},
      {"slangir-to-spirv", "Compile to the spirv dialect", {}, "spirv"},
      {"slangir-to-emitc", "Compile to the emitc dialect", {}, "hlsl"},
      {"slangir-to-llvm", "Compile to the llvm dialect", {}, "ptx"}};
  for (const NamedPipeline &pipeline : pipelines)
    registerPass([&] { return std::make_unique<PipelinePass>(pipeline); });
}
