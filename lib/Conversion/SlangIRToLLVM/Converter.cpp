// Walks a kernel, and hands each op to the file that converts its kind.

#include "ShaderDialect/Conversion/SlangIRToLLVM/Converter.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;
using to_llvm::Leaves;
using KernelConverter = to_llvm::Converter;

LogicalResult to_llvm::convertModule(ModuleOp module, const Options &options,
                                     ConverterFactory create) {
  Output output(module, options);
  bool hasKernel = false;
  for (FuncOp function : module.getOps<FuncOp>()) {
    if (!function.getStage())
      continue;
    std::optional<SubgroupShape> shape = SubgroupShape::of(function);
    if (!shape)
      return emitError(function.getLoc())
             << "a workgroup of this target has from 1 to "
             << SubgroupShape::mostThreads << " threads";
    if (failed(create(output, function, *shape)->run()))
      return failure();
    hasKernel = true;
  }
  if (!hasKernel)
    return emitError(module.getLoc(), "the module has no entry point");
  output.finish();
  return success();
}

KernelConverter::Converter(Output &output, FuncOp entryPoint,
                           const Machine &machine)
    : output(output), entryPoint(entryPoint), machine(machine),
      graph(entryPoint.getOperation(), output.sourceSymbols),
      uniformity(graph, output.sourceSymbols, machine.subgroup),
      b(entryPoint.getLoc(), machine.lanes) {}

LogicalResult KernelConverter::run() {
  if (failed(graph.verifyAcyclic()))
    return failure();
  surveyVariables();
  buildKernel();
  while (!undefined.empty() && !hasFailed)
    define(undefined.pop_back_val());
  if (reporter)
    defineReporter();
  return failure(hasFailed);
}

/// Reports that the target lacks `what`, and makes up the results of `op`.
Leaves KernelConverter::fail(Operation *op, const Twine &what) {
  if (!std::exchange(hasFailed, true))
    emitError(op->getLoc()) << what << " is not supported in "
                            << output.layoutOptions.target->displayName;
  Leaves results;
  for (Type type : getLeafTypes(op->getResultTypes()))
    results.push_back(b.getZero(type));
  return results;
}

Leaves KernelConverter::convertTargetOp(Operation *op) {
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  return fail(op, "'" +
                      (intrinsic ? StringRef(intrinsic.getInfo().name)
                                 : op->getName().stripDialect()) +
                      "'");
}

Leaves KernelConverter::splitClock(Operation *op, Value time) {
  SmallVector<Type> types = getLeafTypes(op->getResultTypes());
  Leaves words = {b.resize(time, types.front().getIntOrFloatBitWidth())};
  if (types.size() == 2)
    words.push_back(b.resize(b.apply<LLVM::LShrOp>(time, b.getInt64(32)), 32));
  return words;
}

Leaves KernelConverter::convertLoad(LoadOp op) {
  auto ref = op.getRef().getDefiningOp<GlobalRefOp>();
  // A system value that went through memory would not be known as a
  // progression.
  if (ref && ref.getSpace() == AddressSpace::Input)
    return getBuiltin(
        output.sourceSymbols.lookup<GlobalOp>(ref.getGlobalAttr().getAttr()));
  return load(getPlace(op.getRef()));
}

void KernelConverter::convertOp(Operation *op) {
  b.setLoc(op->getLoc());
  if (auto run = runs.find(op); run != runs.end()) {
    if (!run->second.accesses.empty())
      convertRun(op, run->second);
    return;
  }
  if (op->getNumResults() == 1 && isa<RefType>(op->getResult(0).getType())) {
    Value ref = op->getResult(0);
    if (isa<GlobalRefOp>(op) && getAddressSpace(ref) == AddressSpace::Input &&
        llvm::all_of(ref.getUsers(), llvm::IsaPred<LoadOp>))
      return;
    Place place = convertReference(op);
    places[ref] = std::move(place);
    return;
  }
  if (holdLargeValue(op))
    return;
  if (auto conditional = dyn_cast<ConditionalOpInterface>(op))
    return surround(op, [&] { convertConditional(conditional); });
  if (auto loop = dyn_cast<LoopOp>(op))
    return surround(op, [&] { convertLoop(loop); });
  if (auto call = dyn_cast<CallOp>(op))
    return surround(op, [&] { convertCall(call); });
  if (auto print = dyn_cast<PrintfOp>(op))
    return convertPrintf(print);
  if (auto store = dyn_cast<StoreOp>(op))
    return storeValue(store.getValue(), getPlace(store.getRef()),
                      uniformity.isMasked(op) ||
                          !getRootRef(store.getRef()).getDefiningOp<VarOp>());

  bind(op->getResults(),
       TypeSwitch<Operation *, Leaves>(op)
           .Case<ConstantOp, ConstructOp, SplatOp, ExtractOp, InsertOp,
                 SwizzleOp, NonUniformOp>(
               [&](auto) { return convertValueOp(op); })
           .Case<NegOp, NotOp, AddOp, SubOp, MulOp, DivOp, RemOp, AndOp, OrOp,
                 XorOp, ShlOp, ShrOp, CompareOp, SelectOp, CastOp>(
               [&](auto) { return convertElementwise(op); })
           .Case([&](BitcastOp cast) { return convertBitcast(cast); })
           .Case([&](IntrinsicOp call) { return convertIntrinsic(call); })
           .Case([&](LoadOp load) { return convertLoad(load); })
           .Case([&](AtomicOp atomic) { return convertAtomic(atomic); })
           .Case([&](AddressOfOp address) { return convertAddress(address); })
           .Case([&](BufferLengthOp length) { return convertLength(length); })
           .Default([&](auto) { return convertTargetOp(op); }));
}
