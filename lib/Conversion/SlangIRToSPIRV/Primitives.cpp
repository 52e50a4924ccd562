// The execution modes and the decorations of geometry, hull, domain and mesh
// shaders.

#include "Converter.h"

#include "ShaderDialect/Layout/Roles.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_spirv;
using spirv::ExecutionMode;

/// Each is in the order of its enumeration, without `None`.
static constexpr ExecutionMode
    geometryInputs[] = {ExecutionMode::InputPoints, ExecutionMode::InputLines,
                        ExecutionMode::Triangles,
                        ExecutionMode::InputLinesAdjacency,
                        ExecutionMode::InputTrianglesAdjacency},
    geometryOutputs[] = {ExecutionMode::OutputPoints,
                         ExecutionMode::OutputLineStrip,
                         ExecutionMode::OutputTriangleStrip},
    meshOutputs[] = {ExecutionMode::OutputPoints, ExecutionMode::OutputLinesEXT,
                     ExecutionMode::OutputTrianglesEXT},
    patchDomains[] = {ExecutionMode::Triangles, ExecutionMode::Quads,
                      ExecutionMode::Isolines},
    spacings[] = {ExecutionMode::SpacingEqual,
                  ExecutionMode::SpacingFractionalEven,
                  ExecutionMode::SpacingFractionalOdd};

void Converter::addPrimitiveModes(FuncOp op, ArrayRef<const Global *> used) {
  const StageInfo &stage = getStageInfo(*op.getStage());
  PrimitiveModesAttr modes = getPrimitiveModes(op);
  StringAttr symbol = functions[op.getSymNameAttr()].symbol;
  auto addCount = [&](ExecutionMode mode, std::optional<int64_t> count) {
    if (count)
      b.addExecutionMode(symbol, mode, static_cast<int32_t>(*count));
  };
  auto addChoice = [&](ArrayRef<ExecutionMode> choices, auto choice) {
    if (size_t index = llvm::to_underlying(choice);
        index != 0 && index <= choices.size())
      b.addExecutionMode(symbol, choices[index - 1]);
  };

  addCount(ExecutionMode::OutputVertices, modes.getVertices().getKnown());
  if (stage.buildsMeshes) {
    addCount(ExecutionMode::OutputPrimitivesEXT,
             modes.getPrimitives().getKnown());
    return addChoice(meshOutputs, modes.getOutput());
  }
  if (llvm::any_of(used, [&](const Global *global) {
        return global->op->getAttr("built_in") == b.getStringAttr("PointSize");
      }))
    b.requirements.add(stage.hasStreams
                           ? spirv::Capability::GeometryPointSize
                           : spirv::Capability::TessellationPointSize);
  if (stage.hasStreams) {
    addCount(ExecutionMode::Invocations,
             modes.getInstances().getKnown().value_or(1));
    addChoice(geometryInputs, modes.getInput());
    return addChoice(geometryOutputs, modes.getOutput());
  }
  addChoice(patchDomains, modes.getDomain());
  addChoice(spacings, std::max(modes.getPartitioning(), Partitioning::Integer));
  if (modes.getOutput() == Topology::Point)
    b.addExecutionMode(symbol, ExecutionMode::PointMode);
  if (modes.getOutput() == Topology::Clockwise)
    b.addExecutionMode(symbol, ExecutionMode::VertexOrderCw);
  if (modes.getOutput() == Topology::CounterClockwise)
    b.addExecutionMode(symbol, ExecutionMode::VertexOrderCcw);
}

void Converter::decorateRole(Global &global, VaryingRole role) {
  if (role == VaryingRole::PatchConstant)
    global.op->setAttr("patch", b.getUnitAttr());
  if (role == VaryingRole::Primitives)
    global.op->setAttr("per_primitive_e_x_t", b.getUnitAttr());
}
