// What it costs a GPU thread to store a value, or to compute it again.

#include "Costs.h"

#include "ShaderDialect/Transforms/Optimize/StructuredLoop.h"

namespace mlir::slangir::autodiff {

/// Special-function units have a quarter of the throughput or less.
static constexpr int64_t specialFunctionCost = 6;
/// A load from a buffer, which a second run mostly finds in the cache.
static constexpr int64_t loadCost = 6;
static constexpr int64_t textureCost = 32;
/// The iterations that a loop is taken to have when nothing says how many.
static constexpr uint64_t assumedTripCount = 16;
/// Larger costs would overflow as loops nest, and change no decision.
static constexpr int64_t largestCost = int64_t(1) << 30;

uint64_t getByteSize(Type type) {
  if (auto record = dyn_cast<StructType>(type)) {
    uint64_t bytes = 0;
    for (FieldAttr field : record.getFields())
      bytes = llvm::SaturatingAdd(bytes, getByteSize(field.getType()));
    return bytes;
  }
  if (isAggregate(type))
    return llvm::SaturatingMultiply<uint64_t>(
        getElementCount(type).value_or(0),
        getByteSize(getElementTypeAt(type, 0)));
  // A subgroup most often has 32 lanes.
  if (auto matrix = dyn_cast<CooperativeMatrixType>(type))
    return matrix.getRows() * matrix.getColumns() / 32 *
           getByteSize(matrix.getElementType());
  if (type.isInteger(1))
    return 4;
  return type.isIntOrFloat() ? type.getIntOrFloatBitWidth() / 8 : 8;
}

static int64_t countWords(Type type) {
  return static_cast<int64_t>(
      std::min<uint64_t>(llvm::divideCeil(getByteSize(type), 4), largestCost));
}

static int64_t getIntrinsicCost(IntrinsicOp op) {
  int64_t words =
      op.getInputs().empty() ? 1 : countWords(op.getInputs().front().getType());
  return op.getInfo().costPerWord * words + op.getInfo().fixedCost;
}

int64_t Costs::getOwnCost(Operation *op) {
  if (auto call = dyn_cast<CallOp>(op)) {
    FuncOp callee = context.getCallee(call);
    if (auto [known, isNew] = functions.try_emplace(callee, 0); !isNew)
      return known->second;
    int64_t cost = getComputeCost(callee);
    return functions[callee] = cost;
  }
  if (op->getNumRegions() || op->getNumResults() == 0)
    return op->getNumRegions();
  Type type = op->getResult(0).getType();
  if (isa<RefType>(type) || isResource(type) ||
      isa<ConstantOp, ConstructOp, SplatOp, SwizzleOp, DetachOp, NegOp>(op))
    return 0;
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
    return getIntrinsicCost(intrinsic);
  int64_t words = countWords(type);
  if (auto extract = dyn_cast<ExtractOp>(op))
    return extract.getIndices().empty() ? 0 : loadCost * words;
  if (isa<LoadOp>(op))
    return loadCost * words;
  if (isa<DivOp, RemOp>(op))
    return specialFunctionCost * words;
  if (llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TextureType>))
    return textureCost;
  return words;
}

int64_t Costs::getComputeCost(Operation *op) {
  int64_t cost = getOwnCost(op);
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      cost = std::min(cost + getComputeCost(&inner), largestCost);
  if (auto loop = dyn_cast<LoopOp>(op)) {
    std::optional<StructuredLoop> structured = StructuredLoop::match(loop);
    uint64_t trips = (structured ? structured->getMaxTripCount() : std::nullopt)
                         .value_or(assumedTripCount);
    cost *= static_cast<int64_t>(std::min<uint64_t>(trips, largestCost));
  }
  return std::min(cost, largestCost);
}

} // namespace mlir::slangir::autodiff
