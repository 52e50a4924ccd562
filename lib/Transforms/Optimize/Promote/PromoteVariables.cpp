// Builds SSA form over structured control flow.
//
// One walk follows each variable's current value. An `if` or `switch` gains a
// result for each outer variable that it stores to; a loop carries those too.
// The simplifier removes the ones that turn out not to be needed.

#include "../ConstantPool.h"
#include "ShaderDialect/Dialect/LateSizes.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

#include <deque>

using namespace mlir;
using namespace mlir::slangir;

namespace {

struct Variable {
  Type type;
  StringAttr name;
  /// Null while the variable is undefined.
  Value current;
};

using VariableList = SmallVector<Variable *, 4>;

class Promoter {
public:
  explicit Promoter(FuncOp function)
      : function(function), pool(function.front()) {}
  bool run();

private:
  void addVariable(VarOp var);
  void visitBlock(Block &block);
  void visit(Operation *op);
  void visitLoad(LoadOp load, Variable &variable);
  void visitStore(StoreOp store, Variable &variable);
  void visitRegions(Operation *op);
  Value read(Variable &variable);
  void appendValues(Operation *op, ArrayRef<Variable *> variables);

  FuncOp function;
  ConstantPool pool;
  std::deque<Variable> variables;
  /// The variable of each promoted `var`, and of each access into one.
  llvm::MapVector<Value, Variable *> places;
  /// For each op with regions, the outer variables that it stores to.
  DenseMap<Operation *, VariableList> stored;
  /// The same list for each loop that encloses the current op.
  SmallVector<ArrayRef<Variable *>> loops;
};

} // namespace

/// Lists the accesses into `ref` and the stores to it, or fails if it escapes.
static bool collectUses(Value ref, SmallVectorImpl<Value> &places,
                        SmallVectorImpl<Operation *> &stores) {
  places.push_back(ref);
  return llvm::all_of(ref.getUsers(), [&](Operation *user) {
    if (auto access = dyn_cast<AccessOp>(user))
      return collectUses(access, places, stores);
    if (isa<StoreOp>(user))
      stores.push_back(user);
    return isa<LoadOp, StoreOp>(user);
  });
}

static Path getPathFromRoot(Value ref) {
  auto access = ref.getDefiningOp<AccessOp>();
  if (!access)
    return {};
  Path path = getPathFromRoot(access.getBase());
  path.append(access.getPath());
  return path;
}

void Promoter::addVariable(VarOp var) {
  SmallVector<Value> refs;
  SmallVector<Operation *> stores;
  if (findLateSize(var.getType().getValueType()) ||
      !collectUses(var, refs, stores))
    return;
  Variable *variable = &variables.emplace_back(
      Variable{var.getType().getValueType(), getValueName(var), nullptr});
  for (Value ref : refs)
    places[ref] = variable;
  for (Operation *op : stores) {
    while (op->getBlock() != var->getBlock()) {
      op = op->getParentOp();
      VariableList &list = stored[op];
      if (!list.empty() && list.back() == variable)
        break;
      list.push_back(variable);
    }
  }
}

Value Promoter::read(Variable &variable) {
  return variable.current ? variable.current : pool.getUndef(variable.type);
}

void Promoter::appendValues(Operation *op, ArrayRef<Variable *> variables) {
  appendOperands(op, llvm::map_to_vector(variables, [&](Variable *variable) {
                   return read(*variable);
                 }));
}

void Promoter::visitLoad(LoadOp load, Variable &variable) {
  Value value = read(variable);
  if (Path path = getPathFromRoot(load.getRef()); !path.empty()) {
    OpBuilder builder(load);
    value = ExtractOp::create(builder, load.getLoc(), value, path);
  }
  load.replaceAllUsesWith(value);
  load.erase();
}

void Promoter::visitStore(StoreOp store, Variable &variable) {
  Value value = store.getValue();
  if (Path path = getPathFromRoot(store.getRef()); !path.empty()) {
    OpBuilder builder(store);
    value =
        InsertOp::create(builder, store.getLoc(), value, read(variable), path);
  }
  suggestValueName(value, variable.name);
  variable.current = value;
  store.erase();
}

void Promoter::visitRegions(Operation *op) {
  VariableList changed = stored.lookup(op);
  auto loop = dyn_cast<LoopOp>(op);
  if (loop) {
    for (Variable *variable : changed)
      variable->current = appendCarried(loop, read(*variable), variable->name);
    loops.push_back(changed);
  }
  auto before = llvm::map_to_vector(changed, std::mem_fn(&Variable::current));
  for (Region &region : op->getRegions()) {
    for (auto [variable, value] : llvm::zip(changed, before))
      variable->current = value;
    visitBlock(region.front());
    if (isa<YieldOp>(getTerminator(region)))
      appendValues(getTerminator(region), changed);
  }
  if (loop)
    loops.pop_back();

  op = appendResults(
      op, llvm::map_to_vector(changed, std::mem_fn(&Variable::type)),
      llvm::map_to_vector(changed, std::mem_fn(&Variable::name)));
  for (auto [variable, result] :
       llvm::zip(changed, op->getResults().take_back(changed.size())))
    variable->current = result;
}

void Promoter::visit(Operation *op) {
  if (auto load = dyn_cast<LoadOp>(op)) {
    if (Variable *variable = places.lookup(load.getRef()))
      visitLoad(load, *variable);
  } else if (auto store = dyn_cast<StoreOp>(op)) {
    if (Variable *variable = places.lookup(store.getRef()))
      visitStore(store, *variable);
  } else if (op->getNumRegions() > 0) {
    visitRegions(op);
  }
}

void Promoter::visitBlock(Block &block) {
  for (Operation &op : llvm::make_early_inc_range(block))
    visit(&op);
  if (auto exit = dyn_cast<LoopExitOpInterface>(block.back()))
    appendValues(exit, loops[loops.size() - 1 - exit.getDepth()]);
}

bool Promoter::run() {
  function.walk([&](VarOp var) { addVariable(var); });
  if (variables.empty())
    return false;
  visitBlock(function.front());
  for (Value place : llvm::reverse(llvm::make_first_range(places)))
    place.getDefiningOp()->erase();
  return true;
}

bool slangir::promoteVariables(FuncOp function) {
  return Promoter(function).run();
}
