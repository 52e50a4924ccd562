// Finds the cases that may reach each dispatch of a function.

#include "CaseFlow.h"

#include "../ValueTypes.h"

#include "ShaderDialect/Support/Limits.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;

CaseFlow::CaseFlow(ModuleOp module, SymbolTable &symbols) : symbols(symbols) {
  for (auto held : module.getOps<ExistentialCaseOp>()) {
    bits[held.getExistential()].push_back(cases.size());
    cases.push_back(held);
  }
}

std::optional<unsigned> CaseFlow::getBit(Type existential, int64_t tag) const {
  auto found = bits.find(existential);
  if (found == bits.end() || tag < 1 || tag > std::ssize(found->second))
    return std::nullopt;
  return found->second[tag - 1];
}

CaseSet CaseFlow::getAnyCases(Type type) {
  CaseSet all(cases.size());
  // A recursive type is reported later. Inserting first ends the recursion.
  if (auto [known, isNew] = anyCases.try_emplace(type, all); !isNew)
    return known->second;
  for (unsigned bit : bits.lookup(type)) {
    all.set(bit);
    all |= getAnyCases(cases[bit].getType());
  }
  mapComponents(type, [&](Type part) {
    all |= getAnyCases(part);
    return part;
  });
  return anyCases[type] = all;
}

/// What `load` reads, if an assignment shortly before it certainly wrote that.
static Value getValueJustStored(LoadOp load) {
  constexpr unsigned mostOps = 64;
  Value ref = load.getRef();
  Operation *op = ref.getDefiningOp<VarOp>() ? load->getPrevNode() : nullptr;
  for (unsigned seen = 0; op && seen < mostOps;
       ++seen, op = op->getPrevNode()) {
    if (auto store = dyn_cast<StoreOp>(op); store && store.getRef() == ref)
      return store.getValue();
    auto mayWrite = [&](Value operand) { return getRootRef(operand) == ref; };
    if (op->getNumRegions() != 0 ||
        (!isa<LoadOp>(op) && llvm::any_of(op->getOperands(), mayWrite)))
      break;
  }
  return {};
}

/// Repeats over one function until no value gains a case.
class CaseFlow::Sweep {
public:
  Sweep(CaseFlow &flow, CallContext &context) : flow(flow), context(context) {}

  void run() {
    Block &body = context.function.getBody().front();
    for (auto [argument, passed] :
         llvm::zip(body.getArguments(), context.arguments))
      add(argument, passed);
    do {
      changed = false;
      context.deadCases.clear();
      visit(body);
    } while (changed);
    for (auto [argument, passed] :
         llvm::zip(body.getArguments(), context.arguments))
      passed = get(argument);
  }

private:
  static Value getHolder(Value value) {
    return isa<RefType>(value.getType()) ? getRootRef(value) : value;
  }

  CaseSet get(Value value) {
    CaseSet set = flow.getAnyCases(value.getType());
    Value holder = getHolder(value);
    // Memory other than a local variable may be written by other functions.
    bool isShared = isa<RefType>(holder.getType()) && holder.getDefiningOp() &&
                    !holder.getDefiningOp<VarOp>();
    if (!isShared)
      set &= sets.lookup(holder);
    return set;
  }

  void add(Value value, const CaseSet &more) {
    if (more.none())
      return;
    CaseSet &set = sets[getHolder(value)];
    changed |= !more.subsetOf(set);
    set |= more;
  }

  void visit(Block &block);
  void visit(Operation *op);
  void visitSwitch(SwitchOp op);
  void visitCall(CallOp call);

  CaseFlow &flow;
  CallContext &context;
  DenseMap<Value, CaseSet> sets;
  bool changed = false;
};

void CaseFlow::Sweep::visit(Block &block) {
  for (Operation &op : block)
    visit(&op);
}

void CaseFlow::Sweep::visitSwitch(SwitchOp op) {
  Value existential = op.getSelector().getDefiningOp<CaseTagOp>().getInput();
  CaseSet present = get(existential);
  llvm::SmallPtrSet<Region *, 8> taken;
  for (auto [index, bit] :
       llvm::enumerate(flow.bits.lookup(existential.getType())))
    if (present.test(bit))
      taken.insert(&op.getTakenRegion(index + 1));
  for (Region &region : op.getCases()) {
    if (taken.contains(&region))
      visit(region.front());
    else
      context.deadCases.push_back(&region);
  }
}

