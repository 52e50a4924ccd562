// The passes that apply one transformation to each function.

#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Transforms/Optimize/Effects.h"
#include "ShaderDialect/Transforms/Optimize/Passes.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_LOWEREXITSPASS
#define GEN_PASS_DEF_SIMPLIFYPASS
#define GEN_PASS_DEF_STRUCTUREPASS
#include "ShaderDialect/Transforms/Optimize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

static void
forEachDefinition(ModuleOp module,
                  function_ref<void(FuncOp, EffectAnalysis &)> transform) {
  SymbolTable symbols(module);
  EffectAnalysis effects(symbols);
  for (FuncOp function : module.getOps<FuncOp>())
    if (!function.isDeclaration())
      transform(function, effects);
}

namespace {

struct Simplify : slangir::impl::SimplifyPassBase<Simplify> {
  using Base::Base;

  void runOnOperation() override {
    forEachDefinition(getOperation(), simplify);
    if (dropUnused)
      eraseDeadSymbols(getOperation(), /*dropParameters=*/true);
  }
};

struct Structure : slangir::impl::StructurePassBase<Structure> {
  void runOnOperation() override {
    forEachDefinition(getOperation(),
                      [](FuncOp function, EffectAnalysis &effects) {
                        simplify(function, effects);
                        structureControlFlow(function, effects);
                        simplify(function, effects);
                      });
  }
};

struct LowerExits : slangir::impl::LowerExitsPassBase<LowerExits> {
  void runOnOperation() override {
    forEachDefinition(getOperation(), [](FuncOp function, EffectAnalysis &) {
      lowerExits(function);
    });
  }
};

} // namespace
