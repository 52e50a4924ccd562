// Creates function ops, and describes their parameters.

#include "../Function/FunctionEmitter.h"

#include "ShaderDialect/Frontend/FrontendOptions.h"

using namespace shader::frontend;

static ir::Direction getIRDirection(Direction direction) {
  switch (direction) {
  case Direction::Out:
    return ir::Direction::Out;
  case Direction::InOut:
    return ir::Direction::InOut;
  case Direction::Ref:
    return ir::Direction::Ref;
  default:
    return ir::Direction::In;
  }
}

mlir::ArrayAttr ModuleEmitter::describeParams(FunctionDecl *function) {
  SmallVector<mlir::Attribute> params;
  auto add = [&](StringRef name, Direction direction, bool isActive,
                 bool isPlain, ir::Decorations decorations) {
    isActive |= isPlain && passesAnyDerivative(function);
    decorations.plainType = !isActive && isPlain;
    params.push_back(ir::ParameterAttr::get(
        context, builder.getStringAttr(name), getIRDirection(direction),
        !isActive, ir::DecorationsAttr::get(context, decorations)));
  };
  if (function->isInstanceMember())
    add("this", function->getThisDirection(),
        hasDifferentiableThis(checker, function),
        !function->findInheritedAttribute("NoDiffThis"), {});
  for (ParamDecl *param : function->params) {
    bool isDetached = param->has(Modifier::NoDiff) || isNoDiff(param->type);
    add(param->name, param->getDirection(),
        !isDetached && carriesDerivative(param->type),
        !isDetached && isComposite(param->type),
        getDecorations(param).getValues());
  }
  return builder.getArrayAttr(params);
}

/// Gives each parameter that is declared as `T[]` the size in its slot.
mlir::FunctionType ModuleEmitter::sizeArrayParams(mlir::FunctionType type,
                                                  FunctionDecl *function) {
  SmallVector<mlir::Type> inputs(type.getInputs());
  for (auto [param, input] :
       llvm::zip(llvm::reverse(function->params), llvm::reverse(inputs))) {
    if (!isUnsized(param))
      continue;
    mlir::Type array =
        ir::ArrayType::get(context, getArrayType(input).getElementType(),
                           ir::ParamAttr::get(context, getParamName(param)));
    input = isa<ir::RefType>(input) ? ir::RefType::get(array) : array;
  }
  return type.clone(inputs, type.getResults());
}

static std::optional<ir::Inlining> getInlining(FunctionDecl *function) {
  // Only inlining makes such a parameter a constant.
  if (llvm::any_of(function->params, [](ParamDecl *param) {
        return param->has(Modifier::Constexpr);
      }))
    return ir::Inlining::Always;
  if (function->findInheritedAttribute("noinline"))
    return ir::Inlining::Never;
  if (function->findInheritedAttribute("ForceInline") ||
      function->findInheritedAttribute("__unsafeForceInlineEarly") ||
      function->getModule()->isCore || isRefAccessor(function))
    return ir::Inlining::Always;
  return std::nullopt;
}

/// Gives `op` the `[require]`s of `function` and of its parents.
static void addRequirements(ir::FuncOp op, Decl *function) {
  mlir::Builder builder(op);
  ir::FunctionDecorationsAttr::Values decorations;
  for (Decl *decl = function; decl; decl = decl->parent) {
    SmallVector<mlir::ArrayAttr> choices;
    for (Attribute *attribute : decl->modifiers.attributes) {
      if (attribute->name != "require")
        continue;
      SmallVector<StringRef> names;
      for (unsigned index : llvm::seq(attribute->arguments.size()))
        names.push_back(getWord(attribute, index));
      choices.push_back(builder.getStrArrayAttr(names));
    }
    if (!choices.empty())
      decorations.requirements.push_back(
          builder.getAttr<ir::RequireAttr>(choices));
  }
  op.setDecorationsAttr(
      ir::FunctionDecorationsAttr::get(op.getContext(), decorations));
}

ir::FuncOp ModuleEmitter::createFunction(const Definition &definition) {
  Decl *decl = definition.decl;
  mlir::FunctionType type = lowerSignature(
      {decl, definition.getSubstitution().args}, definition.form);
  auto *function = dyn_cast<FunctionDecl>(decl);
  if (isa<FuncDecl, ConstructorDecl>(decl) &&
      definition.form != Form::EntryPoint)
    type = sizeArrayParams(type, function);
  mlir::Location loc = getLoc(decl->loc);
  mlir::StringAttr symbol = prepareFor(definition, loc);
  auto op =
      ir::FuncOp::create(builder, loc, symbol ? symbol.getValue() : "", type);
  op.setSourceName(getQualifiedName(decl));
  if (!function)
    return op;

  op.setParametersAttr(describeParams(function));
  if (std::optional<ir::Inlining> inlining = getInlining(function))
    op.setInlining(inlining);
  addRequirements(op, function);
  if (function->has(Modifier::Precise))
    op.setResultDecorationsAttr(getResultDecorations(function));
  describeDerivatives(op, definition);
  return op;
}

void ModuleEmitter::emitInitializer(const Definition &definition) {
  auto *variable = cast<VarDecl>(definition.decl);
  ir::FuncOp op = createFunction(definition);
  op.setInlining(ir::Inlining::Always);
  if (variable->init)
    FunctionEmitter(*this, op, definition).emitInitializer(variable);
  else if (!options.emitAllFunctions)
    diags.report(variable->loc, diag::missingExport, variable->name);
}

void ModuleEmitter::emitFunction(const Definition &definition) {
  auto *function = cast<FunctionDecl>(definition.decl);
  ir::FuncOp op = createFunction(definition);
  if (definition.form == Form::EntryPoint)
    describeEntryPoint(op, definition);
  if (hasCustomDerivative(function) && function->getModule()->isCore) {
    // Without its rules, its body would be checked as one to differentiate.
    op.setDifferentiability(ir::Differentiability::Assumed);
    withheldDerivatives.emplace_back(op, definition);
  } else {
    attachCustomDerivatives(op, definition);
  }
  if (!function->findAttribute("__specialized_for_target"))
    FunctionEmitter(*this, op, definition)
        .emitBody(function, definition.form == Form::EntryPoint
                                ? lateAssertions
                                : ArrayRef<Expr *>());

  for (FunctionDecl *variant : getTargetVariants(function)) {
    StringRef target =
        getWord(variant->findAttribute("__specialized_for_target"));
    ensureDefinition(checker, variant);
    if (target.empty() || diags.hasErrors())
      continue;
    Definition special = {
        variant, definition.form, nullptr,
        claimName(takenSymbols,
                  (definition.symbol.getValue() + "." + target).str())};
    ir::FuncOp specialOp = createFunction(special);
    specialOp.setTarget(target);
    specialOp.setVariantOf(definition.symbol.getValue());
    FunctionEmitter(*this, specialOp, special).emitBody(variant);
  }
}
