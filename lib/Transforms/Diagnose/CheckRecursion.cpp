// Reports the functions that call themselves, which no target can express.

#include "ShaderDialect/Transforms/Diagnose/Passes.h"

#include "ShaderDialect/Dialect/StructureOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_CHECKRECURSIONPASS
#include "ShaderDialect/Transforms/Diagnose/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

namespace {
struct Edge {
  FuncOp callee;
  Location loc;
};

/// A depth-first search with a stack of its own, since calls nest without
/// limit.
class CycleSearch {
public:
  explicit CycleSearch(ModuleOp module) : symbols(module) {}

  LogicalResult searchFrom(FuncOp root);

private:
  struct Frame {
    FuncOp function;
    SmallVector<Edge> edges;
    size_t taken = 0;

    Edge getTaken() const { return edges[taken - 1]; }
  };
  enum class Visit : uint8_t { Open, Reported, Closed };

  SmallVector<Edge> getEdges(FuncOp function);
  void report(FuncOp function);

  SymbolTable symbols;
  DenseMap<Operation *, Visit> visits;
  SmallVector<Frame> stack;
};
} // namespace

SmallVector<Edge> CycleSearch::getEdges(FuncOp function) {
  SmallVector<Edge> edges;
  auto add = [&](FlatSymbolRefAttr name, Location loc) {
    if (auto callee = symbols.lookup<FuncOp>(name.getAttr()))
      edges.push_back({callee, loc});
  };
  function.walk([&](CallOp call) { add(call.getCalleeAttr(), call.getLoc()); });

  // A derivative runs its custom rule, or else the code of its primal.
  DerivativeAttr derivative = function.getDerivativeAttr();
  auto primal = derivative && function.isDeclaration()
                    ? symbols.lookup<FuncOp>(derivative.getPrimal().getAttr())
                    : nullptr;
  if (!primal)
    return edges;
  Attribute rule = derivative.getMode() == DerivativeMode::Forward
                       ? primal.getForwardDerivativeAttr()
                       : primal.getBackwardDerivativeAttr();
  auto name = dyn_cast_if_present<FlatSymbolRefAttr>(
      rule ? rule : primal.getPrimalSubstituteAttr());
  add(name ? name : derivative.getPrimal(), primal.getLoc());
  return edges;
}

void CycleSearch::report(FuncOp function) {
  constexpr size_t mostNotes = 8;
  auto cycle =
      llvm::to_vector(llvm::make_pointer_range(ArrayRef(stack).drop_until(
          [&](const Frame &frame) { return frame.function == function; })));
  // A derivative has no call in the source to point at.
  std::rotate(cycle.begin(),
              llvm::find_if(cycle,
                            [](const Frame *frame) {
                              return !FuncOp(frame->function).isDeclaration();
                            }),
              cycle.end());
  FuncOp first = cycle.front()->function;
  InFlightDiagnostic error = emitError(cycle.front()->getTaken().loc);
  error << "this call leads back to '" << first.getDisplayName()
        << "', and a shader cannot recurse";
  for (const Frame *frame :
       ArrayRef(cycle).drop_front().take_front(mostNotes)) {
    FuncOp caller = frame->function;
    Edge edge = frame->getTaken();
    error.attachNote(edge.loc) << "'" << caller.getDisplayName() << "' calls '"
                               << edge.callee.getDisplayName() << "' here";
  }
}

LogicalResult CycleSearch::searchFrom(FuncOp root) {
  bool isAcyclic = true;
  auto enter = [&](FuncOp function) {
    auto [visit, isNew] = visits.try_emplace(function, Visit::Open);
    if (isNew) {
      stack.push_back({function, getEdges(function)});
    } else if (visit->second == Visit::Open) {
      visit->second = Visit::Reported;
      report(function);
      isAcyclic = false;
    }
  };
  enter(root);
  while (!stack.empty()) {
    Frame &top = stack.back();
    if (top.taken < top.edges.size())
      enter(top.edges[top.taken++].callee);
    else
      visits[stack.pop_back_val().function] = Visit::Closed;
  }
  return success(isAcyclic);
}

namespace {
struct CheckRecursion : slangir::impl::CheckRecursionPassBase<CheckRecursion> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    CycleSearch search(getOperation());
    for (FuncOp function : getOperation().getOps<FuncOp>())
      if (failed(search.searchFrom(function)))
        signalPassFailure();
  }
};
} // namespace