void CaseFlow::Sweep::visitCall(CallOp call) {
  auto callee = call.lookupCallee(flow.symbols);
  CallContext &target = flow.getContext(
      callee, llvm::map_to_vector(call.getArguments(),
                                  [&](Value value) { return get(value); }));
  context.calls[call] = &target;
  for (Value result : call.getResults())
    add(result, target.isFinished ? target.results
                                  : flow.getAnyCases(result.getType()));
  for (auto [argument, left] : llvm::zip(call.getArguments(), target.arguments))
    if (isa<RefType>(argument.getType()))
      add(argument,
          target.isFinished ? left : flow.getAnyCases(argument.getType()));
}

void CaseFlow::Sweep::visit(Operation *op) {
  auto branch = dyn_cast<SwitchOp>(op);
  if (branch && op->getNumResults() == 0 &&
      branch.getSelector().getDefiningOp<CaseTagOp>())
    return visitSwitch(branch);
  if (auto call = dyn_cast<CallOp>(op))
    return visitCall(call);
  if (auto store = dyn_cast<StoreOp>(op))
    return add(store.getRef(), get(store.getValue()));
  if (auto load = dyn_cast<LoadOp>(op); load && get(load.getRef()).any())
    if (Value stored = getValueJustStored(load))
      return add(load, get(stored));

  CaseSet given(flow.cases.size());
  for (Value operand : op->getOperands())
    given |= get(operand);
  if (auto make = dyn_cast<MakeCaseOp>(op))
    if (std::optional<unsigned> bit =
            flow.getBit(make.getType(), make.getTag()))
      given.set(*bit);
  if (isa<ReturnOp>(op))
    context.results |= given;
  if (isa<YieldOp>(op))
    for (Value result : op->getParentOp()->getResults())
      add(result, given);

  if (isa<LoopOp, BitcastOp, CreateExistentialOp>(op))
    given.set();
  for (Value result : op->getResults())
    if (!isa<RefType>(result.getType()))
      add(result, flow.getAnyCases(result.getType()) &= given);
  for (Region &region : op->getRegions()) {
    for (Value argument : region.getArguments())
      add(argument, flow.getAnyCases(argument.getType()));
    visit(region.front());
  }
}

SmallVector<CaseSet> CaseFlow::getAnyArguments(FuncOp function) {
  return llvm::map_to_vector(function.getArgumentTypes(),
                             [&](Type type) { return getAnyCases(type); });
}

CallContext &CaseFlow::getGeneralContext(FuncOp function) {
  return getContext(function, getAnyArguments(function));
}

CallContext &CaseFlow::getContext(FuncOp function,
                                  SmallVector<CaseSet> arguments) {
  // Beyond this many contexts, all further callers share the general one.
  constexpr unsigned mostContexts = 64;
  auto getKey = [&] {
    CaseSet all(arguments.size() * cases.size());
    for (auto [index, set] : llvm::enumerate(arguments))
      for (unsigned bit : set.set_bits())
        all.set(index * cases.size() + bit);
    return std::pair(function.getOperation(), all);
  };
  // Autodiff will pass the same arguments to a custom rule, unseen by this.
  SmallVector<CaseSet> any = getAnyArguments(function);
  if (function.hasDerivativeRules() ||
      (!contexts.contains(getKey()) &&
       ++contextCounts[function] > mostContexts))
    arguments = any;
  std::unique_ptr<CallContext> &slot = contexts[getKey()];
  if (slot)
    return *slot;

  slot = std::make_unique<CallContext>(CallContext{function, arguments});
  CallContext &context = *slot;
  llvm::SaveAndRestore nested(depth, depth + 1);
  if (function.isDeclaration() || depth > shader::limits::nesting)
    return context;
  Sweep(*this, context).run();
  context.isFinished = true;
  return context;
}
