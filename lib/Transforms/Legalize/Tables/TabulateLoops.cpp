// Computes once what the threads of a workgroup would all compute in a loop.
//
// A loop over shared parameters often activates each of them before it uses it,
// and the reverse of the loop does so again. A GPU repeats that in every
// subgroup. Instead, each thread does it for one iteration when the workgroup
// starts:
//
//                                      for (i = thread; i < 128; i += threads)
//                                        table[i] = exp(scales[i])
//                                =>    barrier
//     for (i = 0; i < 128; ++i)        for (i = 0; i < 128; ++i)
//       y += x * exp(scales[i])          y += x * table[i]
//
// At the start every thread is still there, so the loop itself may be anywhere,
// and threads may leave it at different times.

#include "../Editing.h"
#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"
#include "ShaderDialect/Transforms/Optimize/Accumulation.h"
#include "ShaderDialect/Transforms/Optimize/Effects.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"
#include "ShaderDialect/Transforms/Optimize/Uniformity.h"
#include "Table.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_TABULATELOOPSPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

/// What every Vulkan device has.
static constexpr int64_t groupsharedBytes = 16384;
/// More would leave room for fewer threads on the device.
static constexpr int64_t bytesPerThread = 144;
/// A loop may end long before its bound, so filling must take little time.
static constexpr uint64_t mostRowsPerThread = 4;
/// Less does not pay for the barrier.
static constexpr uint64_t fewestRows = 16, fewestThreads = 32;
static constexpr int64_t leastGain = 24;

/// The groupshared memory that is left for tables.
static int64_t countFreeBytes(const CallGraph &graph,
                              const SymbolTable &symbols) {
  DenseSet<Operation *> seen;
  int64_t bytes = groupsharedBytes;
  for (FuncOp function : graph.getDefinitions())
    function.walk([&](GlobalRefOp ref) {
      if (ref.getSpace() != AddressSpace::Workgroup ||
          !seen.insert(symbols.lookup(ref.getGlobalAttr().getAttr())).second)
        return;
      // Only an array of numbers has the same size on every device.
      Type type = stripReference(ref.getType());
      Type element = isa<ArrayType>(type) ? getElementTypeAt(type, 0) : nullptr;
      int64_t count = getElementCount(type).value_or(0);
      bytes -= element && element.isIntOrFloat() && count > 0
                   ? count * std::max(element.getIntOrFloatBitWidth() / 8, 4U)
                   : groupsharedBytes;
    });
  return bytes;
}

static void tabulate(FuncOp entryPoint, SymbolTable &symbols,
                     SubgroupShape shape) {
  CallGraph graph(entryPoint.getOperation(), symbols);
  uint32_t threads = shape.getThreadCount();
  int64_t freeBytes =
      std::min(countFreeBytes(graph, symbols), threads * bytesPerThread);
  if (freeBytes <= 0)
    return;
  shape.lanes = SubgroupShape::unknownLanes;
  SmallVector<SharedWork, 0> works =
      findSharedWork(entryPoint, symbols, Uniformity(graph, symbols, shape));
  llvm::MapVector<uint64_t, SmallVector<const SharedWork *>> byRows;
  for (const SharedWork &work : works)
    if (work.gain >= leastGain && work.loop.rows >= fewestRows &&
        work.loop.rows <= mostRowsPerThread * threads)
      byRows[work.loop.rows].push_back(&work);
  if (byRows.empty())
    return;

  auto b = ImplicitLocOpBuilder::atBlockBegin(entryPoint.getLoc(),
                                              &entryPoint.front());
  Type word = getUnsignedType(b.getContext());
  Value thread =
      loadBuiltin(b, symbols, entryPoint, "LocalInvocationIndex", word);
  Value step = createInteger(b, b.getLoc(), word, threads);
  bool isUsed = false;
  for (auto &[rows, users] : byRows) {
    bool isFilled = false;
    Value end = createInteger(b, b.getLoc(), word, static_cast<int64_t>(rows));
    LoopOp fill = countUp(b, thread, end, step, [&](Value row) {
      Table table(b, row, rows);
      for (const SharedWork *work : users)
        isFilled |= table.add(*work, freeBytes);
      freeBytes -= static_cast<int64_t>(table.getBytes());
      table.finish(symbols, entryPoint);
    });
    if (!isFilled)
      fill.erase();
    isUsed |= isFilled;
  }
  if (isUsed)
    IntrinsicOp::create(b, TypeRange(),
                        Intrinsic::GroupMemoryBarrierWithGroupSync,
                        ValueRange());
  EffectAnalysis effects(symbols);
  eliminateDeadCode(entryPoint, effects);
}

namespace {
struct TabulateLoops : slangir::impl::TabulateLoopsPassBase<TabulateLoops> {
  void runOnOperation() override {
    // On CUDA, only a kernel with wave operations is sure of its size.
    auto sumsLanes = [](Operation *op) {
      return op->hasAttr(anyLanesAttrName);
    };
    std::optional<SymbolTable> symbols;
    for (FuncOp function : llvm::to_vector(getOperation().getOps<FuncOp>())) {
      std::optional<SubgroupShape> shape =
          function.getStage() ? SubgroupShape::of(function) : std::nullopt;
      if (!shape || shape->getThreadCount() < fewestThreads ||
          !containsOp(function, sumsLanes))
        continue;
      if (!symbols)
        symbols.emplace(getOperation());
      tabulate(function, *symbols, *shape);
    }
  }
};
} // namespace
