// Everything starts uniform. What differs between lanes, such as a thread's
// index, then spreads along data flow and control flow.

#include "ShaderDialect/Transforms/Optimize/Uniformity.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/RayOps.h"
#include "ShaderDialect/Dialect/TargetOps.h"
#include "ShaderDialect/Transforms/Optimize/Accumulation.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"

using namespace mlir;
using namespace mlir::slangir;

std::optional<SubgroupShape> SubgroupShape::of(FuncOp entryPoint) {
  SubgroupShape shape;
  uint64_t total = 1;
  for (auto [count, threads] :
       llvm::zip(entryPoint.getEntryPoint().getNumthreads(), shape.threads)) {
    threads = std::clamp<int64_t>(count.getKnown().value_or(0), 0, UINT16_MAX);
    total *= threads;
  }
  return total != 0 && total <= mostThreads ? std::optional(shape)
                                            : std::nullopt;
}

/// Whether the result differs between lanes, whatever the operands are.
static bool dependsOnLane(Intrinsic::ID intrinsic) {
  return llvm::is_contained(
      {Intrinsic::coopMatExtract, Intrinsic::coopVecMatMul,
       Intrinsic::WaveGetLaneIndex, Intrinsic::WaveIsFirstLane,
       Intrinsic::WavePrefixSum, Intrinsic::WavePrefixProduct,
       Intrinsic::waveMatrixMultiplyAdd,
       Intrinsic::waveMatrixMultiplyAddBFloat16,
       Intrinsic::waveMatrixMultiplyAddBytes, Intrinsic::waveLoadBlocks,
       Intrinsic::waveLoadTransposedBlocks, Intrinsic::getRealtimeClock,
       Intrinsic::getWaveClock},
      intrinsic);
}

/// Whether the lanes get one result even if `operand` is varying.
static bool mergesLanes(IntrinsicOp op, unsigned operand) {
  switch (op.getIntrinsic()) {
  case Intrinsic::QuadReadAcrossX:
  case Intrinsic::QuadReadAcrossY:
  case Intrinsic::QuadReadAcrossDiagonal:
    return false;
  default:
    return op.getInfo().usesWave && operand == 0;
  }
}

static bool isOnlyRead(Value ref) {
  return llvm::all_of(ref.getUsers(), [](Operation *user) {
    return isa<LoadOp>(user) ||
           (isa<AccessOp>(user) && isOnlyRead(user->getResult(0)));
  });
}

/// Whether two values are one, or come from equal ops on the same operands.
static bool areEquivalent(Value lhs, Value rhs) {
  Operation *left = lhs.getDefiningOp(), *right = rhs.getDefiningOp();
  return lhs == rhs ||
         (left && right && left->getNumRegions() == 0 &&
          left->getNumResults() == 1 && isPure(left) &&
          OperationEquivalence::isEquivalentTo(
              left, right, OperationEquivalence::IgnoreLocations));
}

Uniformity::Uniformity(const CallGraph &graph, const SymbolTable &symbols,
                       const SubgroupShape &shape)
    : graph(graph), symbols(symbols), shape(shape) {
  SmallVector<FuncOp> functions = graph.getDefinitions();
  SmallVector<GlobalRefOp> privates;
  for (FuncOp function : functions) {
    for (Value argument : function.getArguments())
      if (isa<RefType>(argument.getType()))
        markVarying(argument);
    function.walk([&](Operation *op) {
      seed(op);
      auto global = dyn_cast<GlobalRefOp>(op);
      if (global && !isOnlyRead(global))
        written.insert(global.getGlobalAttr().getAttr());
      if (global && global.getSpace() == AddressSpace::Private)
        privates.push_back(global);
    });
  }
  for (GlobalRefOp global : privates)
    if (isWritten(global.getGlobalAttr().getAttr()))
      markVarying(global.getResult());
  while (!worklist.empty())
    for (OpOperand &use : worklist.pop_back_val().getUses())
      visit(use);

  for (FuncOp function : llvm::reverse(functions))
    if (llvm::all_of(graph.getCallSites(function),
                     [&](CallOp call) { return isInStep(call); }))
      functionsInStep.insert(function);
  if (shape.getThreadCount() % shape.lanes == 0)
    for (FuncOp function : llvm::reverse(functions))
      if (!isDivergent(function) &&
          llvm::all_of(graph.getCallSites(function),
                       [&](CallOp call) { return isConverged(call); }))
        convergedFunctions.insert(function);
}

