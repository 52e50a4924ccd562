// Expands the two queries about waves that HLSL lacks before Shader Model 6.10.

#include "Expansions.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Layout/Workgroups.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::expansions;

static constexpr StringLiteral groupIndexSemantic = "SV_GroupIndex";

/// Appends the way to the integer within `type` that is `SV_GroupIndex`, if
/// any.
static bool findGroupIndex(Type type, DecorationsAttr decorations, Path &path) {
  auto record = dyn_cast<StructType>(type);
  if (!record)
    return type.isInteger() &&
           decorations.getVarying().getSemantic().equals_insensitive(
               groupIndexSemantic);
  for (auto [index, field] : llvm::enumerate(record.getFields())) {
    path.push_back(static_cast<int64_t>(index));
    if (findGroupIndex(field.getType(), field.getDecorations(), path))
      return true;
    path.pop_back();
  }
  return false;
}

/// The entry point's input for `SV_GroupIndex`, which is added if absent.
static Value getGroupIndex(ImplicitLocOpBuilder &builder, FuncOp entry,
                           Type type) {
  SmallVector<Attribute> parameters;
  for (auto [parameter, argument] :
       llvm::zip(entry.getSourceParameters(), entry.getArguments())) {
    if (Path path;
        findGroupIndex(argument.getType(), parameter.getDecorations(), path))
      return path.empty() ? Value(argument)
                          : ExtractOp::create(builder, argument, path);
    parameters.push_back(parameter);
  }
  parameters.push_back(ParameterAttr::get(
      entry.getContext(), builder.getStringAttr("groupIndex"), Direction::In,
      /*noDiff=*/true,
      DecorationsAttr::get(entry.getContext(),
                           {.varying = {.semantic = groupIndexSemantic}})));
  entry.setParametersAttr(builder.getArrayAttr(parameters));
  Value argument = entry.front().addArgument(type, entry.getLoc());
  entry.setFunctionType(builder.getFunctionType(
      entry.front().getArgumentTypes(), entry.getResultTypes()));
  return argument;
}

/// Stores the thread's index in its group, then the group's size.
static void recordPosition(FuncOp entry, GlobalOp position) {
  auto b = ImplicitLocOpBuilder::atBlockBegin(entry.getLoc(), &entry.front());
  Type scalar = getScalarType(position.getType());
  int64_t size = 1;
  for (Attribute count : getThreadCounts(entry))
    if (auto known = dyn_cast<IntegerAttr>(count))
      size *= known.getValue().getSExtValue();
  Value index = b.createOrFold<CastOp>(scalar, getGroupIndex(b, entry, scalar));
  Value both =
      ConstructOp::create(b, position.getType(),
                          {index, createInteger(b, b.getLoc(), scalar, size)});
  StoreOp::create(b, both, GlobalRefOp::create(b, position));
}

void expansions::deriveWaveIndices(ModuleOp module) {
  SmallVector<IntrinsicOp> queries;
  module.walk([&](IntrinsicOp op) {
    if (op.getNumResults() == 1 &&
        llvm::is_contained(
            {Intrinsic::WaveGetWaveIndex, Intrinsic::WaveGetNumWaves},
            op.getIntrinsic()))
      queries.push_back(op);
  });
  if (queries.empty())
    return;

  ImplicitLocOpBuilder b(module.getLoc(), module.getContext());
  Type scalar = b.getIntegerType(32, /*isSigned=*/false);
  StringAttr name = b.getStringAttr("threadInGroup");
  auto position =
      GlobalOp::create(b, name, name, AddressSpace::Private,
                       VecType::get(scalar, 2), nullptr, nullptr, nullptr);
  SymbolTable(module).insert(position);
  for (FuncOp entry : module.getOps<FuncOp>())
    if (entry.getStage() && getStageInfo(*entry.getStage()).hasWorkgroup &&
        !entry.isDeclaration())
      recordPosition(entry, position);

  for (IntrinsicOp op : queries) {
    b.setInsertionPoint(op);
    bool counts = op.getIntrinsic() == Intrinsic::WaveGetNumWaves;
    Value threads = getElement(
        b,
        LoadOp::create(b, position.getType(), GlobalRefOp::create(b, position)),
        counts);
    Value lanes =
        IntrinsicOp::create(b, scalar, Intrinsic::WaveGetLaneCount, {})
            .getResult(0);
    if (counts)
      threads = SubOp::create(b, AddOp::create(b, threads, lanes),
                              createInteger(b, b.getLoc(), scalar, 1));
    op->replaceAllUsesWith(DivOp::create(b, op.getLoc(), threads, lanes));
    op.erase();
  }
}
