// Keeps a workgroup's sums in groupshared memory, and adds them when it ends.
//
// A GPU makes the atomics on one small buffer in turn, about 2 ns apart, even
// if their addresses differ. With a sum for each subgroup, that is still most
// of the time that the gradient of a few hundred shared parameters takes.
//
// One pool of floats holds a *window* for each buffer: its first elements. The
// sizes of the buffers, and so those of the windows, are known only at run
// time.

#include "../Editing.h"
#include "../Workgroups/Invariants.h"
#include "../Workgroups/WorkgroupBuilder.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Legalize/Atomics.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"
#include "ShaderDialect/Transforms/Optimize/Accumulation.h"
#include "SummedBuffers.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_SUMINWORKGROUPPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

/// Each thread clears and reads this many floats at most. The pool also takes
/// room from the GPU's cache, so it is small unless a buffer is known to gain.
static constexpr int64_t poolPerThread = 16, smallPoolPerThread = 4;
/// Less than the 16 KiB that every Vulkan device has.
static constexpr int64_t largestPool = 3072;

namespace {
struct Window {
  const SummedBuffer &buffer;
  Value handle;
  /// Where it begins in the pool, and how many of the buffer's elements it has.
  Value start, length;
};

class PoolBuilder : public WorkgroupBuilder {
public:
  PoolBuilder(FuncOp entryPoint, SymbolTable &symbols,
              const SubgroupShape &shape, bool usesWords)
      : WorkgroupBuilder(entryPoint, symbols, shape), entryPoint(entryPoint),
        symbols(symbols), usesWords(usesWords), word(thread.getType()) {}

  void run(ArrayRef<SummedBuffer> buffers);

private:
  Value getSlot(Value index) { return getPart(pool, Index(index)); }
  Window openWindow(const SummedBuffer &buffer, Value &used);
  Value locate(Value ref, Value first);
  FuncOp getWordAdder();
  void redirect(AtomicOp addition, const Window &window);
  void flushPart(Value ref, Value first, int64_t &next);
  void flush(const Window &window);

  FuncOp entryPoint;
  SymbolTable &symbols;
  bool usesWords;
  Type word;
  int64_t capacity = 0;
  GlobalOp pool;
  FuncOp wordAdder;
};

struct SumInWorkgroup : slangir::impl::SumInWorkgroupPassBase<SumInWorkgroup> {
  using Base::Base;
  void runOnOperation() override;
};
} // namespace

/// The amount that the index of `buffer` grows by from one element to the next.
static int64_t getIndexStep(const SummedBuffer &buffer) {
  auto type = cast<BufferType>(buffer.address.handle.getType());
  return type.getKind() == BufferKind::ByteAddress ? 4 : 1;
}

/// A buffer that fits is held whole. Of a larger one, a part is worth holding
/// only if every workgroup adds to it.
Window PoolBuilder::openWindow(const SummedBuffer &buffer, Value &used) {
  Value handle = cloneInvariant(*this, buffer.address.handle);
  Value count = BufferLengthOp::create(*this, handle).getCount();
  Value floats = getUnsigned(countFloats(buffer.getElementType()));
  Value free = SubOp::create(*this, getUnsigned(capacity), used);
  Value room = DivOp::create(*this, free, floats);
  Value fits = CompareOp::create(*this, Predicate::LessEqual, count, room);
  Value length = SelectOp::create(*this, fits, count,
                                  buffer.isCommon ? room : getUnsigned(0));
  Value start = used;
  used = AddOp::create(*this, start, MulOp::create(*this, length, floats));
  return {buffer, handle, start, length};
}

/// The index in the pool of `ref`, whose element begins at `first`.
Value PoolBuilder::locate(Value ref, Value first) {
  auto access = ref.getDefiningOp<AccessOp>();
  if (!access)
    return first;
  Value index = locate(access.getBase(), first);
  Type type = stripReference(access.getBase().getType());
  for (PathStep step : access.getPath()) {
    int64_t position = step.isDynamic() ? 1 : step.index, skipped = 0;
    for (int64_t earlier : llvm::seq(position))
      skipped += countFloats(getElementTypeAt(type, earlier));
    Value offset = getUnsigned(skipped);
    if (step.isDynamic())
      offset = MulOp::create(*this, convert(*this, getLoc(), step.value, word),
                             offset);
    index = AddOp::create(*this, index, offset);
    type = getElementTypeAt(type, step.isDynamic() ? 0 : step.index);
  }
  return index;
}

