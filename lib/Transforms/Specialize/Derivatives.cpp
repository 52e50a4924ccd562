// Declares derivatives, and pulls in their rules and differentiable types.

#include "Derivatives.h"

#include "Specializer.h"

#include "ShaderDialect/Dialect/AutodiffOps.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Support/Limits.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;

//===----------------------------------------------------------------------===//
// Declarations
//===----------------------------------------------------------------------===//

static ParameterAttr markAsContext(Attribute parameter) {
  auto plain = cast<ParameterAttr>(parameter);
  Decorations decorations = plain.getDecorations().getValues();
  decorations.primalContext = true;
  return ParameterAttr::get(
      plain.getContext(), plain.getName(), plain.getDirection(),
      plain.getNoDiff(), DecorationsAttr::get(plain.getContext(), decorations));
}

/// A gradient goes the other way than its value.
static Direction getOpposite(Direction direction) {
  if (direction == Direction::InOut)
    return direction;
  return direction == Direction::Out ? Direction::In : Direction::Out;
}

static StringRef getSuffix(DerivativeMode mode) {
  if (mode == DerivativeMode::PrimalPass ||
      mode == DerivativeMode::PropagatePass)
    return mode == DerivativeMode::PrimalPass ? "apply" : "propagate";
  return mode == DerivativeMode::Forward ? "fwd" : "bwd";
}

/// The parameters of a derivative, as the differentiate ops describe them.
static SmallVector<Attribute> getParameters(FuncOp primal, DerivativeMode mode,
                                            ArrayRef<bool> active,
                                            ArrayRef<Type> inputs) {
  Builder builder(primal);
  SmallVector<Attribute> parameters;
  auto add = [&](const Twine &name, Direction direction, bool noDiff) {
    parameters.push_back(builder.getAttr<ParameterAttr>(
        builder.getStringAttr(name), direction, noDiff, DecorationsAttr()));
  };
  bool keepsParameters =
      mode == DerivativeMode::Forward || mode == DerivativeMode::PrimalPass;
  if (mode == DerivativeMode::PropagatePass) {
    add("context", Direction::In, /*noDiff=*/true);
    parameters.back() = markAsContext(parameters.back());
  }
  for (auto [parameter, isActive] :
       llvm::zip(primal.getSourceParameters(), active)) {
    StringRef name = parameter.getName();
    Direction direction = parameter.getDirection();
    if (mode == DerivativeMode::PropagatePass) {
      if (isActive)
        add("d_" + name, getOpposite(direction), /*noDiff=*/false);
    } else if (keepsParameters || direction == Direction::Ref) {
      add(name, direction, !isActive);
    } else if (direction != Direction::Out) {
      bool isRef = parameters.size() < inputs.size() &&
                   isa<RefType>(inputs[parameters.size()]);
      add(name, isRef ? Direction::InOut : Direction::In, !isActive);
    } else if (isActive) {
      add("d_" + name, Direction::In, /*noDiff=*/false);
    }
  }
  if (!keepsParameters && active.back())
    add("d_result", Direction::In, /*noDiff=*/false);
  return parameters;
}

Instance *Derivatives::declare(Instance &primal, DerivativeMode mode,
                               DenseBoolArrayAttr active, FunctionType type) {
  FuncOp function = primal.function;
  auto derivative = DerivativeAttr::get(type.getContext(), mode,
                                        SymbolRefAttr::get(function), active);
  if (Instance *known = declarations.lookup({derivative, type}))
    return known;
  SmallVector<Attribute> parameters =
      getParameters(function, mode, active, type.getInputs());
  if (active.size() != function.getNumArguments() + 1 ||
      parameters.size() != type.getNumInputs()) {
    specializer.emitError() << "this derivative's parameters do not match '"
                            << function.getDisplayName() << "'";
    return nullptr;
  }

  StringRef suffix = getSuffix(mode);
  Instance &instance = specializer.addFunction(
      *function.getSymName() + "." + suffix, type, function.getLoc());
  FuncOp declaration = instance.function;
  declaration.setSourceName((function.getDisplayName() + "_" + suffix).str());
  declaration.setParametersAttr(ArrayAttr::get(type.getContext(), parameters));
  declaration.setDerivativeAttr(derivative);
  declaration.setDifferentiability(Differentiability::Both);
  declaration.setNoDiffResult(type.getNumResults() != 0 &&
                              !active.asArrayRef().back());
  declarations[{derivative, type}] = &instance;
  markDifferentiated(primal);
  return &instance;
}

