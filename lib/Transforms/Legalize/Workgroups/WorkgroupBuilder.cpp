// Builds work that all the threads of a workgroup share.

#include "WorkgroupBuilder.h"

#include "../Editing.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/TargetOps.h"
#include "ShaderDialect/Transforms/Optimize/Accumulation.h"
#include "ShaderDialect/Transforms/Optimize/BufferUses.h"

using namespace mlir;
using namespace mlir::slangir;

static constexpr unsigned warpLanes = 32;

/// Whether `op` may take groupshared memory or wait at a barrier. Programs get
/// away with leaving before a barrier of their own, which ours would then meet.
static bool involvesWorkgroup(Operation *op) {
  if (auto global = dyn_cast<GlobalRefOp>(op))
    return global.getSpace() == AddressSpace::Workgroup;
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
    return intrinsic.getInfo().stages == IntrinsicStages::WithWorkgroups;
  return isa<TargetCodeOp>(op);
}

std::optional<SubgroupShape> slangir::findIdleWorkgroup(FuncOp function,
                                                        SymbolTable &symbols) {
  if (!function.getStage() ||
      llvm::any_of(
          CallGraph(function.getOperation(), symbols).getDefinitions(),
          [](FuncOp each) { return containsOp(each, involvesWorkgroup); }))
    return std::nullopt;
  return SubgroupShape::of(function);
}

/// Makes every thread reach the last op of `function`: its early returns become
/// breaks from a loop that runs once. Returns the first op.
static Operation *mergeReturns(FuncOp function) {
  SmallVector<ReturnOp> returns;
  function.walk([&](ReturnOp exit) { returns.push_back(exit); });
  Block &body = function.getBody().front();
  if (returns.size() == 1 && returns.front()->getBlock() == &body)
    return &body.front();
  ImplicitLocOpBuilder b(function.getLoc(), function.getContext());
  for (ReturnOp exit : returns) {
    unsigned depth = 0;
    for (LoopOp loop = getEnclosingLoop(exit); loop;
         loop = getEnclosingLoop(loop))
      ++depth;
    b.setInsertionPoint(exit);
    BreakOp::create(b, ValueRange(), depth);
    exit.erase();
  }
  b.setInsertionPointToEnd(&body);
  auto once = LoopOp::create(b, TypeRange(), ValueRange());
  once.getBody()->getOperations().splice(once.getBody()->end(),
                                         body.getOperations(), body.begin(),
                                         once->getIterator());
  ReturnOp::create(b, ValueRange());
  return once;
}

WorkgroupBuilder::WorkgroupBuilder(FuncOp entryPoint, SymbolTable &symbols,
                                   const SubgroupShape &shape,
                                   unsigned processorThreads)
    : WaveBuilder(entryPoint.getLoc(), mergeReturns(entryPoint), warpLanes),
      threads(shape.getThreadCount()), entryPoint(entryPoint), symbols(symbols),
      threadsAlongX(shape.threads[0]), processorThreads(processorThreads) {
  if (repeats() && !mayRepeat())
    this->processorThreads = 0;
  entryPoint->setAttr(exactSizeAttrName, getUnitAttr());
  thread = loadBuiltin(*this, symbols, entryPoint, "LocalInvocationIndex",
                       getIntegerType(32, false));
  prologueEnd = getUnsigned(0).getDefiningOp();
  goToEpilogue();
  epilogueStart = getUnsigned(0).getDefiningOp();
  goToPrologue();
}

void WorkgroupBuilder::finish() {
  if (repeats())
    repeatBody();
  prologueEnd->erase();
  epilogueStart->erase();
}

//===----------------------------------------------------------------------===//
// Repeating the body
//===----------------------------------------------------------------------===//

/// Empty unless `op` refers to a system value.
StringRef WorkgroupBuilder::getBuiltin(Operation *op) const {
  auto global = dyn_cast<GlobalRefOp>(op);
  if (!global || global.getSpace() != AddressSpace::Input)
    return {};
  return getBuiltinName(global, symbols);
}

static bool namesWorkgroup(StringRef builtin) {
  return builtin == "WorkgroupId" || builtin == "GlobalInvocationId";
}

/// Workgroups that wait for each other rely on the order in which they start,
/// and a static variable would keep its value for the next one.
bool WorkgroupBuilder::mayRepeat() const {
  CallGraph graph(FuncOp(entryPoint).getOperation(), symbols);
  Uniformity uniformity(graph, symbols, {});
  auto isInTheWay = [&](GlobalRefOp global) {
    if (global.getSpace() == AddressSpace::Private)
      return uniformity.isWritten(global.getGlobalAttr().getAttr());
    return namesWorkgroup(getBuiltin(global)) &&
           (global->getParentOfType<FuncOp>() != entryPoint ||
            !llvm::all_of(global->getUsers(), llvm::IsaPred<LoadOp>));
  };
  return !BufferUses(graph, symbols).mayCommunicate() &&
         llvm::none_of(graph.getDefinitions(), [&](FuncOp function) {
           return containsOp<GlobalRefOp>(function, isInTheWay);
         });
}

