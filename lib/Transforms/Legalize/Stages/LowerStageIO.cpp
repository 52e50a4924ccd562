// Turns an entry point's varying parameters and results into globals.
//
// The inputs are read at the start, and the outputs written at each `return`.

#include "../Editing.h"
#include "../Rays/Rays.h"
#include "Semantics.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"
#include "StageInterface.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_LOWERSTAGEIOPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

namespace {
struct LowerStageIO : slangir::impl::LowerStageIOPassBase<LowerStageIO> {
  void runOnOperation() override;
};

} // namespace

static LogicalResult lower(const EntryPointLayout &layout,
                           SymbolTable &symbols) {
  FuncOp function = layout.function;
  StageInterface inputs(function, symbols, SlotKind::Input);
  StageInterface outputs(function, symbols, SlotKind::Output);
  for (auto [index, varying] : llvm::enumerate(layout.varyings)) {
    if (varying.input.type)
      inputs.add(index, varying.input, varying.input.name);
    if (varying.output.type)
      outputs.add(index, varying.output,
                  (varying.input.type ? "out." : "") +
                      varying.output.name.str());
  }
  outputs.add(layout.varyings.size(), layout.result, "result");

  inputs.createGlobals();
  outputs.createGlobals();
  function.walk([&](ReturnOp exit) { outputs.writeOutputs(exit); });
  if (failed(inputs.redirectRereads()))
    return failure();
  inputs.readInputs();

  auto isVarying = [&](const SourceParameter &parameter) {
    return !parameter.attribute ||
           !isUniformParameter(function, parameter.attribute, parameter.type);
  };
  // What is still used has no leaves, and so holds nothing.
  auto builder = OpBuilder::atBlockBegin(&function.getBody().front());
  for (SourceParameter parameter : getSignature(function))
    if (parameter.argument && !parameter.argument.use_empty() &&
        isVarying(parameter))
      parameter.argument.replaceAllUsesWith(
          createUndef(builder, parameter.location, parameter.type));
  eraseFromSignature(function, isVarying);
  function.removeResultDecorationsAttr();
  return success();
}

void LowerStageIO::runOnOperation() {
  FailureOr<ProgramLayout> program = ProgramLayout::compute(getOperation());
  if (failed(program))
    return signalPassFailure();
  const shader::TargetInfo &target = *program->options.target;
  SymbolTable symbols(getOperation());
  for (const EntryPointLayout &entryPoint : program->entryPoints)
    if (FuncOp function = entryPoint.function;
        getStageInfo(*function.getStage()).isRayTracing)
      lowerRayParameters(function, symbols, target);
    else if (target.stageIO == shader::StageIOModel::Semantics)
      mendSignature(entryPoint);
    else if (failed(lower(entryPoint, symbols)))
      return signalPassFailure();
}