Type Derivatives::declareContext(ContextType type) {
  if (isa<StringAttr>(type.getPrimal()))
    return type;
  FlatSymbolRefAttr primal = pullInFunction(type.getPrimal());
  if (!primal)
    return {};
  type =
      ContextType::get(type.getContext(), primal.getAttr(), type.getActive());
  contexts.insert({type, specializer.getSite().loc});
  return type;
}

//===----------------------------------------------------------------------===//
// Rules
//===----------------------------------------------------------------------===//

void Derivatives::markDifferentiated(Instance &instance) {
  isAnyDifferentiated = true;
  if (!std::exchange(instance.isDifferentiated, true))
    unruled.push_back(&instance);
}

bool Derivatives::pullInNext() {
  if (!unruled.empty()) {
    pullInRules(*unruled.pop_back_val());
    return true;
  }
  if (!isAnyDifferentiated || nextAnnotation == annotations.size())
    return false;
  auto [witness, origin] = annotations.getArrayRef()[nextAnnotation++];
  llvm::SaveAndRestore there(specializer.getSite(), {nullptr, origin.loc});
  if (nextAnnotation > shader::limits::specializations)
    specializer.emitFatalError()
        << "each 'Differential' type leads to another, without end";
  record(witness, origin);
  return true;
}

/// A rule may be differentiated in its turn.
FlatSymbolRefAttr Derivatives::pullInFunction(Attribute key) {
  Instance *instance = key ? specializer.getFunction(key) : nullptr;
  if (!instance)
    return {};
  markDifferentiated(*instance);
  return SymbolRefAttr::get(instance->function);
}

void Derivatives::pullInRules(Instance &instance) {
  for (Instance *callee : instance.callees)
    markDifferentiated(*callee);
  auto source = instance.source.as<FuncOp>();
  if (!source)
    return;
  llvm::SaveAndRestore there(specializer.getSite(),
                             {&instance, source.getLoc()});
  Bindings bindings = instance.getBindings();
  for (StringAttr name : {source.getForwardDerivativeAttrName(),
                          source.getBackwardDerivativeAttrName(),
                          source.getPrimalSubstituteAttrName()})
    if (Attribute rule = source->getAttr(name))
      if (FlatSymbolRefAttr symbol = pullInFunction(
              specializer.getEvaluator().evaluate(rule, bindings)))
        instance.function->setAttr(name, symbol);

  Attribute key = source.getPropagatePassAttr();
  if (Instance *propagate =
          key ? specializer.getFunction(
                    specializer.getEvaluator().evaluate(key, bindings))
              : nullptr) {
    markDifferentiated(*propagate);
    FuncOp function = propagate->function;
    auto parameters =
        llvm::to_vector_of<Attribute>(function.getSourceParameters());
    if (!parameters.empty())
      parameters.front() = markAsContext(parameters.front());
    function.setParametersAttr(
        ArrayAttr::get(function.getContext(), parameters));
    instance.function.setPropagatePassAttr(SymbolRefAttr::get(function));
  }
}

//===----------------------------------------------------------------------===//
// Differentiable types
//===----------------------------------------------------------------------===//

void Derivatives::annotate(Attribute witness, bool isPointer) {
  annotations.insert({witness, {specializer.getSite().loc, isPointer}});
}

void Derivatives::keep(DifferentiableTypeOp type) {
  pullInFunction(type.getZeroAttr());
  pullInFunction(type.getAddAttr());
}

void Derivatives::record(Attribute witness, Annotation origin) {
  if (auto pack = dyn_cast<ArrayAttr>(witness))
    for (Attribute element : pack)
      annotations.insert({element, origin});
  if (Type type = getDifferentiableExistential(witness))
    recordFieldwise(type, getTangentOfExistential(type), origin);
  if (auto table = dyn_cast<InstanceAttr>(witness))
    recordTable(table, origin);
}

void Derivatives::recordFieldwise(Type type, Type differential,
                                  Annotation origin) {
  types.insert({type, {origin, differential}});
  types.insert({differential, {origin, differential}});
}

/// A pack has no witness of its own: it is differentiable if its elements are.
void Derivatives::recordPacks() {
  auto lookup = [&](Type type) {
    const auto *found = types.find(type);
    return found == types.end() ? Type() : found->second.differential;
  };
  for (PackType pack : specializer.getPacks().getPacks()) {
    auto differentials =
        llvm::map_to_vector(pack.getTypes(), [&](Type element) {
          return getDifferential(element, lookup);
        });
    if (!llvm::is_contained(differentials, Type()))
      recordFieldwise(pack, PackType::get(pack.getContext(), differentials),
                      {UnknownLoc::get(pack.getContext()), false});
  }
}

