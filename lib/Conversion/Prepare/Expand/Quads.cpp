// Takes `ddx` and its kin between the four lanes of a quad, where no hardware
// does. Bit 0 of a lane's index is its column, and bit 1 its row.

#include "Expansions.h"

#include "ShaderDialect/Conversion/LegalForm.h"
#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Layout/Workgroups.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::expansions;

static Value getWord(ImplicitLocOpBuilder &b, int64_t value) {
  return createInteger(b, b.getLoc(), b.getIntegerType(32, /*isSigned=*/false),
                       value);
}

template <typename Op>
static Value withWord(ImplicitLocOpBuilder &b, Value x, int64_t operand) {
  return Op::create(b, x, getWord(b, operand));
}

static Value getLaneIndex(ImplicitLocOpBuilder &b) {
  return IntrinsicOp::create(b, b.getIntegerType(32, /*isSigned=*/false),
                             Intrinsic::WaveGetLaneIndex, {})
      .getResult(0);
}

/// The difference within this lane's row or column.
static Value buildFine(ImplicitLocOpBuilder &b, Value x, bool isVertical) {
  Value other = buildIntrinsic(
      b, isVertical ? Intrinsic::QuadReadAcrossY : Intrinsic::QuadReadAcrossX,
      x);
  Value side = withWord<AndOp>(b, getLaneIndex(b), isVertical ? 2 : 1);
  Value isFirst = CompareOp::create(b, Predicate::Equal, side, getWord(b, 0));
  Value forwards = SubOp::create(b, other, x);
  return SelectOp::create(b, isFirst, forwards, SubOp::create(b, x, other));
}

/// The difference that the quad's first lane sees.
static Value buildCoarse(ImplicitLocOpBuilder &b, Value x, bool isVertical) {
  Value fine = buildFine(b, x, isVertical);
  return buildIntrinsic(b, Intrinsic::WaveReadLaneAt,
                        {fine, withWord<AndOp>(b, getLaneIndex(b), ~3)});
}

Value expansions::expandQuadDifference(ImplicitLocOpBuilder &b,
                                       IntrinsicOp op) {
  Intrinsic::ID id = op.getIntrinsic();
  Value x = op.getOperand(0);
  if (id == Intrinsic::fwidth)
    return buildFilterWidth(b, x);
  if (id == Intrinsic::ddx_coarse || id == Intrinsic::ddy_coarse)
    return buildCoarse(b, x, id == Intrinsic::ddy_coarse);
  return buildFine(b, x, id == Intrinsic::ddy || id == Intrinsic::ddy_fine);
}

static bool needsSquareQuads(FuncOp entry, const SymbolTable &symbols) {
  if (hasLinearDerivatives(entry))
    return false;
  auto takesDifferences = [](Operation *symbol) {
    auto visit = [](Operation *op) -> WalkResult {
      return failure(needsNeighbours(op));
    };
    return symbol->walk(visit).wasInterrupted();
  };
  return entry.getEntryPoint().getDerivativeGroup() !=
             DerivativeGroup::Default ||
         llvm::any_of(CallGraph(entry.getOperation(), symbols).getSymbols(),
                      takesDifferences);
}

/// Renumbers the threads within each pair of rows, which is what `id` holds or
/// depends on, so that every four consecutive lanes make a square.
static Value moveIntoQuad(ImplicitLocOpBuilder &b, Value id, int64_t width) {
  bool isIndex = !isAggregate(id.getType());
  Value oldX = withWord<RemOp>(b, isIndex ? id : getElement(b, id, 0), width);
  Value oldY = withWord<AndOp>(
      b, isIndex ? withWord<DivOp>(b, id, width) : getElement(b, id, 1), 1);
  Value lane = AddOp::create(b, withWord<MulOp>(b, oldY, width), oldX);
  Value pair = withWord<ShrOp>(b, lane, 1);
  Value corner = withWord<AndOp>(b, pair, ~1);
  Value x = OrOp::create(b, corner, withWord<AndOp>(b, lane, 1));
  Value across = SubOp::create(b, x, oldX);
  Value down = SubOp::create(b, withWord<AndOp>(b, pair, 1), oldY);
  if (isIndex)
    return AddOp::create(
        b, id, AddOp::create(b, across, withWord<MulOp>(b, down, width)));
  return AddOp::create(
      b, id,
      ConstructOp::create(b, id.getType(), {across, down, getWord(b, 0)}));
}

void expansions::arrangeQuads(ModuleOp module) {
  SymbolTable symbols(module);
  auto isThreadID = [&](Value place) {
    auto ref = place.getDefiningOp<GlobalRefOp>();
    if (!ref)
      return false;
    auto global = symbols.lookup<GlobalOp>(ref.getGlobalAttr().getAttr());
    return llvm::is_contained(
        {"GlobalInvocationId", "LocalInvocationId", "LocalInvocationIndex"},
        global.getDecorations().getVarying().getBuiltin());
  };
  for (FuncOp entry : module.getOps<FuncOp>()) {
    if (!entry.getStage() || !needsSquareQuads(entry, symbols))
      continue;
    auto width = dyn_cast<IntegerAttr>(getThreadCounts(entry).front());
    entry.walk([&](LoadOp load) {
      if (!width || !isThreadID(load.getRef()))
        return;
      ImplicitLocOpBuilder b(load.getLoc(), load);
      Value id = b.clone(*load)->getResult(0);
      load.replaceAllUsesWith(moveIntoQuad(b, id, getIntegerValue(width)));
      load.erase();
    });
  }
}
