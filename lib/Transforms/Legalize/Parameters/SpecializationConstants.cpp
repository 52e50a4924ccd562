// Gives specialization constants their ids and their defaults.

#include "SpecializationConstants.h"

#include "../Editing.h"

using namespace mlir;
using namespace mlir::slangir;

LogicalResult slangir::bindSpecializationConstant(GlobalOp global,
                                                  const VariableLayout &layout,
                                                  SymbolTable &symbols) {
  Attribute value = getDefaultValue(global, symbols);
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
