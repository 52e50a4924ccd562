// Checks the parameters of the stages that work on whole primitives against
// their attributes, and records what the parameters imply.

#include "PatchFunctions.h"
#include "Payloads.h"
#include "ShaderDialect/Layout/Roles.h"
#include "ShaderDialect/Layout/SystemValues.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_DESCRIBEPRIMITIVESPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

/// Direct3D's limits for a patch and for streams, and far more than any device
/// has for a mesh.
static constexpr int64_t mostControlPoints = 32, mostStreams = 4,
                         mostMeshElements = 4096;

namespace {

class PrimitiveDescriber {
public:
  explicit PrimitiveDescriber(FuncOp function)
      : function(function), stage(getStageInfo(*function.getStage())),
        modes(getPrimitiveModes(function).getValues()) {}

  LogicalResult run();
  /// Checks the patches of `patch`, which has run too, against this hull's.
  LogicalResult matchPatchFunction(PrimitiveDescriber &patch);

private:
  struct Parameter {
    VaryingRole role;
    Type type;
    Location loc;
  };

  FailureOr<DecorationsAttr> addOrdinary(DecorationsAttr decorations,
                                         Direction direction, Type type,
                                         Location loc);
  LogicalResult addSpecial(ParameterAttr source, Type type, Location loc);
  LogicalResult checkSize(const Parameter &parameter);
  LogicalResult checkCount(IntegerExprAttr count, StringRef attribute,
                           int64_t most);
  LogicalResult finishGeometry();
  LogicalResult finishMesh();
  const Parameter *find(VaryingRole role) const;
  InFlightDiagnostic lacks() {
    return emitError(function.getLoc())
           << "the " << stage.name << " shader '" << function.getDisplayName()
           << "' needs ";
  }

  FuncOp function;
  const StageInfo &stage;
  PrimitiveModesAttr::Values modes;
  /// Those that have a role, and the result if that has one.
  SmallVector<Parameter> parameters;
};

} // namespace

const PrimitiveDescriber::Parameter *
PrimitiveDescriber::find(VaryingRole role) const {
  const auto *found = std::ranges::find(parameters, role, &Parameter::role);
  return found == parameters.end() ? nullptr : found;
}

/// Gives a varying without a role the one that its stage implies.
FailureOr<DecorationsAttr>
PrimitiveDescriber::addOrdinary(DecorationsAttr decorations,
                                Direction direction, Type type, Location loc) {
  bool isOutput = direction != Direction::In;
  if (isOutput && (stage.hasStreams || stage.buildsMeshes))
    return emitError(loc)
           << "a " << stage.name << " shader has no outputs but "
           << (stage.hasStreams ? "its streams"
                                : "its 'vertices', 'indices' and 'primitives'");
  if (!stage.tessellates || isOutput != stage.writesPatches)
    return decorations;
  if (direction == Direction::InOut)
    return emitError(loc, "a hull shader cannot have an 'inout' parameter");
  Decorations values = decorations.getValues();
  values.varying.role = isOutput && !modes.isPatchFunction
                            ? VaryingRole::ControlPoint
                            : VaryingRole::PatchConstant;
  parameters.push_back({values.varying.role, type, loc});
  return DecorationsAttr::get(function.getContext(), values);
}

LogicalResult PrimitiveDescriber::checkSize(const Parameter &parameter) {
  const RoleInfo &info = getRoleInfo(parameter.role);
  int64_t size = isa<ArrayType>(parameter.type)
                     ? getElementCount(parameter.type).value_or(0)
                     : 0;
  auto refuse = [&] {
    return emitError(parameter.loc) << "'" << info.spelling << "' needs ";
  };
  if (info.vertices && size != info.vertices)
    return refuse() << "an array of " << info.vertices << ", not '"
                    << getDisplayName(parameter.type) << "'";
  int64_t most =
      info.form == RoleInfo::Form::Patch ? mostControlPoints : mostMeshElements;
  if (size < 1 || size > most)
    return refuse() << "an array of a constant size from 1 to " << most;
  return success();
}

