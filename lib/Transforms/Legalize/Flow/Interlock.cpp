// Gives rasterizer-ordered resources their order, on targets that only have an
// interlock. Each fragment must begin and end that exactly once, and GLSL wants
// both in `main`, outside all control flow and before any `return`.

#include "../BoundResource.h"
#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_INTERLOCKPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

static bool isRasterOrdered(Type type) {
  if (auto buffer = dyn_cast<BufferType>(type))
    return buffer.getAccess() == Access::RasterOrdered;
  auto texture = dyn_cast<TextureType>(type);
  return texture && texture.getAccess() == Access::RasterOrdered;
}

static bool beginsInterlock(Operation *op) {
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  return intrinsic &&
         intrinsic.getIntrinsic() == Intrinsic::beginInvocationInterlock;
}

/// Whether `op` takes an ordered resource, or a place in one.
static bool accessesOrdered(Operation *op) {
  return llvm::any_of(op->getOperands(), [](Value operand) {
    Operation *root = isa<RefType>(operand.getType())
                          ? getRootRef(operand).getDefiningOp()
                          : nullptr;
    return isRasterOrdered(root && usesResource(root)
                               ? root->getOperand(0).getType()
                               : operand.getType());
  });
}

/// Moves the body of `entry` to a new function, and returns the call of that.
static CallOp outlineBody(FuncOp entry, SymbolTable &symbols) {
  OpBuilder builder(entry.getContext());
  Location loc = entry.getLoc();
  auto body = FuncOp::create(builder, loc, entry.getDisplayName(),
                             entry.getFunctionType());
  body.setSourceName((entry.getDisplayName() + ".ordered").str());
  body.setValueForm(entry.getValueForm());
  body.getBody().takeBody(entry.getBody());
  symbols.insert(body, entry->getIterator());
  builder.createBlock(&entry.getBody());
  auto call = CallOp::create(builder, loc, body, ValueRange());
  ReturnOp::create(builder, loc, call.getResults());
  return call;
}

static void addInterlock(FuncOp entry, SymbolTable &symbols) {
  DenseSet<Operation *> ordered;
  auto isOrdered = [&](Operation *op) {
    auto call = dyn_cast<CallOp>(op);
    return call ? ordered.contains(call.lookupCallee(symbols))
                : accessesOrdered(op);
  };
  for (FuncOp function :
       CallGraph(entry.getOperation(), symbols).getDefinitions()) {
    if (containsOp(function, beginsInterlock))
      return;
    if (containsOp(function, isOrdered))
      ordered.insert(function);
  }

  Operation *first = nullptr, *last = nullptr;
  bool mayHaveReturned = false, endsTooLate = false;
  for (Operation &op : entry.front()) {
    mayHaveReturned |= containsOp(&op, llvm::IsaPred<ReturnOp>);
    if (!containsOp(&op, isOrdered))
      continue;
    first = first ? first : &op;
    last = &op;
    endsTooLate = mayHaveReturned;
  }
  if (!first)
    return;
  if (endsTooLate)
    first = last = outlineBody(entry, symbols);
  OpBuilder builder(first);
  IntrinsicOp::create(builder, first->getLoc(), TypeRange(),
                      Intrinsic::beginInvocationInterlock, ValueRange());
  builder.setInsertionPointAfter(last);
  IntrinsicOp::create(builder, last->getLoc(), TypeRange(),
                      Intrinsic::endInvocationInterlock, ValueRange());
}

namespace {
struct Interlock : slangir::impl::InterlockPassBase<Interlock> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    bool hasAny = false;
    for (GlobalOp global : module.getOps<GlobalOp>())
      if (isRasterOrdered(BoundResource{global}.getType())) {
        hasAny = true;
        global.editDecorations([](Decorations &decorations) {
          decorations.resource.coherent = true;
        });
      }
    if (!hasAny)
      return markAllAnalysesPreserved();
    SymbolTable symbols(module);
    for (FuncOp function : module.getOps<FuncOp>())
      if (function.getStage() && !function.isDeclaration() &&
          function.getNumArguments() == 0 &&
          getStageInfo(*function.getStage()).shadesPixels)
        addInterlock(function, symbols);
  }
};
} // namespace
