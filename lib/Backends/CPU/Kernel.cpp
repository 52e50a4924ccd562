// Builds the function that runs a range of workgroups, one wave at a time.

#include "Kernel.h"

#include "ShaderDialect/Target/LLVM.h"
#include "ShaderDialect/Transforms/Optimize/StructuredLoop.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_llvm;

static constexpr unsigned cacheLineSize = 64;
/// A loop that is known to be no longer need not look for a cancellation.
static constexpr uint64_t shortLoop = 4096;

static unsigned chooseLanes(Output &output, FuncOp entryPoint,
                            const SubgroupShape &workgroup) {
  constexpr unsigned quad = 4;
  if (auto size = entryPoint.getEntryPoint().getWaveSize().getKnown())
    return llvm::PowerOf2Ceil(std::clamp<int64_t>(*size, quad, 128));
  unsigned threads = workgroup.getThreadCount();
  // A lone thread is plain scalar code, unless it can see its wave.
  if (threads == 1 && !hasWaveOps(entryPoint->getParentOp()))
    return 1;
  return std::clamp<unsigned>(
      llvm::PowerOf2Ceil(threads), quad,
      shader::Processor::getCPU(output.options.processor).getVectorLanes());
}

static Machine describeCPU(const SubgroupShape &workgroup, unsigned lanes) {
  return {.subgroup = {workgroup.threads, lanes, /*isLockstep=*/true},
          .lanes = lanes,
          .isHost = true};
}

CPUConverter::CPUConverter(Output &output, FuncOp entryPoint,
                           const SubgroupShape &workgroup)
    : Converter(
          output, entryPoint,
          describeCPU(workgroup, chooseLanes(output, entryPoint, workgroup))) {}

void CPUConverter::configure(LLVM::LLVMFuncOp function) {
  // Some chips with AVX-512 would otherwise get vectors of half the width.
  function.setPassthroughAttr(
      b.getArrayAttr({b.getStrArrayAttr({"prefer-vector-width", "512"})}));
  // LLVM may then move loads of parameters out of loops and branches.
  function.setArgAttr(
      LaunchBlock, LLVM::LLVMDialect::getDereferenceableAttrName(),
      b.getI64IntegerAttr(static_cast<int64_t>(getLaunchBlockSize())));
  function.setArgAttr(LaunchBlock, LLVM::LLVMDialect::getAlignAttrName(),
                      b.getI64IntegerAttr(shader::launchBlockAlignment));
}

uint64_t CPUConverter::layOutWorkgroupMemory() {
  uint64_t size = 0;
  for (FuncOp function : graph.getDefinitions())
    function.walk([&](GlobalRefOp ref) {
      StringAttr name = ref.getGlobalAttr().getAttr();
      if (ref.getSpace() == AddressSpace::Workgroup &&
          workgroupOffsets.try_emplace(name, size).second)
        size += llvm::alignTo(
            getExtent(output.sourceSymbols.lookup<GlobalOp>(name)).size,
            cacheLineSize);
    });
  return size;
}

Value CPUConverter::getWorkgroupMemory(GlobalOp global) {
  return b.advance(
      ambient[WorkgroupMemory],
      static_cast<int64_t>(workgroupOffsets.at(global.getSymNameAttr())));
}

unsigned CPUConverter::getWaveCount() const {
  return llvm::divideCeil(machine.subgroup.getThreadCount(), b.lanes);
}

void CPUConverter::runWave() {
  uint32_t threads = machine.subgroup.getThreadCount();
  if (b.lanes > 1)
    mask = threads % b.lanes == 0
               ? b.broadcast(b.getBoolean(true))
               : b.compare(LLVM::ICmpPredicate::ult, getThreadIndex(),
                           b.getInt32(threads));
  runEntryPoint(getBlockParameters());
}

