// Gives each query and hit object a variable.
//
// The optimizer treats these as values, but Vulkan can neither copy nor choose
// one. So all the values that meet in a branch or a loop form a family, which
// shares one variable:
//
//   HitObject hit = HitObject.MakeNop();
//   if (isAlive)
//     hit = HitObject.TraceRay(...);
//
// That is right unless a member is used after a later one has taken the
// variable, which is an error.

#include "Rays.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Diagnose/ForwardFlow.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"
#include "llvm/ADT/EquivalenceClasses.h"

using namespace mlir;
using namespace mlir::slangir;

using RayFamilies = llvm::EquivalenceClasses<void *>;

static bool isRayObject(Value value) {
  return isa<RayObjectType>(value.getType());
}

/// The value that a branch or a loop turns `use` into, or null.
static Value getContinuation(OpOperand &use) {
  if (auto loop = dyn_cast<LoopOp>(use.getOwner()))
    return loop.getBody()->getArgument(use.getOperandNumber());
  return isa<ExitOpInterface>(use.getOwner()) ? getDestination(use) : Value();
}

/// The object that `op` creates or reads from a global, or null.
static Value getNewObject(Operation *op) {
  return isa<RayOp, LoadOp>(op) && op->getNumResults() > 0 &&
                 isRayObject(op->getResult(0))
             ? op->getResult(0)
             : Value();
}

namespace {

/// An object's bit is set if another may have taken its variable.
class ReplacedObjects : public diagnose::ForwardFlow {
public:
  explicit ReplacedObjects(const RayFamilies &families) : families(families) {
    for (const auto *entry : families)
      set(Value::getFromOpaquePointer(entry->getData()), false);
  }

  /// The first use of such an object, or null.
  OpOperand *fault = nullptr;

private:
  void visit(Operation *op) override;
  void enter(LoopOp loop) override { visit(loop); }

  const RayFamilies &families;
};

} // namespace

void ReplacedObjects::visit(Operation *op) {
  for (OpOperand &use : op->getOpOperands())
    if (!fault && isRayObject(use.get()) && test(use.get()))
      fault = &use;
  for (OpOperand &use : op->getOpOperands())
    if (Value next = isRayObject(use.get()) ? getContinuation(use) : Value())
      set(next, false);
  Value object = getNewObject(op);
  if (!object)
    return;
  if (isa<RayOp>(op))
    for (void *member : families.members(object.getAsOpaquePointer()))
      set(Value::getFromOpaquePointer(member));
  set(object, false);
}

static LogicalResult refuseObject(Location loc, Type type, StringRef reason) {
  return emitError(loc) << "this '" << getDisplayName(type) << "' " << reason;
}

/// The whole global that `op` loads or stores, or null.
static GlobalRefOp getAccessedGlobal(Operation *op) {
  return isa<LoadOp, StoreOp>(op)
             ? op->getOperands().back().getDefiningOp<GlobalRefOp>()
             : nullptr;
}

namespace {

struct ObjectSurvey {
  LogicalResult visit(Operation *op);
  LogicalResult add(Value object, Operation *user);

  RayFamilies families;
  /// The loads and stores of globals.
  SmallVector<Operation *> accesses;
};

} // namespace

LogicalResult ObjectSurvey::add(Value object, Operation *user) {
  Operation *source = object.getDefiningOp();
  if (!source)
    source = object.getParentBlock()->getParentOp();
  if (!isa<RayOp, ConstantOp, IfOp, SwitchOp, LoopOp>(source) &&
      !getAccessedGlobal(source))
    return refuseObject(user->getLoc(), object.getType(),
                        "is chosen at run time, or comes from memory; give it "
                        "a variable of its own");
  families.insert(object.getAsOpaquePointer());
  return success();
}

LogicalResult ObjectSurvey::visit(Operation *op) {
  auto join = [&](Value lhs, Value rhs) {
    families.unionSets(lhs.getAsOpaquePointer(), rhs.getAsOpaquePointer());
  };
  Value created = getNewObject(op);
  if (created) {
    families.insert(created.getAsOpaquePointer());
    if (getAccessedGlobal(op))
      accesses.push_back(op);
  }
  for (OpOperand &use : op->getOpOperands()) {
    Value object = use.get();
    if (!isRayObject(object))
      continue;
    if (failed(add(object, op)))
      return failure();
    if (getAccessedGlobal(op))
      accesses.push_back(op);
    // One constant stands for every object that was never begun.
    if (getConstant(object))
      continue;
    if (Value next = getContinuation(use))
      join(object, next);
    else if (created && created.getType() == object.getType())
      join(object, created);
  }
  return success();
}

Type RayObjectPlaces::getVariableType(Type object) const {
  return usesNV && cast<RayObjectType>(object).getKind() == RayObjectKind::Hit
             ? RayObjectType::get(object.getContext(), RayObjectKind::HitNV)
             : object;
}

LogicalResult RayObjectPlaces::assign(FuncOp function) {
  ObjectSurvey survey;
  auto visit = [&](Operation *op) -> WalkResult { return survey.visit(op); };
  if (function.walk<WalkOrder::PreOrder>(visit).wasInterrupted())
    return failure();
  const RayFamilies &families = survey.families;
  if (families.empty())
    return success();

  ReplacedObjects replaced(families);
  replaced.run(function);
  if (OpOperand *use = replaced.fault)
    return refuseObject(use->getOwner()->getLoc(), use->get().getType(),
                        "is used after another has taken its variable, and it "
                        "cannot be copied");

  DenseMap<void *, Operation *> shared;
  for (Operation *access : survey.accesses) {
    Value object =
        isa<LoadOp>(access) ? access->getResult(0) : access->getOperand(0);
    auto global = symbols.lookup<GlobalOp>(
        getAccessedGlobal(access).getGlobalAttr().getAttr());
    if (!getConstant(object) &&
        shared.try_emplace(families.getLeaderValue(object.getAsOpaquePointer()),
                           global)
                .first->second != global)
      return refuseObject(access->getLoc(), object.getType(),
                          "cannot be copied between two globals");
    if (global.getSpace() != AddressSpace::Private)
      return refuseObject(access->getLoc(), object.getType(),
                          "must be a local or a 'static' variable");
    global.setType(getVariableType(object.getType()));
    global.removeValueAttr();
  }

  auto builder = OpBuilder::atBlockBegin(&function.front());
  for (const auto *entry : families) {
    auto object = Value::getFromOpaquePointer(entry->getData());
    Operation *&variable = shared[families.getLeaderValue(entry->getData())];
    if (!variable) {
      variable = VarOp::create(builder, withoutValueNames(object.getLoc()),
                               RefType::get(getVariableType(object.getType())));
    }
    if (isa<VarOp>(variable))
      suggestValueName(variable->getResult(0), getValueName(object));
    variables[object] = variable;
  }

  for (Operation *access : survey.accesses) {
    Operation *global = getAccessedGlobal(access);
    if (auto load = dyn_cast<LoadOp>(access)) {
      builder.setInsertionPoint(load);
      Value standIn = createUndef(builder, load.getLoc(), load.getType());
      Operation *variable = variables.lookup(load.getResult());
      variables.erase(load.getResult());
      variables[standIn] = variable;
      load.replaceAllUsesWith(standIn);
    }
    access->erase();
    if (global->use_empty())
      global->erase();
  }
  return success();
}

Value RayObjectPlaces::getPlace(OpBuilder &builder, Location loc,
                                Value object) {
  Operation *variable = variables.lookup(object);
  if (auto global = dyn_cast<GlobalOp>(variable))
    return GlobalRefOp::create(builder, loc, global);
  return variable->getResult(0);
}