LogicalResult PrimitiveDescriber::addSpecial(ParameterAttr source, Type type,
                                             Location loc) {
  VaryingRole role = getRole(source.getDecorations());
  const RoleInfo &info = getRoleInfo(role);
  auto refuse = [&] { return emitError(loc) << "'" << info.spelling << "' "; };
  if (!(stage.*info.trait))
    return refuse() << "needs "
                    << shader::describeShader(shader::listStages(info.trait))
                    << ", but '" << function.getDisplayName() << "' is "
                    << shader::describeShader(stage.name);
  if (role == VaryingRole::OutputPatch && stage.writesPatches &&
      !modes.isPatchFunction)
    return refuse() << "is for the patch function, not the hull shader itself";
  if (source.getDecorations().getUniform() ||
      source.getDirection() !=
          (info.isOutputPlace() ? Direction::Ref : Direction::In))
    return refuse() << (info.isOutputPlace() ? "is an output" : "is an input")
                    << ", and cannot be declared as anything else";
  if (find(role) && info.topology == Topology::None)
    return refuse() << "is given twice";
  parameters.push_back({role, type, loc});
  return info.isArray() ? checkSize(parameters.back()) : success();
}

LogicalResult PrimitiveDescriber::checkCount(IntegerExprAttr count,
                                             StringRef attribute,
                                             int64_t most) {
  if (!count)
    return lacks() << "[" << attribute << "]";
  if (int64_t known = count.getKnown().value_or(0); known < 1 || known > most)
    return lacks() << "a constant from 1 to " << most << " in [" << attribute
                   << "]";
  return success();
}

LogicalResult PrimitiveDescriber::finishGeometry() {
  int64_t streams = 0;
  // slangc takes a shader that reads no vertex to get triangles.
  std::optional<Topology> input;
  for (const Parameter &parameter : parameters) {
    const RoleInfo &info = getRoleInfo(parameter.role);
    if (info.form == RoleInfo::Form::Stream) {
      if (streams++ == 0)
        modes.output = info.topology;
      continue;
    }
    Topology topology = info.topology;
    if (int64_t size = *getElementCount(parameter.type);
        info.form == RoleInfo::Form::Patch && size <= 3)
      topology = size == 1   ? Topology::Point
                 : size == 2 ? Topology::Line
                             : Topology::Triangle;
    if (input && *input != topology)
      return emitError(parameter.loc,
                       "a geometry shader reads one kind of primitive");
    input = topology;
  }
  modes.input = input.value_or(Topology::Triangle);
  if (streams < 1 || streams > mostStreams)
    return lacks()
           << "one to four parameters such as 'inout TriangleStream<T>'";
  if (modes.instances &&
      failed(checkCount(modes.instances, "instance", INT16_MAX)))
    return failure();
  return checkCount(modes.vertices, "maxvertexcount", INT16_MAX);
}

LogicalResult PrimitiveDescriber::finishMesh() {
  const Parameter *vertices = find(VaryingRole::Vertices),
                  *indices = find(VaryingRole::Indices),
                  *primitives = find(VaryingRole::Primitives);
  if (modes.output == Topology::None)
    return lacks() << "[outputtopology]";
  if (!vertices || !indices)
    return lacks() << "an 'out " << (vertices ? "indices" : "vertices")
                   << "' parameter";
  int64_t corners = getMeshIndices(modes.output).components;
  Type index = getElementTypeAt(indices->type, 0);
  if (!getScalarType(index).isInteger() || isa<MatrixType>(index) ||
      getElementCount(index).value_or(1) != corners)
    return emitError(indices->loc)
           << "the indices of a " << stringifyTopology(modes.output)
           << " are a 'uint" << (corners == 1 ? "" : std::to_string(corners))
           << "', not a '" << getDisplayName(index) << "'";
  int64_t count = *getElementCount(indices->type);
  if (primitives && getElementCount(primitives->type) != count)
    return emitError(primitives->loc)
           << "'primitives' needs as many elements as 'indices', which has "
           << count;
  MLIRContext *context = function.getContext();
  modes.vertices =
      IntegerExprAttr::get(context, *getElementCount(vertices->type));
  modes.primitives = IntegerExprAttr::get(context, count);
  return success();
}

