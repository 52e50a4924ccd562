// Spreads the calls of a function over threads.

#include "Mapping.h"

#include <numeric>

namespace shader::python {

using runtime::DeviceKind;

/// A GPU's memory runs at full speed only with 16 bytes or so in flight for
/// each thread. A large call that reads less makes several calls in each.
static constexpr int64_t bytesInFlight = 16;
static constexpr int64_t minCallsToRepeat = 1 << 20;
static constexpr unsigned fewRepeats = 4, manyRepeats = 8;

/// A thread sums a gradient over its tiles before it adds to memory. There are
/// still enough groups to fill the device, and no sum is so long that it loses
/// precision.
static constexpr int64_t minSummingGroupsOnCPU = 128;
static constexpr int64_t minSummingGroupsOnGPU = 2048;
static constexpr int64_t maxTilesInSum = 256;

/// What every Vulkan device allows.
static constexpr int64_t maxVulkanGroups = 65535;

void Mapping::addArray(Slot::Form form, const Array &array, size_t rank) {
  Slot &slot = slots.emplace_back();
  ArrayRef<int64_t> shape = array.shape, strides = array.strides;
  slot.array = &array;
  slot.origin = array.getSpan().origin;
  slot.count = getProduct(shape.take_back(rank));
  slot.componentStrides.assign(strides.take_back(rank));
  slot.form = form;
  slot.form.dtype = *array.dtype;
  slot.form.hasOrigin = slot.origin != 0;
  int64_t packed = 1;
  for (size_t axis = shape.size(); axis-- != shape.size() - rank;
       packed *= shape[axis])
    slot.form.isPacked &= shape[axis] == 1 || strides[axis] == packed;

  slot.strides.assign(sizes.size() - (shape.size() - rank), 0);
  for (auto [size, stride] : llvm::zip(shape.drop_back(rank), strides))
    slot.strides.push_back(size == 1 ? 0 : stride);
}

void Mapping::addGrid(uint32_t node, ArrayRef<int64_t> shape) {
  for (auto [axis, size] : llvm::enumerate(shape)) {
    Slot &slot = slots.emplace_back();
    slot.form = {node, Slot::Use::Index, static_cast<uint8_t>(axis)};
    slot.strides.assign(sizes.size(), 0);
    slot.strides[sizes.size() - shape.size() + axis] = size == 1 ? 0 : 1;
  }
}

void Mapping::mergeAxes() {
  size_t numKept = 0;
  for (auto [axis, size] : llvm::enumerate(sizes)) {
    if (size == 1)
      continue;
    bool merges =
        numKept != 0 && llvm::all_of(slots, [&](const Slot &slot) {
          return slot.strides[numKept - 1] == slot.strides[axis] * size;
        });
    numKept += merges ? 0 : 1;
    for (Slot &slot : slots)
      slot.strides[numKept - 1] = slot.strides[axis];
    sizes[numKept - 1] = merges ? sizes[numKept - 1] * size : size;
  }
  sizes.truncate(numKept);
  for (Slot &slot : slots)
    slot.strides.truncate(numKept);
  // A single call then has the same kernel as a contiguous array.
  if (numKept != 0)
    return;
  sizes.push_back(1);
  for (Slot &slot : slots)
    slot.strides.push_back(slot.count);
}

void Mapping::classify(Slot &slot) const {
  ArrayRef<int64_t> strides = slot.strides;
  auto isZero = [](int64_t stride) { return stride == 0; };
  // The first axis from which the elements are contiguous.
  size_t dense = sizes.size();
  for (int64_t expected = slot.count;
       dense != 0 && strides[dense - 1] == expected;)
    expected *= sizes[--dense];

  slot.form.variesByRow =
      !llvm::all_of(strides.take_front(form.numOuterAxes), isZero);
  slot.form.isContiguous = dense == 0;
  if (llvm::all_of(strides.drop_front(form.numOuterAxes), isZero))
    slot.form.step = Slot::Step::None;
  else
    slot.form.step =
        dense <= form.numOuterAxes ? Slot::Step::Dense : Slot::Step::Strided;
}

/// After how many tiles a thread comes to the same element of `slot` again.
int64_t Mapping::getPeriod(const Slot &slot) const {
  size_t first =
      llvm::find_if(slot.strides, std::identity()) - slot.strides.begin();
  int64_t numCalls = getProduct(ArrayRef(sizes).drop_front(first));
  if (form.numOuterAxes != 0)
    return std::max<int64_t>(numCalls / rowLength, 1) * tilesInRow;
  return numCalls /
         std::gcd<int64_t>(numCalls, form.groupSize * form.numRepeats);
}

void Mapping::chooseGroups(DeviceKind device) {
  int64_t maxGroups =
      device == DeviceKind::Vulkan ? maxVulkanGroups : maxElements;
  for (const Slot &slot : slots)
    if (slot.form.use == Slot::Use::Sum && !slot.form.isShared())
      if (int64_t joint = std::lcm(period, getPeriod(slot));
          joint < std::min(numTiles, maxGroups / 2))
        period = joint;

  int64_t tilesInGroup = 1;
  if (form.loops)
    tilesInGroup = std::clamp<int64_t>(
        numTiles / (device == DeviceKind::CPU ? minSummingGroupsOnCPU
                                              : minSummingGroupsOnGPU),
        1, std::min(maxTilesInSum, numTiles / period));
  if (numTiles + period > maxGroups) {
    form.loops = true;
    tilesInGroup =
        std::max(tilesInGroup, 1 + (numTiles / (maxGroups - period)));
  }
  stretch = period * tilesInGroup;
  numGroups = llvm::divideCeilSigned(numTiles, stretch) * period;
}

void Mapping::plan(DeviceKind device, bool mayRepeat) {
  mergeAxes();
  bool isCPU = device == DeviceKind::CPU;
  form.usesPointers = isCPU;
  form.loops = llvm::any_of(
      slots, [](const Slot &slot) { return slot.form.use == Slot::Use::Sum; });
  // On the CPU each subgroup runs the whole loop in turn, so it should use most
  // of each cache line.
  form.groupSize = !isCPU ? 128 : form.loops ? 16 : 64;
  form.numAxes = sizes.size();
  // Shorter rows would leave too many lanes idle.
  int64_t minRowLength = isCPU ? 16 : form.groupSize;
  for (form.numOuterAxes = form.numAxes;
       form.numOuterAxes != 0 && rowLength < minRowLength;)
    rowLength *= sizes[--form.numOuterAxes];

  int64_t numBytesRead = 0;
  for (Slot &slot : slots) {
    classify(slot);
    if (slot.form.isRead() && slot.form.step != Slot::Step::None)
      numBytesRead += slot.count * slot.array->itemSize;
  }
  int64_t numCalls = getProduct(sizes);
  // Each repeat of a sum has its own registers and atomics.
  unsigned numRepeats = !form.loops && 4 * numBytesRead <= bytesInFlight
                            ? manyRepeats
                            : fewRepeats;
  if (mayRepeat && !isCPU && numCalls >= minCallsToRepeat &&
      rowLength > form.groupSize * (numRepeats - 1) && numBytesRead != 0 &&
      numBytesRead < bytesInFlight)
    form.numRepeats = numRepeats;

  tilesInRow = llvm::divideCeil(rowLength, form.groupSize * form.numRepeats);
  numTiles = numCalls / rowLength * tilesInRow;
  chooseGroups(device);
}

const Slot *Mapping::findSlot(uint32_t node, Slot::Use use,
                              unsigned number) const {
  for (const Slot &slot : slots)
    if (slot.form.node == node && slot.form.use == use &&
        slot.form.number == number)
      return &slot;
  return nullptr;
}

const Slot *Mapping::findGradient(uint32_t node) const {
  const Slot *plain = findSlot(node, Slot::Use::Gradient);
  return plain ? plain : findSlot(node, Slot::Use::Sum);
}

SmallVector<int64_t, 18> Mapping::getSizes() const {
  SmallVector<int64_t, 18> all = {rowLength, numTiles, stretch};
  // This is exact for dividends below 2^31 (Granlund and Montgomery, 1994).
  auto addDivisor = [&](int64_t size) {
    int64_t shift = 31 + llvm::Log2_64_Ceil(size);
    all.append(
        {size, llvm::divideCeilSigned(int64_t{1} << shift, size), shift});
  };
  addDivisor(period);
  addDivisor(tilesInRow);
  llvm::for_each(sizes, addDivisor);
  return all;
}

Shape Mapping::getStrides(const Slot &slot) {
  Shape all = {slot.origin};
  all.append(slot.strides);
  all.append(slot.componentStrides);
  return all;
}

} // namespace shader::python
