// Expands the two queries about waves that HLSL lacks before Shader Model 6.10.

#include "Expansions.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Decorations.h"
#include "ShaderDialect/Layout/Workgroups.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::expansions;

static constexpr StringLiteral groupIndexSemantic = "SV_GroupIndex";

/// The entry point's parameter for `SV_GroupIndex`, which is added if absent.
static Value getGroupIndex(FuncOp entry, Type type) {
  Builder builder(entry);
  SmallVector<Attribute> parameters;
  for (auto [parameter, argument] :
       llvm::zip(entry.getSourceParameters(), entry.getArguments())) {
    if (getStringDecoration(parameter.getDecorations(), decoration::semantic)
            .equals_insensitive(groupIndexSemantic) &&
        argument.getType().isInteger())
      return argument;
    parameters.push_back(parameter);
  }
  parameters.push_back(ParameterAttr::get(
      entry.getContext(), builder.getStringAttr("groupIndex"), Direction::In,
      /*noDiff=*/true,
      builder.getDictionaryAttr(builder.getNamedAttr(
          decoration::semantic, builder.getStringAttr(groupIndexSemantic)))));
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
  Value index = b.createOrFold<CastOp>(scalar, getGroupIndex(entry, scalar));
  Value both =
      ConstructOp::create(b, position.getType(),
                          {index, createInteger(b, b.getLoc(), scalar, size)});
  StoreOp::create(b, both, GlobalRefOp::create(b, position));
}

void expansions::deriveWaveIndices(ModuleOp module) {
  SmallVector<IntrinsicOp> queries;
  module.walk([&](IntrinsicOp op) {
    if (op.getNumResults() == 1 &&
        llvm::is_contained({"WaveGetWaveIndex", "WaveGetNumWaves"},
                           op.getIntrinsicName()))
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
    if (entry.getStage() == Stage::Compute && !entry.isDeclaration())
      recordPosition(entry, position);

  for (IntrinsicOp op : queries) {
    b.setInsertionPoint(op);
    bool counts = op.getIntrinsicName() == "WaveGetNumWaves";
    Value threads = getElement(
        b,
        LoadOp::create(b, position.getType(), GlobalRefOp::create(b, position)),
        counts);
    Value lanes =
        IntrinsicOp::create(b, scalar, "WaveGetLaneCount", {}).getResult(0);
    if (counts)
      threads = SubOp::create(b, AddOp::create(b, threads, lanes),
                              createInteger(b, b.getLoc(), scalar, 1));
    op->replaceAllUsesWith(DivOp::create(b, op.getLoc(), threads, lanes));
    op.erase();
  }
}
