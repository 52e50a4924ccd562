// Shares the work of an entry point's products among its workgroup.

#include "Converge.h"
#include "FloatProducts.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"
#include "ShaderDialect/Transforms/Optimize/Effects.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"
#include "TensorProducts.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_LOWERPRODUCTSPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

/// The fewest threads that share a turn on the stage, if there is room.
static constexpr int64_t fewestInTurn = 32;

/// Tensor cores take less time than a workgroup's copies and its additions to
/// the buffers do, so it pays to repeat it. These are the threads that a
/// multiprocessor has registers for.
static unsigned chooseProcessorThreads(ArrayRef<Operation *> products) {
  constexpr unsigned withSums = 256, withoutSums = 512;
  if (llvm::none_of(products, takesHalves))
    return 0;
  return llvm::any_of(products, llvm::IsaPred<AddOuterProductOp>) ? withSums
                                                                  : withoutSums;
}

namespace {
class Lowering {
public:
  Lowering(FuncOp entryPoint, SymbolTable &symbols, SubgroupShape shape,
           const LowerProductsPassOptions &options)
      : entryPoint(entryPoint), symbols(symbols), shape(shape),
        options(options), products(findProducts(entryPoint)),
        b(entryPoint, symbols, shape, chooseProcessorThreads(products)) {}

  void run();

private:
  void copyWeights();
  void lowerAlone();
  void lowerTogether();

  FuncOp entryPoint;
  SymbolTable &symbols;
  SubgroupShape shape;
  const LowerProductsPassOptions &options;
  SmallVector<Operation *> products;
  ProductBuilder b;
};

struct LowerProducts : slangir::impl::LowerProductsPassBase<LowerProducts> {
  using Base::Base;
  void runOnOperation() override;
};
} // namespace

void Lowering::copyWeights() {
  int64_t threadCells = 0;
  for (Operation *op : products) {
    if (auto outer = dyn_cast<AddOuterProductOp>(op)) {
      threadCells = std::max(threadCells, takesHalves(op)
                                              ? tensors::measureFactors(outer)
                                              : floats::measureFactors(outer));
      continue;
    }
    auto product = cast<MatrixProductOp>(op);
    bool isSpeculated = !options.isGuarded && op->getParentOp() != entryPoint;
    for (Value matrix : {Value(product.getMatrix()), Value(product.getBias())})
      if (matrix)
        b.addWeights(product, matrix, isSpeculated);
  }
  // One cell is left for votes.
  int64_t cells = options.memoryBytes / cellBytes - 1;
  int64_t leastStage = threadCells == 0 ? 0
                                        : std::clamp(fewestInTurn * threadCells,
                                                     b.threads, cells);
  for (Weights *weights : b.allocate(
           cells, leastStage, b.threads * threadCells, [&](Weights &weights) {
             return weights.use != Weights::Use::Floats
                        ? tensors::measureCopy(weights)
                        : floats::measureCopy(weights);
           }))
    (weights->use != Weights::Use::Floats ? tensors::copy
                                          : floats::copy)(b, *weights);
  b.synchronize();
}

/// Lowers the products that need no other thread, and forgets them.
void Lowering::lowerAlone() {
  auto isAlone = [](Operation *op) {
    return isa<MatrixProductOp>(op) && !takesHalves(op);
  };
  auto alone = llvm::filter_to_vector(products, isAlone);
  llvm::erase_if(products, isAlone);
  for (Operation *op : alone) {
    b.setLoc(op->getLoc());
    floats::lowerProduct(b, cast<MatrixProductOp>(op));
    op->erase();
  }
}

void Lowering::lowerTogether() {
  shape.lanes = shape.getThreadCount();
  shape.isWorkgroup = true;
  CallGraph graph(entryPoint.getOperation(), symbols);
  convergeAt(products, b, Uniformity(graph, symbols, shape));

  DenseSet<Operation *> converged;
  for (Operation *op : products)
    while ((op = op->getParentOp()) != entryPoint)
      converged.insert(op);
  Fragments fragments(b, converged);
  SmallVector<ValueList, 0> results(products.size());
  for (auto [op, replacements] : llvm::zip(products, results)) {
    b.setLoc(op->getLoc());
    if (auto product = dyn_cast<MatrixProductOp>(op))
      replacements = tensors::lowerProduct(b, fragments, product);
    else if (takesHalves(op))
      tensors::lowerOuterProduct(b, fragments, cast<AddOuterProductOp>(op));
    else
      floats::lowerOuterProduct(b, cast<AddOuterProductOp>(op));
  }
  for (auto [op, replacements] : llvm::zip(products, results)) {
    op->replaceAllUsesWith(replacements);
    op->erase();
  }
}

void Lowering::run() {
  copyWeights();
  lowerAlone();
  if (!products.empty())
    lowerTogether();
  b.finish();
  EffectAnalysis effects(symbols);
  promoteVariables(entryPoint);
  simplify(entryPoint, effects);
}

void LowerProducts::runOnOperation() {
  ModuleOp module = getOperation();
  std::optional<SymbolTable> symbols;
  for (FuncOp function : llvm::to_vector(module.getOps<FuncOp>())) {
    if (!function->removeAttr(hasProductsAttrName))
      continue;
    if (!symbols)
      symbols.emplace(module);
    // The passes since `slangir-raise-products` may have added exits.
    if (needsStructure(function)) {
      EffectAnalysis effects(*symbols);
      structureControlFlow(function, effects);
    }
    Lowering(function, *symbols, *SubgroupShape::of(function),
             {memoryBytes, isGuarded})
        .run();
  }
}
