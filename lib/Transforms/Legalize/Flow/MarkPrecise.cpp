// Moves `precise` from declarations to the arithmetic that gives them their
// values. Later passes erase variables and fields, but keep the marks on ops.

#include "FlowGraph.h"
#include "ShaderDialect/Dialect/Precision.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_MARKPRECISEPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

static bool crossesPreciseField(Type type, ArrayRef<int64_t> path) {
  for (int64_t index : path) {
    auto record = dyn_cast<StructType>(type);
    if (record && record.getFields()[index].getDecorations().getPrecise())
      return true;
    type = getElementTypeAt(type, index);
  }
  return false;
}

static bool isInPreciseField(Value ref) {
  auto access = ref.getDefiningOp<AccessOp>();
  return access &&
         (crossesPreciseField(access.getBase().getType().getValueType(),
                              access.getStaticPath()) ||
          isInPreciseField(access.getBase()));
}

/// Adds what `op` declares `precise`, or puts in a field that is.
static void addPreciseNodes(Operation *op,
                            SmallVectorImpl<FlowGraph::Node> &nodes) {
  auto addIf = [&](bool holds, FlowGraph::Node node) {
    if (holds)
      nodes.push_back(node);
  };
  TypeSwitch<Operation *>(op)
      .Case([&](VarOp) { addIf(isPrecise(op), op->getResult(0)); })
      .Case([&](GlobalOp global) {
        addIf(global.getDecorations().getPrecise(), op);
      })
      .Case([&](FuncOp function) {
        addIf(function.getResultDecorations().getPrecise(), op);
        for (auto [parameter, argument] :
             llvm::zip(function.getSourceParameters(), function.getArguments()))
          addIf(parameter.getDecorations().getPrecise(), argument);
      })
      .Case([&](StoreOp store) {
        addIf(isInPreciseField(store.getRef()), store.getValue());
      })
      .Case([&](CallOp call) {
        addIf(llvm::any_of(call.getArguments(), isInPreciseField), op);
      })
      .Case([&](InsertOp insert) {
        addIf(crossesPreciseField(insert.getType(), insert.getStaticPath()),
              insert.getValue());
      })
      .Case([&](ConstructOp construct) {
        if (auto record = dyn_cast<StructType>(construct.getType()))
          for (auto [field, element] :
               llvm::zip(record.getFields(), construct.getElements()))
            addIf(field.getDecorations().getPrecise(), element);
      });
}

namespace {
struct MarkPrecise : slangir::impl::MarkPrecisePassBase<MarkPrecise> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (all)
      return module.walk(makePrecise);
    SmallVector<FlowGraph::Node> declared;
    module.walk([&](Operation *op) { addPreciseNodes(op, declared); });
    if (declared.empty())
      return;
    FlowGraph flow(module, FlowGraph::Toward::Sources);
    flow.spread(declared);
    module.walk([&](Operation *op) {
      if (op->getNumResults() == 1 && flow.isReached(op->getResult(0)))
        makePrecise(op);
    });
  }
};
} // namespace
