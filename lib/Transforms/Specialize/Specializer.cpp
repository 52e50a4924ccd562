// The worklist that instantiates what the entry points reach.

#include "Specializer.h"

#include "Clone/BodyCloner.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Support/Limits.h"
#include "ShaderDialect/Transforms/Specialize/Passes.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_SPECIALIZEPASS
#include "ShaderDialect/Transforms/Specialize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;
namespace limits = shader::limits;

Specializer::Specializer(ModuleOp module)
    : module(module), templates(module), evaluator(*this, templates),
      interpreter(*this), lateIntegers(*this), cases(*this, templates),
      derivatives(*this, templates), site{nullptr, module.getLoc()} {
  for (const Template &entry : templates.getAll())
    symbolUses[SymbolTable::getSymbolName(entry.symbol)] = 1;
}

LogicalResult Specializer::run() {
  addRoots();
  do
    drain();
  while (!hasErrors && cases.invalidateStaleDispatches());
  if (!hasErrors)
    cases.reportEmptyDispatches();
  if (!hasErrors) {
    OpBuilder builder = OpBuilder::atBlockEnd(module.getBody());
    derivatives.emit(builder);
    cases.emit(builder);
  }
  eraseTemplates();
  if (!hasErrors)
    lateIntegers.declareConstants();
  return failure(hasErrors);
}

/// Whether `global` has a binding or a location. If so it must stay even when
/// unused, since it affects those of the other globals.
static bool takesSlot(GlobalOp global) {
  VaryingAttr varying = global.getDecorations().getVarying();
  return (global.getSpace() != AddressSpace::Private &&
          global.getSpace() != AddressSpace::Workgroup) ||
         varying.getStageInput() || varying.getStageOutput();
}

void Specializer::addRoots() {
  SmallVector<FuncOp> roots, functions;
  for (const Template &entry : templates.getAll()) {
    site.loc = entry.symbol->getLoc();
    if (auto global = dyn_cast<GlobalOp>(entry.symbol);
        global && takesSlot(global))
      getGlobal(getInstance(global));
    auto function = dyn_cast<FuncOp>(entry.symbol);
    if (!function || function.isDeclaration() ||
        llvm::any_of(function.getArgumentTypes(), llvm::IsaPred<FunctionType>))
      continue;
    functions.push_back(function);
    if (function.isRoot())
      roots.push_back(function);
  }
  for (auto type : module.getOps<DifferentiableTypeOp>())
    derivatives.keep(type);
  for (auto context : module.getOps<ContextDefinitionOp>())
    if (Instance *primal = getFunction(context.getPrimalAttr()))
      derivatives.markDifferentiated(*primal);
  for (FuncOp root : llvm::reverse(roots.empty() ? functions : roots)) {
    site.loc = root.getLoc();
    getFunction(getInstance(root));
  }
}

void Specializer::drain() {
  while (!aborted && (!worklist.empty() || derivatives.pullInNext()))
    if (!worklist.empty())
      define(*worklist.pop_back_val());
}

void Specializer::define(Instance &instance) {
  if (instance.state != Instance::State::Pending)
    return;
  llvm::SaveAndRestore inside(site, {&instance, instance.function.getLoc()});
  instance.state = Instance::State::Cloning;
  instance.state = succeeded(BodyCloner(*this, instance).run())
                       ? Instance::State::Done
                       : Instance::State::Failed;
  hasErrors |= instance.state == Instance::State::Failed;
}

FuncOp Specializer::getDefinition(StringAttr symbol) {
  Instance *instance = bySymbol.lookup(symbol);
  if (!instance || nestedDefinitions > limits::specializationDepth)
    return {};
  llvm::SaveAndRestore nested(nestedDefinitions, nestedDefinitions + 1);
  define(*instance);
  if (instance->state != Instance::State::Done ||
      instance->function.isDeclaration())
    return {};
  return instance->function;
}

void Specializer::invalidate(Instance &instance) {
  if (instance.state != Instance::State::Done)
    return;
  instance.function.eraseBody();
  instance.state = Instance::State::Pending;
  worklist.push_back(&instance);
}