/// The witnesses in a table's arguments and entries are those of its type's
/// parts and of its `Differential`, which generic code cannot annotate.
void Derivatives::annotateParts(ArrayRef<Attribute> values,
                                WitnessTableOp whole, Annotation origin) {
  auto isPart = [&](Attribute value) {
    auto witness = dyn_cast<InstanceAttr>(value);
    if (!witness)
      return static_cast<bool>(getDifferentiableExistential(value));
    auto table = templates.lookup(witness).as<WitnessTableOp>();
    return table && table.getInterface() == whole.getInterface();
  };
  for (Attribute value : values) {
    auto pack = dyn_cast<ArrayAttr>(value);
    if (pack ? llvm::all_of(pack, isPart) : isPart(value))
      annotations.insert({value, origin});
  }
}

void Derivatives::recordTable(InstanceAttr witness, Annotation origin) {
  Evaluator &evaluator = specializer.getEvaluator();
  auto lookup = [&](StringRef key) {
    return evaluator.lookup(witness,
                            StringAttr::get(witness.getContext(), key));
  };
  auto differential = dyn_cast_if_present<TypeAttr>(lookup("Differential"));
  if (!differential)
    return;
  auto table = templates.lookup(witness).as<WitnessTableOp>();
  Type type = evaluator.getConformingType(witness);
  if (!type)
    return;
  if (isa<ExistentialType>(type))
    return recordFieldwise(type, getTangentOfExistential(type), origin);

  auto values = llvm::to_vector(witness.getArguments());
  for (NamedAttribute entry : table.getEntries())
    if (Attribute value = evaluator.lookup(witness, entry.getName()))
      values.push_back(value);
  annotateParts(values, table, origin);
  if (isa<StructType>(type) && !types.contains(type)) {
    DifferentiableType info{origin, differential.getValue()};
    if (!table.getFieldwise() && !origin.isPointer) {
      info.zero = pullInFunction(lookup("dzero"));
      info.add = pullInFunction(lookup("dadd"));
    }
    types.insert({type, info});
  }
}

void Derivatives::emit(OpBuilder &builder) {
  if (isAnyDifferentiated)
    recordPacks();
  PackLowering &packs = specializer.getPacks();
  for (auto &[type, info] : types)
    DifferentiableTypeOp::create(builder, info.origin.loc, packs.lower(type),
                                 packs.lower(info.differential), info.zero,
                                 info.add, info.origin.isPointer);
  for (auto [type, loc] : contexts)
    ContextDefinitionOp::create(builder, loc, type,
                                cast<StringAttr>(type.getPrimal()).getValue());
}

//===----------------------------------------------------------------------===//
// Existentials
//===----------------------------------------------------------------------===//

/// `dzero` or `dadd`. Lowering the tangent expands the `add` for each slot.
Instance &Derivatives::getTangentFunction(Type tangent, StringAttr key) {
  if (Instance *known = declarations.lookup({key, tangent}))
    return *known;
  Location loc = specializer.getSite().loc;
  OpBuilder builder(tangent.getContext());
  SmallVector<Type> inputs(key == "dadd" ? 2 : 0, tangent);
  Instance &instance = specializer.addFunction(
      key.getValue(), builder.getFunctionType(inputs, tangent), loc);
  instance.function.setDifferentiability(Differentiability::Both);
  Block *body = instance.function.addEntryBlock();
  builder.setInsertionPointToEnd(body);
  Value result = inputs.empty()
                     ? createZero(builder, loc, tangent)
                     : AddOp::create(builder, loc, body->getArgument(0),
                                     body->getArgument(1));
  ReturnOp::create(builder, loc, result);
  declarations[{key, tangent}] = &instance;
  return instance;
}

Attribute Derivatives::lookupInExistential(Type type, StringAttr key) {
  Type tangent = getTangentOfExistential(type);
  if (key == "Differential")
    return TypeAttr::get(tangent);
  if (key == "dzero" || key == "dadd")
    return getTangentFunction(tangent, key).key;
  // The only other requirement is that `Differential` is differentiable.
  Builder builder(type.getContext());
  return builder.getAttr<ApplyAttr>(builder.getStringAttr("differentiable"),
                                    builder.getTypeArrayAttr(tangent));
}
