// Warns where a variable is read that no path has written.

#include "ShaderDialect/Transforms/Diagnose/ForwardFlow.h"

#include "ShaderDialect/Transforms/Diagnose/Passes.h"
#include "ShaderDialect/Transforms/Diagnose/Warnings.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_CHECKINITIALIZATIONPASS
#include "ShaderDialect/Transforms/Diagnose/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::diagnose;

namespace {
/// What is known of the module as a whole.
class ModuleFacts {
public:
  /// Whether a value of `type` certainly has a scalar to initialize.
  bool holdsData(Type type);
  void noteUse(GlobalRefOp global, Operation *user);
  void reportGlobals(ModuleOp module);

private:
  DenseMap<Type, bool> dataHolders;
  DenseMap<StringAttr, Operation *> firstReads;
  DenseSet<StringAttr> written;
};

/// A variable's bit is set if it may have been written.
class Initialization : public ForwardFlow {
public:
  Initialization(FuncOp function, ModuleFacts &facts);

  void report();

private:
  void visit(Operation *op) override;
  void read(Operation *op, Value root);
  void track(Value root, StringAttr name);

  ModuleFacts &facts;
  DenseMap<Value, StringAttr> names;
  SmallVector<Value> outParameters;
  /// Whether the root may have been written when the load or return runs.
  llvm::MapVector<std::pair<Operation *, Value>, bool> reads;
  /// The unwritten variable that a value is computed from.
  DenseMap<Value, Value> origins;
};
} // namespace

bool ModuleFacts::holdsData(Type type) {
  if (auto array = dyn_cast<ArrayType>(type))
    return getElementCount(array).value_or(0) != 0 &&
           holdsData(array.getElementType());
  auto record = dyn_cast<StructType>(type);
  if (!record)
    return isa<IntegerType, FloatType, VecType, MatrixType, PointerType>(type);
  if (auto known = dataHolders.find(type); known != dataHolders.end())
    return known->second;
  bool holds = llvm::any_of(record.getFields(), [&](FieldAttr field) {
    return holdsData(field.getType());
  });
  return dataHolders[type] = holds;
}

void ModuleFacts::noteUse(GlobalRefOp global, Operation *user) {
  if (isa<LoadOp>(user))
    firstReads.try_emplace(global.getGlobalAttr().getAttr(), user);
  else
    written.insert(global.getGlobalAttr().getAttr());
}

void ModuleFacts::reportGlobals(ModuleOp module) {
  for (GlobalOp global : module.getOps<GlobalOp>()) {
    Operation *read = firstReads.lookup(global.getSymNameAttr());
    if (read && global.getSpace() == AddressSpace::Private &&
        !global.getInitializer() && !global.getValue() &&
        !global.getDecorations().getVarying().getStageInput() &&
        !written.contains(global.getSymNameAttr()) &&
        holdsData(global.getType()))
      emitNumberedWarning(read->getLoc(), 41017)
          << "the global variable '" << global.getSourceName()
          << "' is read, but never written";
  }
}

Initialization::Initialization(FuncOp function, ModuleFacts &facts)
    : facts(facts) {
  for (auto [argument, parameter] :
       llvm::zip(function.getArguments(), function.getSourceParameters())) {
    if (parameter.getDirection() != Direction::Out ||
        !isa<RefType>(argument.getType()))
      continue;
    track(argument, parameter.getName());
    outParameters.push_back(argument);
  }
}

void Initialization::track(Value root, StringAttr name) {
  if (facts.holdsData(cast<RefType>(root.getType()).getValueType()))
    names[root] = name;
}

void Initialization::read(Operation *op, Value root) {
  if (!names.contains(root))
    return;
  // Bits only grow, so a read that is safe on its first visit is always safe.
  if (!test(root) || reads.contains({op, root}))
    reads[{op, root}] |= test(root);
  for (Value result : op->getResults()) {
    if (test(root))
      origins.erase(result);
    else
      origins[result] = root;
  }
}

void Initialization::visit(Operation *op) {
  if (auto var = dyn_cast<VarOp>(op)) {
    if (auto name = dyn_cast<NameLoc>(var.getLoc()))
      track(var, name.getName());
    return set(var, false);
  }
  if (isa<AccessOp>(op))
    return;
  if (isa<ReturnOp>(op))
    for (Value parameter : outParameters)
      read(op, parameter);

  Value origin;
  for (Value operand : op->getOperands()) {
    if (!isa<RefType>(operand.getType())) {
      origin = origins.lookup_or(operand, origin);
      continue;
    }
    Value root = getRootRef(operand);
    if (auto global = root.getDefiningOp<GlobalRefOp>())
      facts.noteUse(global, op);
    if (isa<LoadOp>(op))
      return read(op, root);
    // `x += 1` in a loop does not initialize `x` for the next iteration.
    if (names.contains(root) && !(isa<StoreOp>(op) && origin == root))
      set(root);
  }
  for (Value result : op->getResults()) {
    if (origin)
      origins[result] = origin;
    else
      origins.erase(result);
  }
}

void Initialization::report() {
  DenseSet<Value> reported;
  for (auto [read, isWritten] : reads) {
    auto [op, root] = read;
    if (isWritten || !reported.insert(root).second)
      continue;
    StringRef name = names[root];
    if (isa<ReturnOp>(op))
      emitNumberedWarning(op->getLoc(), 41018)
          << "this returns without writing the 'out' parameter '" << name
          << "'";
    else if (isa<BlockArgument>(root))
      emitNumberedWarning(op->getLoc(), 41015)
          << "the 'out' parameter '" << name
          << "' is read before it is written";
    else
      emitNumberedWarning(op->getLoc(), 41016)
          << "the variable '" << name << "' is read before it is initialized";
  }
}

namespace {
struct CheckInitialization
    : slangir::impl::CheckInitializationPassBase<CheckInitialization> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    ModuleFacts facts;
    for (FuncOp function : getDefinedFunctions(getOperation())) {
      Initialization analysis(function, facts);
      analysis.run(function);
      analysis.report();
    }
    facts.reportGlobals(getOperation());
  }
};
} // namespace