/// Of each row of workgroups, the first `stride` take turns at the others.
void WorkgroupBuilder::repeatBody() {
  Block &body = entryPoint.front();
  Type triple = VecType::get(getIntegerType(32, false), 3);
  auto getAxis = [&](Value vector, int64_t axis) -> Value {
    return ExtractOp::create(*this, vector, PathStep(axis));
  };
  setInsertionPointToStart(&body);
  Value groups = call(Intrinsic::WorkgroupCount, triple);
  Index resident =
      multiply(call(Intrinsic::getProcessorCount, thread.getType()),
               std::max<int64_t>(processorThreads / threads, 1));
  Value share =
      DivOp::create(*this, toValue(resident),
                    toValue(multiply(getAxis(groups, 1), getAxis(groups, 2))));
  Value stride = call(Intrinsic::max, share.getType(), {share, getUnsigned(1)});
  Value own = getAxis(
      loadBuiltin(*this, symbols, entryPoint, "WorkgroupId", triple), 0);
  createGuard(*this, getLoc(), NotOp::create(*this, isLess(own, stride)));
  ReturnOp::create(*this, ValueRange());

  setInsertionPointAfter(prologueEnd);
  Block::iterator first = getInsertionPoint();
  count(own, getAxis(groups, 0), stride, [&](Value group) {
    Value skipped = SubOp::create(*this, group, own);
    Block *turn = getInsertionBlock();
    turn->getOperations().splice(turn->end(), body.getOperations(), first,
                                 epilogueStart->getIterator());
    InsertionGuard guard(*this);
    turn->walk([&](LoadOp load) {
      Operation *ref = load.getRef().getDefiningOp();
      StringRef builtin = ref ? getBuiltin(ref) : "";
      if (!namesWorkgroup(builtin))
        return;
      setInsertionPoint(load);
      Value loaded = clone(*load)->getResult(0);
      Index x =
          add(getAxis(loaded, 0),
              multiply(skipped, builtin == "WorkgroupId" ? 1 : threadsAlongX));
      load.replaceAllUsesWith(
          InsertOp::create(*this, toValue(x), loaded, PathStep(0)).getResult());
      load.erase();
    });
  });
}

//===----------------------------------------------------------------------===//
// Indices
//===----------------------------------------------------------------------===//

Value WorkgroupBuilder::toValue(Index index) {
  return index.isDynamic() ? index.value : getUnsigned(index.index);
}

Index WorkgroupBuilder::add(Index lhs, Index rhs) {
  if (!lhs.isDynamic())
    return rhs.isDynamic() ? add(rhs, lhs) : Index(lhs.index + rhs.index);
  return rhs == 0 ? lhs : Value(AddOp::create(*this, lhs.value, toValue(rhs)));
}

Index WorkgroupBuilder::multiply(Index lhs, Index rhs) {
  if (!lhs.isDynamic())
    return rhs.isDynamic() ? multiply(rhs, lhs) : Index(lhs.index * rhs.index);
  if (rhs == 0)
    return rhs;
  return rhs == 1 ? lhs : Value(MulOp::create(*this, lhs.value, toValue(rhs)));
}

Index WorkgroupBuilder::divide(Index lhs, int64_t rhs) {
  if (!lhs.isDynamic())
    return lhs.index / rhs;
  return rhs == 1 ? lhs : Value(DivOp::create(*this, lhs.value, toValue(rhs)));
}

Index WorkgroupBuilder::modulo(Index lhs, int64_t rhs) {
  if (!lhs.isDynamic() || rhs == 1)
    return lhs.index % rhs;
  return Value(RemOp::create(*this, lhs.value, toValue(rhs)));
}

Value WorkgroupBuilder::isLess(Index lhs, Index rhs) {
  Value left = toValue(lhs);
  return CompareOp::create(*this, Predicate::Less, left, toValue(rhs));
}

Value WorkgroupBuilder::isEqual(Index lhs, Index rhs) {
  Value left = toValue(lhs);
  return CompareOp::create(*this, Predicate::Equal, left, toValue(rhs));
}

//===----------------------------------------------------------------------===//
// Memory and control
//===----------------------------------------------------------------------===//

GlobalOp WorkgroupBuilder::addMemory(StringRef name, Type type) {
  return addGlobal(symbols, entryPoint, getLoc(), name, AddressSpace::Workgroup,
                   type);
}

Value WorkgroupBuilder::getPart(GlobalOp memory, PathRef path) {
  Value part =
      accessPath(*this, getLoc(), GlobalRefOp::create(*this, memory), path);
  if (!path.empty())
    part.getDefiningOp()->setAttr(inBoundsAttrName, getUnitAttr());
  return part;
}

Value WorkgroupBuilder::createVariable(Type type) {
  Value variable = VarOp::create(*this, RefType::get(type));
  StoreOp::create(*this, createZero(*this, getLoc(), type), variable);
  return variable;
}

void WorkgroupBuilder::count(Index first, Index end, Index step,
                             function_ref<void(Value)> visit) {
  Value start = toValue(first), limit = toValue(end);
  countUp(*this, start, limit, toValue(step), visit);
}

void WorkgroupBuilder::synchronize() {
  IntrinsicOp::create(*this, TypeRange(),
                      Intrinsic::GroupMemoryBarrierWithGroupSync, ValueRange());
}

Value WorkgroupBuilder::isTrueInAnyThread(Value condition) {
  auto write = [&](Value number) {
    AtomicOp::create(*this, number.getType(), AtomicKind::Store,
                     getPart(ballot), number);
  };
  if (!ballot) {
    InsertionGuard guard(*this);
    goToPrologue();
    ballot = addMemory("groupVote", thread.getType());
    votes = createVariable(thread.getType());
    write(getUnsigned(0));
  }
  Value number = toValue(add(Value(LoadOp::create(*this, votes)), 1));
  StoreOp::create(*this, number, votes);
  synchronize();
  when(condition, [&] { write(number); });
  synchronize();
  return isEqual(Value(LoadOp::create(*this, getPart(ballot))), number);
}