LogicalResult PrimitiveDescriber::run() {
  MLIRContext *context = function.getContext();
  SmallVector<Attribute> described;
  for (auto [source, argument] :
       llvm::zip(function.getSourceParameters(), function.getArguments())) {
    Type type = stripReference(argument.getType());
    Location loc = argument.getLoc();
    FailureOr<DecorationsAttr> decorations = source.getDecorations();
    if (getRole(*decorations) != VaryingRole::None) {
      if (failed(addSpecial(source, type, loc)))
        return failure();
    } else if (!isUniformParameter(function, source, type)) {
      decorations = addOrdinary(*decorations, source.getDirection(), type, loc);
    } else if (modes.isPatchFunction) {
      return emitError(loc, "a patch function cannot have a uniform parameter");
    }
    if (failed(decorations))
      return failure();
    described.push_back(ParameterAttr::get(context, source.getName(),
                                           source.getDirection(),
                                           source.getNoDiff(), *decorations));
  }
  if (!stage.readsPrimitives && !stage.buildsMeshes)
    return success();
  function.setParametersAttr(ArrayAttr::get(context, described));
  for (Type type : function.getResultTypes()) {
    FailureOr<DecorationsAttr> decorations =
        addOrdinary(function.getResultDecorations(), Direction::Out, type,
                    function.getLoc());
    if (failed(decorations))
      return failure();
    if (*decorations)
      function.setResultDecorationsAttr(*decorations);
  }

  if ((stage.hasStreams && failed(finishGeometry())) ||
      (stage.buildsMeshes && failed(finishMesh())) ||
      (stage.writesPatches && !modes.isPatchFunction &&
       failed(checkCount(modes.vertices, "outputcontrolpoints",
                         mostControlPoints))))
    return failure();
  EntryPointAttr::Values all = function.getEntryPoint().getValues();
  all.primitives = modes;
  function.setEntryPointAttr(EntryPointAttr::get(context, all));
  return success();
}

LogicalResult
PrimitiveDescriber::matchPatchFunction(PrimitiveDescriber &patch) {
  const Parameter *own = find(VaryingRole::InputPatch),
                  *input = patch.find(VaryingRole::InputPatch);
  if (own && input && own->type != input->type)
    return emitError(input->loc) << "this 'InputPatch' differs from that of '"
                                 << function.getDisplayName() << "'";
  const Parameter *point = find(VaryingRole::ControlPoint),
                  *output = patch.find(VaryingRole::OutputPatch);
  int64_t count = *modes.vertices.getKnown();
  if (output && (!point || output->type != ArrayType::get(point->type, count)))
    return emitError(output->loc) << "this 'OutputPatch' must hold the "
                                  << count << " control points that '"
                                  << function.getDisplayName() << "' returns";
  return success();
}

static LogicalResult describePrimitives(ModuleOp module) {
  std::optional<SymbolTable> symbols;
  auto getSymbols = [&]() -> SymbolTable & {
    return symbols ? *symbols : symbols.emplace(module);
  };
  bool launchesMeshes = false;
  for (FuncOp function : module.getOps<FuncOp>()) {
    if (!function.getStage() || function.isDeclaration() ||
        function.getValueForm() || isPatchFunction(function))
      continue;
    const StageInfo &stage = getStageInfo(*function.getStage());
    launchesMeshes |= stage.launchesMeshes;
    PrimitiveDescriber describer(function);
    if (failed(describer.run()))
      return failure();
    if (FuncOp patch = stage.writesPatches
                           ? findPatchFunction(function, getSymbols())
                           : nullptr) {
      PrimitiveDescriber other(patch);
      if (failed(other.run()) || failed(describer.matchPatchFunction(other)))
        return failure();
    }
  }
  if (launchesMeshes)
    sendPayloads(module, getSymbols());
  return success();
}

namespace {
struct DescribePrimitives
    : slangir::impl::DescribePrimitivesPassBase<DescribePrimitives> {
  void runOnOperation() override {
    if (failed(describePrimitives(getOperation())))
      signalPassFailure();
  }
};
} // namespace
