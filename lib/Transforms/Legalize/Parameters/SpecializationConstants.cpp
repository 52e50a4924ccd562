// Gives specialization constants their ids and their defaults.

#include "SpecializationConstants.h"

#include "../Editing.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"

using namespace mlir;
using namespace mlir::slangir;

/// The constant that a specialization constant starts as, or null.
static Attribute getDefault(GlobalOp global, SymbolTable &symbols) {
  if (!global.getInitializer())
    return global.getValue().value_or(getZeroConstant(global.getType()));
  auto function =
      symbols.lookup<FuncOp>(global.getInitializer()->getSymbol().getAttr());
  if (!function || function.isDeclaration())
    return {};
  auto exit = dyn_cast<ReturnOp>(function.getBody().front().getTerminator());
  return exit && exit.getNumOperands() == 1 ? getConstant(exit.getOperand(0))
                                            : Attribute();
}

LogicalResult slangir::bindSpecializationConstant(GlobalOp global,
                                                  const VariableLayout &layout,
                                                  SymbolTable &symbols) {
  Attribute value = getDefault(global, symbols);
  if (!global.getType().isIntOrFloat())
    return emitError(global.getLoc(),
                     "a specialization constant must be a scalar");
  if (!value)
    return emitError(global.getLoc(), "the default of a specialization "
                                      "constant must be a constant");
  global.setValueAttr(value);
  global.removeInitializerAttr();
  if (const Slot *slot = layout.find(SlotKind::SpecializationConstant))
    global.editDecorations([&](Decorations &decorations) {
      decorations.binding.constantId =
          IntegerExprAttr::get(global.getContext(), slot->index);
    });
  return success();
}
