// The worklist that instantiates what the entry points reach.

#include "Specializer.h"

#include "Clone/BodyCloner.h"
#include "Existentials/TaggedUnions.h"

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
      interpreter(*this), cases(*this, templates),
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
  return failure(hasErrors);
}

void Specializer::addRoots() {
  SmallVector<FuncOp> roots, functions;
  for (const Template &entry : templates.getAll()) {
    site.loc = entry.symbol->getLoc();
    // The bindings of the used shader parameters depend on the unused ones.
    if (auto global = dyn_cast<GlobalOp>(entry.symbol))
      if (global.getSpace() != AddressSpace::Private &&
          global.getSpace() != AddressSpace::Workgroup)
        getGlobal(getInstance(global));
    auto function = dyn_cast<FuncOp>(entry.symbol);
    if (!function || function.isDeclaration() ||
        llvm::any_of(function.getArgumentTypes(), llvm::IsaPred<FunctionType>))
      continue;
    functions.push_back(function);
    if (function.getStage() || function.getExported())
      roots.push_back(function);
  }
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
  SmallVector<Attribute> constants;
  for (auto [type, argument] :
       llvm::zip(function.getArgumentTypes(), arguments))
    if (isa<IntegerType>(type) && isa<IntegerAttr>(argument))
      constants.push_back(getIntegerConstant(
          cast<IntegerType>(type), cast<IntegerAttr>(argument).getInt()));

  Attribute result = interpreter.call(function.getSymNameAttr(), constants);
  if (auto integer = dyn_cast_if_present<IntegerAttr>(result))
    return getCompileTimeInteger(getContext(), getIntegerValue(integer));
  if (instance->state != Instance::State::Failed)
    emitError() << "'" << function.getDisplayName()
                << "' does not give an integer at compile time";
  return {};
}

/// The size of `type` without the padding at its end.
static uint64_t getDataEnd(MemoryLayout &layout, Type type, bool rowMajor) {
  if (auto matrix = dyn_cast<MatrixType>(type))
    type = getMatrixStorage(matrix, rowMajor);
  Extent extent = layout.getExtent(type, rowMajor);
  if (extent.size == 0 || extent.unsized)
    return extent.size;
  if (auto array = dyn_cast<ArrayType>(type))
    return extent.size - layout.getArrayStride(array, rowMajor) +
           getDataEnd(layout, array.getElementType(), rowMajor);
  auto record = dyn_cast<StructType>(type);
  if (!record)
    return extent.size;
  FieldAttr last = record.getFields().back();
  return layout.getOffsets(record).back() +
         getDataEnd(layout, last.getType(),
                    layout.isRowMajor(last.getDecorations()));
}

std::optional<Extent> Specializer::getExtent(Type type, LayoutRule rule) {
  DenseMap<Type, Type> stored;
  bool hasSize = !isResource(type);
  auto store = [&](auto &self, Type part) -> Type {
    if (Type known = stored.lookup(part))
      return known;
    Type result =
        mapComponents(part, [&](Type inner) { return self(self, inner); });
    // Without a layout, `sizeof(bool)` is 1.
    if (rule == LayoutRule::Default && getScalarType(part).isSignlessInteger(1))
      result = withScalarType(
          part, IntegerType::get(part.getContext(), 8, IntegerType::Unsigned));
    if (auto existential = dyn_cast<ExistentialType>(part)) {
      std::optional<uint64_t> size =
          getAnyValueSize(existential, [&](InstanceAttr interface) {
            return templates.lookup(interface).as<InterfaceOp>();
          });
      hasSize &= size.has_value();
      result = getStoredExistential(existential, size.value_or(0));
    }
    return stored[part] = result;
  };
  type = store(store, packs.lower(type));
  if (!hasSize)
    return std::nullopt;
  MemoryLayout layout(rule == LayoutRule::Default ? LayoutRule::Scalar : rule,
                      shader::LayoutOptions::of(module).rowMajor);
  Extent extent = layout.getExtent(type);
  if (rule == LayoutRule::Std430)
    extent.size = getDataEnd(layout, type, layout.isRowMajor());
  return extent;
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

namespace {
struct Specialize : slangir::impl::SpecializePassBase<Specialize> {
  void runOnOperation() override {
    if (failed(Specializer(getOperation()).run()))
      signalPassFailure();
  }
};
} // namespace
