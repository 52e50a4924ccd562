// Declares the instances of functions and globals, once for each key.

#include "Specializer.h"

#include "ShaderDialect/Support/Limits.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;
namespace limits = shader::limits;

static ArrayAttr getStaticArguments(InstanceAttr key, const Template &source) {
  auto function = source.as<FuncOp>();
  if (!function || key.getArguments().size() <= source.parameters.size())
    return {};
  auto statics = dyn_cast<ArrayAttr>(key.getArguments().getValue().back());
  return statics && statics.size() == function.getNumArguments() ? statics
                                                                 : nullptr;
}

Attribute Instance::getStaticArgument(unsigned parameter) const {
  ArrayAttr statics = getStaticArguments(key, source);
  return statics ? statics[parameter] : nullptr;
}

StringAttr Specializer::getFreshSymbol(const Twine &name) {
  std::string base = name.str(), symbol = base;
  while (!symbolUses.try_emplace(symbol, 1).second)
    symbol = base + "." + std::to_string(symbolUses[base]++);
  return StringAttr::get(getContext(), symbol);
}

StringAttr Specializer::getSymbol(InstanceAttr key) {
  if (key.getArguments().empty())
    return key.getSymbol().getAttr();
  return getFreshSymbol(getDisplayName(key));
}

Template Specializer::getTemplate(InstanceAttr key, StringRef kind,
                                  function_ref<bool(Operation *)> isOfKind) {
  Template source = templates.lookup(key);
  if (!source.definition || !isOfKind(source.definition)) {
    emitError() << "'" << getDisplayName(key) << "' is not a " << kind;
    return {};
  }
  size_t expected = source.parameters.size();
  if (key.getArguments().size() !=
      expected + (getStaticArguments(key, source) ? 1 : 0)) {
    emitError() << "'" << key.getSymbol().getValue() << "' needs " << expected
                << " compile-time arguments, not " << key.getArguments().size();
    return {};
  }
  return source;
}

LogicalResult Specializer::evaluateAttributes(Operation *op,
                                              ArrayRef<StringAttr> names,
                                              Bindings &bindings) {
  for (StringAttr name : names) {
    Attribute generic = op->getAttr(name);
    if (!generic)
      continue;
    Attribute concrete = evaluator.evaluate(generic, bindings);
    if (!concrete)
      return failure();
    if (concrete != generic)
      op->setAttr(name, concrete);
  }
  return success();
}

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

LogicalResult Specializer::checkLimits(InstanceAttr key, FuncOp source) {
  unsigned count = ++instanceCounts[key.getSymbol()];
  if (count > limits::specializations)
    return emitFatalError()
           << "'" << source.getDisplayName() << "' has more than "
           << limits::specializations << " specializations";
  // Most chains are too short to be worth following.
  if (count <= limits::specializationDepth || !site.instance ||
      site.instance->depth + 1 < limits::specializationDepth)
    return success();
  unsigned depth = 0;
  for (Instance *at = site.instance; at; at = at->request.instance)
    depth += at->key.getSymbol() == key.getSymbol();
  if (depth < limits::specializationDepth)
    return success();
  return emitFatalError() << "the specializations of '"
                          << source.getDisplayName()
                          << "' require each other more than "
                          << limits::specializationDepth << " levels deep";
}

bool Specializer::takesKnownCase(InstanceAttr key, unsigned parameter) const {
  auto function = templates.lookup(key).as<FuncOp>();
  // A rule's signature follows the function's.
  return function && !function.hasDerivativeRules() &&
         parameter < function.getNumArguments() &&
         isa<ExistentialType>(function.getArgumentTypes()[parameter]);
}

/// Drops the function parameters, and gives known cases their concrete types.
void Specializer::applyStaticArguments(FuncOp function, ArrayAttr statics) {
  SmallVector<Type> inputs;
  SmallVector<Attribute> parameters;
  for (auto [type, parameter, passed] :
       llvm::zip(function.getArgumentTypes(), function.getSourceParameters(),
                 statics)) {
    if (isa<FunctionType>(type))
      continue;
    std::optional<Case> held = Case::fromAttribute(passed);
    inputs.push_back(held ? packs.lower(held->type) : type);
    parameters.push_back(parameter);
  }
  Builder builder(function);
  function.setFunctionType(
      builder.getFunctionType(inputs, function.getResultTypes()));
  function.setParametersAttr(builder.getArrayAttr(parameters));
}

