// Turns an entry point's varying parameters and results into globals.
//
// The inputs are read at the start, and the outputs written at each `return`.
// Patches, streams and the arrays of a mesh are accessed where the source does.

#include "../Editing.h"
#include "../Rays/Rays.h"
#include "PatchFunctions.h"
#include "Payloads.h"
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

/// The globals of one stage. A hull shader shares them with its patch function.
struct StageGlobals {
  StageInterface::Globals inputs, outputs;
  GlobalOp controlPoint;
};

} // namespace

/// Reports what only Direct3D has.
static LogicalResult verifyForVulkan(const EntryPointLayout &layout) {
  FuncOp function = layout.function;
  PrimitiveModesAttr modes = getPrimitiveModes(function);
  if (modes.getPartitioning() == Partitioning::PowerOfTwo)
    return emitError(function.getLoc(),
                     "Vulkan has no 'pow2' partitioning; use 'integer'");
  if (!getStageInfo(*function.getStage()).hasStreams)
    return success();
  if (llvm::count_if(layout.varyings, [](const auto &varying) {
        return varying.output.type;
      }) > 1)
    return emitError(function.getLoc(),
                     "on Vulkan, a geometry shader has only one stream");
  if (modes.getInput() == Topology::None)
    return emitError(function.getLoc(), "on Vulkan, the patch of a geometry "
                                        "shader has at most three points");
  return success();
}

static LogicalResult lower(const EntryPointLayout &layout, SymbolTable &symbols,
                           StageGlobals &globals) {
  if (failed(verifyForVulkan(layout)))
    return failure();
  FuncOp function = layout.function;
  StageInterface inputs(function, symbols, SlotKind::Input, globals.inputs);
  StageInterface outputs(function, symbols, SlotKind::Output, globals.outputs);
  for (auto [index, varying] : llvm::enumerate(layout.varyings)) {
    if (getRole(varying.input.decorations) == VaryingRole::Payload)
      receivePayload(function, getSignature(function)[index], symbols);
    else if (varying.input.type)
      inputs.add(index, varying.input, varying.input.name);
    if (varying.output.type)
      outputs.add(index, varying.output,
                  (varying.input.type ? "out." : "") +
                      varying.output.name.str());
  }
  outputs.add(layout.varyings.size(), layout.result, "result");

  inputs.createGlobals();
  outputs.createGlobals();
  if (getStageInfo(*function.getStage()).writesPatches)
    globals.controlPoint = inputs.getBuiltin("SV_OutputControlPointID");
  function.walk(
      [&](ReturnOp exit) { outputs.writeOutputs(exit, globals.controlPoint); });
  if (failed(inputs.redirectRereads()) || failed(inputs.redirectParts()) ||
      failed(outputs.redirectParts()))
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
  DenseMap<StringAttr, StageGlobals> globals;
  auto getGlobals = [&](FuncOp function) -> StageGlobals & {
    FlatSymbolRefAttr patch = getPrimitiveModes(function).getPatchFunction();
    return globals[patch ? patch.getAttr() : function.getSymNameAttr()];
  };
  bool keepsSignatures = target.stageIO == shader::StageIOModel::Semantics;
  for (const EntryPointLayout &entryPoint : program->entryPoints)
    if (FuncOp function = entryPoint.function;
        getStageInfo(*function.getStage()).isRayTracing)
      lowerRayParameters(function, symbols, target);
    else if (failed(keepsSignatures
                        ? mendSignature(entryPoint)
                        : lower(entryPoint, symbols, getGlobals(function))))
      return signalPassFailure();
  if (keepsSignatures)
    return;
  for (const EntryPointLayout &entryPoint : program->entryPoints)
    if (FuncOp hull = entryPoint.function;
        FuncOp patch = findPatchFunction(hull, symbols))
      callPatchFunction(hull, patch, getGlobals(hull).controlPoint);
}
