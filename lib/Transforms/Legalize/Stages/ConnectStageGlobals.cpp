// Makes the globals that are declared `in` or `out` parameters of the entry
// points, so that later passes know one kind of input and output.
//
// The global stays, as a private one: an entry point fills it at its start, or
// copies it out at each `return`.

#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Layout/ProgramLayout.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_CONNECTSTAGEGLOBALSPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

/// Those of `globals` that `entryPoint` uses, and those before them that only
/// hold their locations.
static SmallVector<GlobalOp> getConnected(FuncOp entryPoint,
                                          ArrayRef<GlobalOp> globals,
                                          const SymbolTable &symbols) {
  SetVector<Operation *> reached =
      getReachedSymbols(entryPoint.getOperation(), symbols);
  auto takesLocation = [&](GlobalOp global) {
    return getStageInfo(*entryPoint.getStage()).hasLocations &&
           !global.getDecorations()
                .getVarying()
                .getSemantic()
                .starts_with_insensitive("SV_");
  };
  SmallVector<GlobalOp> connected;
  bool isFollowed = false;
  for (GlobalOp global : llvm::reverse(globals)) {
    if (!reached.contains(global) && !(isFollowed && takesLocation(global)))
      continue;
    connected.insert(connected.begin(), global);
    isFollowed |= takesLocation(global) &&
                  !global.getDecorations().getVarying().getLocation();
  }
  return connected;
}

static LogicalResult connect(FuncOp entryPoint, GlobalOp global,
                             Direction direction) {
  Location loc = global.getLoc();
  Type type = global.getType();
  auto parameter = ParameterAttr::get(global.getContext(),
                                      global.getSourceNameAttr(), direction,
                                      /*noDiff=*/true, global.getDecorations());
  if (isUniformParameter(entryPoint, parameter, type))
    return emitError(loc) << "'" << global.getSourceName()
                          << "' cannot be an input of '"
                          << entryPoint.getDisplayName()
                          << "'; give it a system-value semantic, or make it "
                             "'uniform'";
  if (direction == Direction::Out && entryPoint.getNumResults() != 0)
    return emitError(entryPoint.getLoc())
           << "'" << entryPoint.getDisplayName()
           << "' must return 'void', as it uses the global output '"
           << global.getSourceName() << "'";

  auto builder = OpBuilder::atBlockBegin(&entryPoint.front());
  auto parameters =
      llvm::to_vector_of<Attribute>(entryPoint.getSourceParameters());
  parameters.push_back(parameter);
  entryPoint.setParametersAttr(builder.getArrayAttr(parameters));
  (void)entryPoint.insertArgument(
      entryPoint.getNumArguments(),
      direction == Direction::In ? type : RefType::get(type), {}, loc);
  Value argument = entryPoint.getArguments().back();
  Value place = GlobalRefOp::create(builder, loc, global);
  if (direction == Direction::In)
    StoreOp::create(builder, loc, argument, place);
  else
    entryPoint.walk([&](ReturnOp exit) {
      builder.setInsertionPoint(exit);
      StoreOp::create(builder, loc, LoadOp::create(builder, loc, place),
                      argument);
    });
  return success();
}

static LogicalResult connectAll(ModuleOp module, Direction direction) {
  auto globals =
      llvm::filter_to_vector(module.getOps<GlobalOp>(), [&](GlobalOp global) {
        VaryingAttr varying = global.getDecorations().getVarying();
        return direction == Direction::In ? varying.getStageInput()
                                          : varying.getStageOutput();
      });
  if (globals.empty())
    return success();
  SymbolTable symbols(module);
  for (FuncOp function : module.getOps<FuncOp>()) {
    if (!function.getStage() || function.isDeclaration() ||
        function.getValueForm())
      continue;
    for (GlobalOp global : getConnected(function, globals, symbols))
      if (failed(connect(function, global, direction)))
        return failure();
  }
  // A private variable may have no location; the parameters have them now.
  for (GlobalOp global : globals) {
    DecorationsAttr::Values decorations = global.getDecorations().getValues();
    decorations.varying = {};
    global.setDecorationsAttr(
        DecorationsAttr::get(module.getContext(), decorations));
  }
  return success();
}

namespace {
struct ConnectStageGlobals
    : slangir::impl::ConnectStageGlobalsPassBase<ConnectStageGlobals> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (failed(connectAll(module, Direction::In)) ||
        failed(connectAll(module, Direction::Out)))
      signalPassFailure();
  }
};
} // namespace