FuncOp Specializer::declare(InstanceAttr key, const Template &source) {
  auto generic = source.as<FuncOp>();
  Bindings bindings(source.parameters, key.getArguments());
  Type type = getValueType(generic.getFunctionType(), bindings);
  if (!type)
    return {};
  ArrayRef<Type> inputs = cast<FunctionType>(type).getInputs();
  if (!llvm::equal(inputs, generic.getArgumentTypes(), [&](Type now, Type was) {
        return !isa<FunctionType>(now) ||
               (isa<FunctionType>(was) && getStaticArguments(key, source));
      })) {
    emitError() << "'" << generic.getDisplayName()
                << "' takes a function, so it can only be called directly";
    return {};
  }

  FuncOp function = OpBuilder(source.symbol).cloneWithoutRegions(generic);
  function.setSymNameAttr(getSymbol(key));
  function.setFunctionType(cast<FunctionType>(type));
  if (!function.getSourceName() && !key.getArguments().empty())
    function.setSourceNameAttr(key.getSymbol().getAttr());
  if (ArrayAttr statics = getStaticArguments(key, source))
    applyStaticArguments(function, statics);
  // `Derivatives` restores the rules if the function is differentiated.
  function.removeForwardDerivativeAttr();
  function.removeBackwardDerivativeAttr();
  function.removePropagatePassAttr();
  function.removePrimalSubstituteAttr();
  if (failed(evaluateAttributes(function,
                                {function.getParametersAttrName(),
                                 function.getEntryPointAttrName(),
                                 function.getResultDecorationsAttrName()},
                                bindings)))
    return {};
  return function;
}

Instance &Specializer::addInstance(InstanceAttr key, Template source,
                                   FuncOp function) {
  Instance &instance = instances.emplace_back(
      Instance{key, source, function, site,
               site.instance ? site.instance->depth + 1 : 0});
  byKey[key] = &instance;
  bySymbol[function.getSymNameAttr()] = &instance;
  return instance;
}

Instance *Specializer::getFunction(Attribute value) {
  if (Instance *known = byKey.lookup(value))
    return known;
  if (auto symbol = dyn_cast<FlatSymbolRefAttr>(value))
    return getFunction(InstanceAttr::get(getContext(), symbol,
                                         ArrayAttr::get(getContext(), {})));
  auto key = dyn_cast<InstanceAttr>(value);
  if (!key) {
    emitError() << "'" << getDisplayName(value) << "' is not a function";
    return nullptr;
  }
  Template source = getTemplate(key, "function", llvm::IsaPred<FuncOp>);
  if (!source.definition || failed(checkLimits(key, source.as<FuncOp>())))
    return nullptr;
  FuncOp function = declare(key, source);
  if (!function)
    return nullptr;

  Instance &instance = addInstance(key, source, function);
  if (!source.as<FuncOp>().isDeclaration()) {
    worklist.push_back(&instance);
    return &instance;
  }
  instance.state = Instance::State::Done;
  // A module that is already specialized names its derivatives this way.
  if (DerivativeAttr derivative = function.getDerivativeAttr()) {
    Instance *primal = getFunction(derivative.getPrimal());
    if (!primal)
      return nullptr;
    derivatives.markDifferentiated(*primal);
    return &instance;
  }
  // Derivatives may need only its rules. The back ends refuse a call that
  // stays.
  if (source.as<FuncOp>().hasCustomRule())
    return &instance;
  Location use = std::exchange(site.loc, function.getLoc());
  (emitError() << "'" << function.getDisplayName()
               << "' is declared, but has no definition for this target")
          .attachNote(use)
      << "it is used here";
  site.loc = use;
  return &instance;
}

Instance *Specializer::getCallee(Attribute key) {
  Instance *callee = getFunction(key);
  if (callee && site.instance->callees.insert(callee) &&
      site.instance->isDifferentiated)
    derivatives.markDifferentiated(*callee);
  return callee;
}

Instance &Specializer::addFunction(const Twine &name, FunctionType type,
                                   Location loc) {
  OpBuilder builder = OpBuilder::atBlockEnd(module.getBody());
  auto function = FuncOp::create(builder, loc, getFreshSymbol(name), type);
  Instance &instance = addInstance(getInstance(function), {}, function);
  instance.state = Instance::State::Done;
  return instance;
}

//===----------------------------------------------------------------------===//
// Globals
//===----------------------------------------------------------------------===//

GlobalOp Specializer::getGlobal(InstanceAttr key) {
  if (GlobalOp known = globals.lookup(key))
    return known;
  Template source = getTemplate(key, "global", llvm::IsaPred<GlobalOp>);
  if (!source.definition)
    return {};
  auto generic = source.as<GlobalOp>();
  Bindings bindings(source.parameters, key.getArguments());
  Type type = getValueType(generic.getType(), bindings);
  if (!type)
    return {};

  auto global = cast<GlobalOp>(OpBuilder(source.symbol).clone(*generic));
  globals[key] = global;
  global.setSymNameAttr(getSymbol(key));
  global.setType(type);
  if (Attribute value = global.getValueAttr())
    global.setValueAttr(retypeConstant(value, type));
  if (failed(evaluateAttributes(
          global,
          {global.getDecorationsAttrName(), global.getInitializerAttrName()},
          bindings)))
    return {};
  if (InstanceAttr initializer = global.getInitializerAttr()) {
    Instance *instance = getFunction(initializer);
    if (!instance)
      return {};
    global.setInitializerAttr(getInstance(instance->function));
  }
  return global;
}
