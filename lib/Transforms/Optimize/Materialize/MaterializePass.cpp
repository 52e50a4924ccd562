// Takes a module from value form to what the targets can express.

#include "Materializer.h"
#include "ShaderDialect/Transforms/Optimize/Passes.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_MATERIALIZEPASS
#include "ShaderDialect/Transforms/Optimize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

MaterializeContext::MaterializeContext(ModuleOp module) : symbols(module) {
  for (FuncOp function : module.getOps<FuncOp>())
    signatures.try_emplace(function.getSymNameAttr(), function);
}

GlobalOp MaterializeContext::getTable(ConstantOp constant) {
  GlobalOp &table = tables[{constant.getType(), constant.getValue()}];
  if (table)
    return table;
  OpBuilder builder(constant.getContext());
  table = GlobalOp::create(
      builder, constant.getLoc(),
      builder.getStringAttr("table." + Twine(tables.size())), "table",
      AddressSpace::Private, constant.getType(), /*initializer=*/nullptr,
      constant.getValue(), /*decorations=*/nullptr);
  symbols.insert(table, constant->getParentOfType<FuncOp>()->getIterator());
  return table;
}

namespace {
struct Materialize : slangir::impl::MaterializePassBase<Materialize> {
  void runOnOperation() override {
    MaterializeContext context(getOperation());
    for (FuncOp function : getOperation().getOps<FuncOp>()) {
      if (!function.isDeclaration()) {
        Materializer(function, context).run();
        lowerExits(function);
      }
      context.signatures.at(function.getSymNameAttr()).applyTo(function);
    }
  }
};
} // namespace
