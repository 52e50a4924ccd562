// Emits shader parameters and the variables that outlive a call.

#include "ModuleEmitter.h"

#include "ShaderDialect/Dialect/Constants.h"

using namespace shader::frontend;

ir::AddressSpace shader::frontend::getAddressSpace(const VarDecl *variable) {
  switch (getStorage(variable)) {
  case Storage::GroupShared:
    return ir::AddressSpace::Workgroup;
  case Storage::Uniform:
    return ir::AddressSpace::Uniform;
  case Storage::SpecializationConstant:
    return ir::AddressSpace::SpecializationConstant;
  default:
    return ir::AddressSpace::Private;
  }
}

void ModuleEmitter::setInitialValue(ir::GlobalOp global, VarDecl *variable) {
  mlir::Type type = global.getType();
  auto *real = dyn_cast<FloatLiteralExpr>(variable->init);
  std::optional<int64_t> integer =
      getConstant(tryFoldInteger(checker, variable->init));
  if (real && isa<mlir::FloatType>(type))
    global.setValueAttr(ir::getSplatConstant(type, real->value));
  else if (integer && isa<mlir::IntegerType>(type))
    global.setValueAttr(builder.getIntegerAttr(
        type, llvm::APInt(64, *integer).trunc(type.getIntOrFloatBitWidth())));
  else
    global.setInitializerAttr(
        getInstance(getIdentityRef(checker, variable), Form::Initializer));
}

void ModuleEmitter::emitGlobal(const Definition &definition) {
  auto *variable = cast<VarDecl>(definition.decl);
  bool isGuard = definition.form == Form::Guard;
  mlir::Type type = isGuard ? builder.getI1Type() : lowerType(variable->type);
  ir::DecorationsAttr decorations = getDecorations(variable);
  ir::AddressSpace space = getAddressSpace(variable);
  std::string name = getQualifiedName(variable) + (isGuard ? ".ready" : "");

  mlir::Location loc = getLoc(variable->loc);
  mlir::StringAttr symbol = prepareFor(definition, loc);
  auto global = ir::GlobalOp::create(
      builder, loc, symbol, name, space, type, /*initializer=*/nullptr,
      isGuard ? builder.getBoolAttr(false) : nullptr, decorations);
  if (space == ir::AddressSpace::Uniform)
    noteExternalType(variable->type);
  // A static local is initialized where it is declared.
  else if (variable->init && isa<ContainerDecl>(variable->parent) &&
           space != ir::AddressSpace::Workgroup &&
           !decorations.getVarying().getStageInput())
    setInitialValue(global, variable);
}