LogicalResult Specializer::countOperation() {
  if (++operations <= limits::moduleOperations)
    return success();
  return emitFatalError() << "specializing grows the program past the limit of "
                          << limits::moduleOperations << " operations";
}

void Specializer::eraseTemplates() {
  // Lowering an existential needs the sizes of its interfaces.
  DenseSet<Operation *> kept;
  for (ExistentialType type : packs.getExistentials())
    for (InstanceAttr interface : type.getInterfaces())
      kept.insert(templates.lookup(interface).as<InterfaceOp>());
  for (const Template &entry : templates.getAll())
    if (!kept.contains(entry.symbol))
      entry.symbol->erase();
}

//===----------------------------------------------------------------------===//
// Compile-time evaluation
//===----------------------------------------------------------------------===//

Type Specializer::getValueType(Type type, Bindings &bindings) {
  Type concrete = evaluator.evaluate(type, bindings);
  return concrete ? packs.lower(concrete) : Type();
}

Attribute Specializer::callAtCompileTime(Attribute callee,
                                         ArrayAttr arguments) {
  Instance *instance = getFunction(callee);
  if (!instance)
    return {};
  FuncOp function = instance->function;
  if (!llvm::all_of(arguments, llvm::IsaPred<IntegerAttr>)) {
    emitError() << "the arguments of '" << function.getDisplayName()
                << "' are not all known at compile time";
    return {};
  }
  SmallVector<Attribute> constants;
  for (auto [type, argument] :
       llvm::zip(function.getArgumentTypes(), arguments))
    if (isa<IntegerType>(type))
      constants.push_back(getIntegerConstant(
          cast<IntegerType>(type), cast<IntegerAttr>(argument).getInt()));

  Attribute result = interpreter.call(function.getSymNameAttr(), constants);
  if (auto integer = dyn_cast_if_present<IntegerAttr>(result))
    return getCompileTimeInteger(getContext(), getIntegerValue(integer));
  if (interpreter.hasRunOut())
    reportLongEvaluation();
  else if (instance->state != Instance::State::Failed)
    emitError() << "'" << function.getDisplayName()
                << "' does not give an integer at compile time";
  return {};
}

//===----------------------------------------------------------------------===//
// Errors
//===----------------------------------------------------------------------===//

InFlightDiagnostic Specializer::emitError() {
  constexpr unsigned mostNotes = 8;
  hasErrors = true;
  InFlightDiagnostic error = mlir::emitError(site.loc);
  if (aborted) {
    error.abandon();
    return error;
  }

  // The core library has no positions, so the chain starts at its caller.
  auto hasPosition = [](Location loc) { return !isa<UnknownLoc>(loc); };
  SmallVector<Instance *> chain;
  for (Instance *at = site.instance; at; at = at->request.instance)
    if (hasPosition(at->request.loc) &&
        (!at->key.getArguments().empty() ||
         (chain.empty() && !hasPosition(site.loc))))
      chain.push_back(at);
  for (auto [index, link] : llvm::enumerate(chain)) {
    // The last link leads back to code that is not generic.
    if (index + 1 >= mostNotes && link != chain.back())
      continue;
    auto named = InstanceAttr::get(
        getContext(),
        FlatSymbolRefAttr::get(getContext(), link->function.getDisplayName()),
        link->key.getArguments());
    Diagnostic &note = error.attachNote(link->request.loc);
    note << "in '" << getDisplayName(named) << "', specialized here";
    if (index >= mostNotes)
      note << " (" << index + 1 - mostNotes << " more lie between)";
  }
  return error;
}

InFlightDiagnostic Specializer::emitFatalError() {
  InFlightDiagnostic error = emitError();
  aborted = true;
  return error;
}

void Specializer::reportLongEvaluation() {
  emitFatalError() << "evaluating this at compile time takes more than "
                   << limits::compileTimeSteps << " operations";
}

namespace {

struct Specialize : slangir::impl::SpecializePassBase<Specialize> {
  void runOnOperation() override {
    if (failed(Specializer(getOperation()).run()))
      signalPassFailure();
  }
};
} // namespace