bool Uniformity::isMasked(Operation *op) const {
  Operation *parent = op->getParentOp();
  return !isa<FuncOp>(parent) && (isDivergent(parent) || isMasked(parent));
}

bool Uniformity::isInStep(Operation *op) const {
  if (shape.isLockstep)
    return true;
  for (LoopOp loop = getEnclosingLoop(op); loop; loop = getEnclosingLoop(loop))
    if (isDivergent(loop) || hasOuterExit(loop))
      return false;
  return functionsInStep.contains(op->getParentOfType<FuncOp>());
}

bool Uniformity::isConverged(Operation *op) const {
  return op->hasAttr(wholeWaveAttrName) ||
         (convergedFunctions.contains(op->getParentOfType<FuncOp>()) &&
          !isMasked(op));
}

void Uniformity::seed(Operation *op) {
  if (isa<CallOp, AddressOfOp, AtomicOp>(op))
    for (Value operand : op->getOperands())
      if (isa<RefType>(operand.getType()))
        markVariable(operand);

  if (auto intrinsic = dyn_cast<IntrinsicOp>(op)) {
    if (dependsOnLane(intrinsic.getIntrinsic()) ||
        (shape.isWorkgroup && intrinsic.getInfo().usesWave))
      markVarying(op->getResults());
    return;
  }
  auto load = dyn_cast<LoadOp>(op);
  AddressSpace space =
      load ? getAddressSpace(load.getRef()) : AddressSpace::Storage;
  if (space == AddressSpace::Input)
    return seedInput(load);
  bool mayRace = !shape.isLockstep && space != AddressSpace::Function &&
                 space != AddressSpace::Private &&
                 hasEffect<MemoryEffects::Read>(op);
  if (isa<AtomicOp, AssemblyOp, RayOp, TargetCodeOp>(op) || mayRace)
    markVarying(op->getResults());
}

StringRef slangir::getBuiltinName(GlobalRefOp global,
                                  const SymbolTable &symbols) {
  return symbols.lookup<GlobalOp>(global.getGlobalAttr().getAttr())
      .getDecorations()
      .getVarying()
      .getBuiltin();
}

/// Empty unless `load` reads a system value.
StringRef Uniformity::getBuiltin(LoadOp load) const {
  auto global = getRootRef(load.getRef()).getDefiningOp<GlobalRefOp>();
  return global ? getBuiltinName(global, symbols) : StringRef();
}

/// The axis, if a component of `value` is one of `SV_DispatchThreadID`.
std::optional<unsigned> Uniformity::getDispatchAxis(Value value,
                                                    int64_t component) const {
  Operation *op = value.getDefiningOp();
  if (auto part = dyn_cast_if_present<ExtractOp>(op);
      part && part.getIndices().empty() &&
      isa<VecType>(part.getAggregate().getType()))
    return getDispatchAxis(part.getAggregate(), part.getStaticPath().front());
  if (auto swizzle = dyn_cast_if_present<SwizzleOp>(op))
    return getDispatchAxis(swizzle.getInput(),
                           swizzle.getComponents()[component]);
  if (isa_and_present<ConstructOp>(op) && isa<VecType>(value.getType()))
    return getDispatchAxis(op->getOperand(component), 0);
  if (isa_and_present<CastOp>(op) &&
      getScalarType(value.getType()).isInteger(32))
    return getDispatchAxis(op->getOperand(0), component);
  auto load = dyn_cast_if_present<LoadOp>(op);
  if (load && isa<VecType>(load.getType()) &&
      getBuiltin(load) == "GlobalInvocationId")
    return component;
  return std::nullopt;
}

bool Uniformity::followsThread(Value value, unsigned depth) const {
  constexpr int64_t fewestValues = 8;
  constexpr unsigned deepest = 8;
  if (++depth > deepest)
    return false;
  if (getDispatchAxis(value, 0) == 0)
    return shape.threads[0] > 1;
  Operation *op = value.getDefiningOp();
  if (isa_and_present<CastOp>(op) && op->getOperand(0).getType().isInteger())
    return followsThread(op->getOperand(0), depth);
  if (isa_and_present<AddOp>(op))
    return followsThread(op->getOperand(1), depth) ||
           followsThread(op->getOperand(0), depth);
  std::optional<int64_t> constant = isa_and_present<MulOp, RemOp>(op)
                                        ? getConstantInteger(op->getOperand(1))
                                        : std::nullopt;
  return constant && (isa<MulOp>(op) || *constant >= fewestValues) &&
         followsThread(op->getOperand(0), depth);
}

