// Runs the initializers of static variables at the start of each entry point.
//
// No target can call a function to initialize a global. Doing this before the
// optimizer also lets it inline the initializers and forward their values.

#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Layout/Workgroups.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_INITIALIZEGLOBALSPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

static bool needsInitializing(Operation *symbol) {
  auto global = dyn_cast<GlobalOp>(symbol);
  return global && global.getInitializer() &&
         global.getSpace() == AddressSpace::Private;
}

namespace {

struct InitializeGlobals
    : slangir::impl::InitializeGlobalsPassBase<InitializeGlobals> {
  void runOnOperation() override;
};

} // namespace

static void redirectCallsToEntryPoints(ModuleOp module, SymbolTable &symbols) {
  SmallVector<CallOp> calls;
  module.walk([&](CallOp call) { calls.push_back(call); });
  DenseMap<Operation *, FuncOp> copies;
  while (!calls.empty()) {
    CallOp call = calls.pop_back_val();
    auto callee = call.lookupCallee(symbols);
    if (!callee || !callee.getStage())
      continue;
    FuncOp &copy = copies[callee];
    if (!copy) {
      copy = callee.clone();
      copy.removeStageAttr();
      copy.removeEntryPointAttr();
      copy.removeDecorationsAttr();
      symbols.insert(copy, callee->getIterator());
      copy.walk([&](CallOp inner) { calls.push_back(inner); });
    }
    call.setCallee(*copy.getSymName());
  }
}

/// The value of the variable behind the library's `WorkgroupSize()`; null if
/// the entry point has no workgroups.
static Value createWorkgroupSize(OpBuilder &builder, FuncOp entryPoint,
                                 GlobalOp global, SymbolTable &symbols) {
  if (entryPoint.getEntryPoint().getNumthreads().empty())
    return {};
  Location loc = global.getLoc();
  Type scalar = getScalarType(global.getType());
  auto parts = llvm::map_to_vector(
      getThreadCounts(entryPoint), [&](Attribute size) -> Value {
        if (auto known = dyn_cast<IntegerAttr>(size))
          return ConstantOp::create(
              builder, loc, scalar,
              builder.getIntegerAttr(scalar, known.getInt()));
        auto constant =
            symbols.lookup<GlobalOp>(cast<FlatSymbolRefAttr>(size).getAttr());
        Value value = LoadOp::create(
            builder, loc, GlobalRefOp::create(builder, loc, constant));
        return CastOp::create(builder, loc, scalar, value);
      });
  return ConstructOp::create(builder, loc, global.getType(), parts);
}

static void runInitializers(FuncOp entryPoint, ArrayRef<GlobalOp> globals,
                            SymbolTable &symbols) {
  SetVector<Operation *> reached =
      getReachedSymbols(entryPoint.getOperation(), symbols);
  SmallVector<Operation *> wanted;
  for (GlobalOp global : globals)
    if (reached.contains(global))
      wanted.push_back(global);
  SetVector<Operation *> sorted = getReachedSymbols(wanted, symbols);

  auto builder = OpBuilder::atBlockBegin(&entryPoint.getBody().front());
  for (Operation *symbol : llvm::make_filter_range(sorted, needsInitializing)) {
    auto global = cast<GlobalOp>(symbol);
    Location loc = global.getLoc();
    Value value =
        global.getSourceName() == "__workgroupSize"
            ? createWorkgroupSize(builder, entryPoint, global, symbols)
            : Value();
    if (!value)
      value = CallOp::create(builder, loc, TypeRange(global.getType()),
                             global.getInitializer()->getSymbol(), ValueRange(),
                             DerivativeFlowAttr())
                  .getResult(0);
    StoreOp::create(builder, loc, value,
                    GlobalRefOp::create(builder, loc, global));
  }
}

void InitializeGlobals::runOnOperation() {
  ModuleOp module = getOperation();
  SymbolTable symbols(module);
  redirectCallsToEntryPoints(module, symbols);

  auto globals =
      llvm::filter_to_vector(module.getOps<GlobalOp>(), needsInitializing);
  if (globals.empty())
    return;
  for (auto function : module.getOps<FuncOp>())
    if (function.getStage() && !function.isDeclaration())
      runInitializers(function, globals, symbols);
  for (GlobalOp global : globals)
    global.removeInitializerAttr();
}