void CPUConverter::buildKernel() {
  findBarriers();
  uint64_t workgroupBytes = cacheOffset = layOutWorkgroupMemory();
  if (llvm::any_of(graph.getDefinitions(), [](FuncOp function) {
        return containsOp(function, isAccumulation);
      }))
    workgroupBytes += defineCache();
  LLVM::LLVMFuncOp coroutine =
      mustInline(entryPoint) ? buildCoroutine() : nullptr;

  LLVM::LLVMFuncOp kernel = output.addFunction(
      shader::cpuKernelPrefix + entryPoint.getDisplayName(), nullptr,
      {b.getPointerType(), b.getI64Type(), b.getI64Type()}, /*internal=*/false);
  startFunction(kernel);
  ambient.assign(FirstThread + 1, b.getInt32(0));
  ambient[LaunchBlock] = kernel.getArgument(0);
  ambient[WorkgroupMemory] = b.allocate(workgroupBytes, cacheLineSize);
  Value frames = coroutine ? allocateFrames(coroutine) : nullptr;
  auto runGroup = [&](Value group) {
    for (unsigned axis : {0, 1}) {
      Value count = b.resize(getGroupCount(axis), 64);
      // A division can take as long as a small workgroup.
      Value rest = b.choose(
          b.compare(LLVM::ICmpPredicate::ult, group, count),
          [&] { return Leaves{b.getInt64(0)}; },
          [&] { return Leaves{b.apply<LLVM::UDivOp>(group, count)}; })[0];
      ambient[GroupX + axis] =
          b.resize(b.subtract(group, b.multiply(rest, count)), 32);
      group = rest;
    }
    ambient[GroupZ] = b.resize(group, 32);
    if (coroutine)
      return runCoroutines(coroutine, frames);
    b.count(b.getInt32(0), b.getInt32(getWaveCount()), [&](Value wave) {
      ambient[FirstThread] = getWaveCount() == 1
                                 ? b.getInt32(0)
                                 : b.multiply(wave, b.getInt32(b.lanes));
      runWave();
    });
  };
  if (evict)
    clearCache();
  Value first = kernel.getArgument(1), last = kernel.getArgument(2);
  b.when(b.compare(LLVM::ICmpPredicate::ult, first, last),
         [&] { b.count(first, last, runGroup); });
  if (evict)
    flushCache();
  LLVM::ReturnOp::create(b, ValueRange());
}

//===----------------------------------------------------------------------===//
// System values
//===----------------------------------------------------------------------===//

Value CPUConverter::getGroupCount(unsigned axis) {
  return loadFromHeader(b.getI32Type(),
                        offsetof(shader::LaunchHeader, groupCount) +
                            axis * sizeof(uint32_t));
}

Value CPUConverter::getThreadIndex() {
  return b.createProgression({ambient[FirstThread], 1, /*isExact=*/true});
}

Value CPUConverter::getLaneIndex() {
  return b.createProgression({b.getInt32(0), 1, /*isExact=*/true});
}

Value CPUConverter::getThreadID(unsigned axis) {
  const SubgroupShape &shape = machine.subgroup;
  uint32_t size = shape.threads[axis], pitch = shape.getPitch(axis);
  if (size == 1)
    return b.getInt32(0);
  if (size == shape.getThreadCount())
    return getThreadIndex();
  auto getCoordinate = [&](Value index) {
    return b.apply<LLVM::URemOp>(
        b.apply<LLVM::UDivOp>(index, b.getInt32(pitch)), b.getInt32(size));
  };
  if (shape.isUniformAlong(axis))
    return getCoordinate(ambient[FirstThread]);
  if (pitch == 1 && size % b.lanes == 0)
    return b.createProgression({getCoordinate(ambient[FirstThread]), 1, true});
  return getCoordinate(getThreadIndex());
}

Value CPUConverter::getDispatchID(unsigned axis) {
  uint32_t size = machine.subgroup.threads[axis];
  Value first = b.multiply(getGroupID(axis), b.getInt32(size));
  Value id = b.add(first, getThreadID(axis));
  std::optional<Progression> lanes = b.getProgression(id);
  if (!lanes || size % b.lanes != 0)
    return id;
  lanes->isExact = true;
  return b.createProgression(*lanes);
}

//===----------------------------------------------------------------------===//
// Cancellation
//===----------------------------------------------------------------------===//

void CPUConverter::stopIfCancelled() {
  Value flag = loadFromHeader(b.getPointerType(),
                              offsetof(shader::LaunchHeader, cancelled));
  Value isCancelled = b.isNonzero(
      LLVM::LoadOp::create(b, b.getI32Type(), flag, 4, /*isVolatile=*/true));
  Block *running = b.addBlock();
  b.branchRarely(isCancelled, getAbortBlock(), running);
  b.setInsertionPointToEnd(running);
}

/// A function that was cancelled returns zeros, which nothing may use.
void CPUConverter::surround(Operation *op, function_ref<void()> convert) {
  convert();
  auto call = dyn_cast<CallOp>(op);
  if (call && containsOp(call.lookupCallee(output.sourceSymbols),
                         llvm::IsaPred<LoopOp, CallOp>))
    stopIfCancelled();
}

void CPUConverter::startIteration(LoopOp loop) {
  std::optional<StructuredLoop> counted = StructuredLoop::match(loop);
  if (!counted || counted->getMaxTripCount().value_or(UINT64_MAX) > shortLoop)
    stopIfCancelled();
}