/// Whether `op` is like `pixel / 16`, where no subgroup straddles two tiles.
bool Uniformity::isTileIndex(Operation *op) const {
  Attribute divisors =
      isa<DivOp, ShrOp>(op) ? getConstant(op->getOperand(1)) : nullptr;
  Type type = divisors ? op->getResult(0).getType() : nullptr;
  if (!type || (isa<DivOp>(op) && !getScalarType(type).isUnsignedInteger()))
    return false;
  return llvm::all_of(
      llvm::seq(getElementCount(type).value_or(1)), [&](int64_t component) {
        std::optional<unsigned> axis =
            getDispatchAxis(op->getOperand(0), component);
        auto constant = dyn_cast<IntegerAttr>(
            isAggregate(type) ? getConstantElement(divisors, type, component)
                              : divisors);
        if (!axis || !constant)
          return false;
        int64_t number = getIntegerValue(constant);
        return (isa<DivOp>(op) ? number : int64_t{1} << (number & 31)) %
                   shape.getSpan(*axis) ==
               0;
      });
}

void Uniformity::seedInput(LoadOp load) {
  StringRef builtin = getBuiltin(load);
  if (llvm::is_contained({"WorkgroupId", "SubgroupSize", "DeviceIndex"},
                         builtin) ||
      (builtin == "SubgroupId" && !shape.isWorkgroup))
    return;
  varying.insert(load);
  for (OpOperand &use : load->getUses()) {
    auto component = dyn_cast<ExtractOp>(use.getOwner());
    if (!component || !component.getIndices().empty() ||
        !builtin.ends_with("InvocationId") ||
        !shape.isUniformAlong(component.getStaticPath().front()))
      visit(use);
  }
}

void Uniformity::markVarying(Value value) {
  if (varying.insert(value).second)
    worklist.push_back(value);
}

void Uniformity::markVarying(ValueRange values) {
  for (Value value : values)
    markVarying(value);
}

/// Gives each lane contents of its own, if `ref` is in a local variable.
void Uniformity::markVariable(Value ref) {
  if (auto variable = getRootRef(ref).getDefiningOp<VarOp>())
    markVarying(variable.getResult());
}

void Uniformity::markDivergent(Operation *op) {
  if (!divergent.insert(op).second)
    return;
  if (auto function = dyn_cast<FuncOp>(op)) {
    for (CallOp call : graph.getCallSites(function))
      markVarying(call.getResults());
    return;
  }

  SmallVector<Operation *> yields, continues;
  op->walk([&](Operation *nested) {
    if (auto store = dyn_cast<StoreOp>(nested))
      markVariable(store.getRef());
    auto exit = dyn_cast<ExitOpInterface>(nested);
    Operation *target = exit ? exit.getTarget() : nullptr;
    if (target == op && !isa<BreakOp>(nested))
      (isa<YieldOp>(nested) ? yields : continues).push_back(nested);
    else if (target && target->isProperAncestor(op))
      markDivergent(target);
  });
  auto loop = dyn_cast<LoopOp>(op);
  if (loop || yields.size() > 1)
    markVarying(op->getResults());
  if (!loop)
    return;
  // A counter stays uniform if every path advances it alike.
  for (BlockArgument argument : loop.getBody()->getArguments())
    for (Operation *exit : continues)
      if (cast<ContinueOp>(exit).getDepth() != 0 ||
          !areEquivalent(exit->getOperand(argument.getArgNumber()),
                         continues[0]->getOperand(argument.getArgNumber())))
        markVarying(argument);
}

void Uniformity::visit(OpOperand &use) {
  Operation *op = use.getOwner();
  unsigned index = use.getOperandNumber();
  if (isa<ConditionalOpInterface>(op))
    return markDivergent(op);
  if (auto loop = dyn_cast<LoopOp>(op))
    return markVarying(loop.getBody()->getArgument(index));
  if (isa<ReturnOp>(op)) {
    for (CallOp call : graph.getCallSites(op->getParentOfType<FuncOp>()))
      markVarying(call.getResult(index));
    return;
  }
  if (auto exit = dyn_cast<ExitOpInterface>(op))
    return markVarying(exit.getDestinations()[index]);
  if (auto call = dyn_cast<CallOp>(op))
    return markVarying(call.lookupCallee(symbols).getArgument(index));
  if (auto store = dyn_cast<StoreOp>(op))
    return markVariable(store.getRef());
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  if (intrinsic ? !mergesLanes(intrinsic, index) : !isTileIndex(op))
    markVarying(op->getResults());
}
