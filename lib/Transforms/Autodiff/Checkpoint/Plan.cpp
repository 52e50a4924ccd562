// Chooses which of a frame's values to store, and which to compute again.

#include "Plan.h"

#include "Iterations.h"
#include "MinCut.h"

namespace mlir::slangir::autodiff {

/// A price that is paid only where there is no other way.
static constexpr int64_t prohibitive = int64_t(1) << 40;
/// How much `[PreferRecompute]` raises the price of storing.
static constexpr int64_t reluctance = 1024;

uint64_t Plan::getStoredBytes() const {
  uint64_t bytes = 0;
  for (Value value : stored)
    bytes = llvm::SaturatingAdd(bytes, getByteSize(value.getType()));
  return bytes;
}

bool isStorable(Type type) {
  return !holdsType(type, [](Type part) {
    return isResource(part) || isa<RefType, RayObjectType>(part);
  });
}

namespace {

/// The graph has a node for each value and for each op that produces one. The
/// reverse sweep runs again the producers on the sink's side of the cut. A
/// value whose producer is on the source's side is stored.
class Planner {
public:
  Planner(Context &context, Hazards &hazards, Costs &costs, const Frame &frame,
          StorePrice price)
      : context(context), hazards(hazards), costs(costs), frame(frame),
        price(static_cast<int64_t>(price)) {}

  Plan run();

private:
  using Node = MinCut::Node;

  bool isFree(Value value);
  void require(Value value, Node consumer);
  int64_t getStoreCost(Value value) const;
  Node addProducer(Operation *op, ValueRange inputs);
  Node getProducer(Value value);

  Context &context;
  Hazards &hazards;
  Costs &costs;
  const Frame &frame;
  Enclosure primal = frame.getPrimal();
  int64_t price;

  MinCut graph;
  DenseMap<Value, Node> values;
  DenseMap<Value, Node> producerOfValue;
  DenseMap<Operation *, Node> producerOfOp;
  SmallVector<Value> worklist;
};

} // namespace

/// Whether the reverse sweep has `value` at no cost to this frame.
bool Planner::isFree(Value value) {
  if (!primal.defines(value))
    return true;
  if (value.getParentBlock() != frame.getBlock())
    return false;
  return frame.isLoop() ? getInduction(value).has_value()
                        : !frame.getReversal().isSplit;
}

void Planner::require(Value value, Node consumer) {
  if (isFree(value))
    return;
  auto [entry, isNew] = values.try_emplace(value);
  if (isNew) {
    entry->second = graph.addNode();
    worklist.push_back(value);
  }
  graph.addEdge(entry->second, consumer, MinCut::unbounded);
}

static bool prefersRecompute(Checkpointing checkpointing) {
  return checkpointing == Checkpointing::Recompute ||
         checkpointing == Checkpointing::RecomputeEffects;
}

int64_t Planner::getStoreCost(Value value) const {
  if (!isStorable(value.getType()))
    return 16 * prohibitive;
  auto words = static_cast<int64_t>(std::min<uint64_t>(
      llvm::divideCeil(getByteSize(value.getType()), 4), 1 << 16));
  Operation *op = value.getDefiningOp();
  bool isReluctant = op && prefersRecompute(context.getCheckpointing(op));
  return words * price * (isReluctant ? reluctance : 1);
}

MinCut::Node Planner::addProducer(Operation *op, ValueRange inputs) {
  Checkpointing checkpointing = context.getCheckpointing(op);
  // A branch's ops have nodes of their own.
  int64_t cost = isa<ConditionalOpInterface>(op) ? 1 : costs.getComputeCost(op);
  if (checkpointing == Checkpointing::Store && cost > 0)
    cost = prohibitive;
  else if (prefersRecompute(checkpointing))
    cost = 0;

  Node producer = graph.addNode();
  graph.addEdge(MinCut::source, producer, cost);
  for (Value input : inputs)
    require(input, producer);
  return producer;
}

/// Returns the graph's source if the op that produces `value` cannot run again.
MinCut::Node Planner::getProducer(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op)
    return MinCut::source;
  if (isa<ConditionalOpInterface>(op)) {
    Values inputs = op->getOperands();
    for (Region &region : op->getRegions())
      if (auto yield = dyn_cast<YieldOp>(region.front().back()))
        inputs.push_back(
            yield.getOperand(cast<OpResult>(value).getResultNumber()));
    return addProducer(op, inputs);
  }

  if (auto known = producerOfOp.find(op); known != producerOfOp.end())
    return known->second;
  Node producer = MinCut::source;
  if (isa<LoopOp>(op)) {
    Values used =
        llvm::filter_to_vector(ValueRange(op->getResults()), [](Value result) {
          return !result.use_empty();
        });
    Enclosure inside(&op->getRegion(0).front());
    Slice slice(used, [&](Value input) {
      return input.getDefiningOp() != op && !inside.defines(input);
    });
    if (!slice.findObstacle(hazards))
      producer = addProducer(op, slice.getInputs());
  } else if (hazards.isRepeatable(op)) {
    producer = addProducer(op, op->getOperands());
  }
  return producerOfOp[op] = producer;
}

Plan Planner::run() {
  Values needed = llvm::map_to_vector(frame.findResiduals(),
                                      std::mem_fn(&Residual::getValue));
  for (Value value : needed)
    require(value, MinCut::sink);
  while (!worklist.empty()) {
    Value value = worklist.pop_back_val();
    Node producer = getProducer(value);
    producerOfValue[value] = producer;
    graph.addEdge(producer, values.lookup(value), getStoreCost(value));
  }
  int64_t cost = graph.solve();

  auto isStored = [&](Value value) {
    auto producer = producerOfValue.find(value);
    return producer != producerOfValue.end() &&
           graph.isOnSourceSide(producer->second);
  };
  Slice recomputed(
      needed, [&](Value value) { return isFree(value) || isStored(value); });
  SmallVector<Value> stored =
      llvm::filter_to_vector(recomputed.getInputs(), isStored);
  return {std::move(recomputed), std::move(stored), cost};
}

Plan makePlan(Context &context, Hazards &hazards, Costs &costs,
              const Frame &frame, StorePrice price) {
  return Planner(context, hazards, costs, frame, price).run();
}

} // namespace mlir::slangir::autodiff