/// The function that adds a float to a word of the pool.
FuncOp PoolBuilder::getWordAdder() {
  if (wordAdder)
    return wordAdder;
  ImplicitLocOpBuilder::InsertionGuard guard(*this);
  clearInsertionPoint();
  wordAdder = FuncOp::create(*this, "addToGroupSum",
                             getFunctionType({word, getF32Type()}, {}));
  wordAdder.setValueForm(true);
  symbols.insert(wordAdder, entryPoint->getIterator());
  Block *body = wordAdder.addEntryBlock();
  setInsertionPointToEnd(body);
  Value slot = getSlot(body->getArgument(0));
  auto addition = AtomicOp::create(*this, getF32Type(), AtomicKind::Add, slot,
                                   body->getArgument(1));
  ReturnOp::create(*this, ValueRange());
  setInsertionPoint(addition);
  buildAtomicLoop(*this, addition, [&] { return slot; });
  addition.erase();
  return wordAdder;
}

void PoolBuilder::redirect(AtomicOp addition, const Window &window) {
  setInsertionPoint(addition);
  Value ref = addition.getRef(), addend = addition.getInputs().front();
  Value index =
      convert(*this, getLoc(),
              getRootRef(ref).getDefiningOp<BufferRefOp>().getIndex(), word);
  if (int64_t step = getIndexStep(window.buffer); step != 1)
    index = DivOp::create(*this, index, getUnsigned(step));
  choose(
      isLess(index, window.length),
      [&] {
        Value floats = getUnsigned(countFloats(window.buffer.getElementType()));
        Value slot =
            locate(ref, AddOp::create(*this, window.start,
                                      MulOp::create(*this, index, floats)));
        if (usesWords)
          CallOp::create(*this, getWordAdder(), ValueRange{slot, addend});
        else
          AtomicOp::create(*this, addend.getType(), AtomicKind::Add,
                           getSlot(slot), addend);
        return ValueList();
      },
      [&] {
        addition->remove();
        insert(addition);
        return ValueList();
      });
}

/// Adds the sums from `first + next` on to the scalars of `ref`.
void PoolBuilder::flushPart(Value ref, Value first, int64_t &next) {
  Type type = stripReference(ref.getType());
  if (!type.isF32()) {
    for (int64_t index : llvm::seq(getElementCount(type).value_or(0)))
      flushPart(accessPath(*this, getLoc(), ref, PathStep(index)), first, next);
    return;
  }
  Value slot = getSlot(AddOp::create(*this, first, getUnsigned(next++)));
  Value sum = createOrFold<BitcastOp>(type, LoadOp::create(*this, slot));
  when(isNonzero(*this, sum),
       [&] { AtomicOp::create(*this, type, AtomicKind::Add, ref, sum); });
}

void PoolBuilder::flush(const Window &window) {
  const SummedBuffer &buffer = window.buffer;
  shareOut(window.length, [&](Value index) {
    Value element = BufferRefOp::create(
        *this, buffer.element->getResult(0).getType(), window.handle,
        MulOp::create(*this, index, getUnsigned(getIndexStep(buffer))));
    Value skipped = MulOp::create(
        *this, index, getUnsigned(countFloats(buffer.getElementType())));
    int64_t next = 0;
    flushPart(element, AddOp::create(*this, window.start, skipped), next);
  });
}

void PoolBuilder::run(ArrayRef<SummedBuffer> buffers) {
  capacity = std::min(largestPool, threads * (buffers.front().isCommon
                                                  ? poolPerThread
                                                  : smallPoolPerThread));
  Type slotType = usesWords ? word : getF32Type();
  pool = addMemory("groupSums", ArrayType::get(slotType, capacity));
  Value used = getUnsigned(0);
  SmallVector<Window> windows;
  for (const SummedBuffer &buffer : buffers)
    windows.push_back(openWindow(buffer, used));
  shareOut(used, [&](Value index) {
    Value zero = createZero(*this, getLoc(), slotType);
    StoreOp::create(*this, zero, getSlot(index));
  });
  synchronize();

  for (const Window &window : windows)
    for (AtomicOp addition : window.buffer.additions)
      redirect(addition, window);

  goToEpilogue();
  synchronize();
  for (const Window &window : windows)
    flush(window);
  finish();
}

void SumInWorkgroup::runOnOperation() {
  ModuleOp module = getOperation();
  std::optional<SymbolTable> symbols;
  for (FuncOp function : llvm::to_vector(module.getOps<FuncOp>())) {
    if (!function.getStage() || !containsOp(function, isAccumulation))
      continue;
    if (!symbols)
      symbols.emplace(module);
    std::optional<SubgroupShape> shape = findIdleWorkgroup(function, *symbols);
    if (!shape)
      continue;
    auto buffers = findSummedBuffers(function, *symbols);
    if (!buffers.empty())
      PoolBuilder(function, *symbols, *shape, usesWords).run(buffers);
  }
}
