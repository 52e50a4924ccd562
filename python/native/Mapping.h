// Spreads the calls of a function over threads, and finds each one's elements.
//
// Axes that every array walks as one are merged. The last few that remain make
// a row, and a workgroup takes a tile of one row. So whatever the outer axes
// add to an address is the same for the whole workgroup, and an array that is
// contiguous along a row is indexed by the thread's number alone.

#ifndef SHADERDIALECT_PYTHON_NATIVE_MAPPING_H
#define SHADERDIALECT_PYTHON_NATIVE_MAPPING_H

#include "Array.h"

namespace shader::python {

/// An array that the threads walk, or an axis of a grid.
struct Slot {
  enum class Use : uint8_t {
    Value,
    Tangent,
    Seed,
    Output,
    Gradient,
    /// The gradient of an argument that was broadcast.
    Sum,
    /// The index along an axis of a grid, which is where an element would be.
    Index,
  };
  /// How an array changes along a row.
  enum class Step : uint8_t { None, Dense, Strided };

  /// All that a kernel's code depends on.
  struct Form {
    /// Among the arguments or, for a seed or an output, the results.
    uint32_t node = 0;
    Use use = Use::Value;
    /// The direction of a tangent, or the axis of a grid.
    uint8_t number = 0;
    Scalar dtype = Scalar::Float;
    Step step = Step::None;
    bool variesByRow = false;
    /// Whether the components of each element are contiguous.
    bool isPacked = true;
    /// Whether the elements are too, in the order of the calls.
    bool isContiguous = false;
    bool hasOrigin = false;

    bool isResult() const { return use == Use::Seed || use == Use::Output; }
    bool isRead() const { return use <= Use::Seed; }
    /// Whether every call has the same element.
    bool isShared() const { return step == Step::None && !variesByRow; }
    bool needsStrides() const {
      return !isPacked || hasOrigin || !(isContiguous || isShared());
    }
  };

  Form form;
  const Array *array = nullptr;
  /// The scalars in an element.
  int64_t count = 1;
  /// One for each axis of the call, and 0 where the array is broadcast.
  Shape strides;
  Shape componentStrides;
  int64_t origin = 0;
};

class Mapping {
public:
  /// All that a kernel's code depends on, beside the forms of the slots.
  struct Form {
    uint8_t groupSize = 0;
    /// The calls that a thread makes in each tile.
    uint8_t numRepeats = 1;
    uint8_t numOuterAxes = 0;
    uint8_t numAxes = 0;
    /// Whether a workgroup takes several tiles.
    bool loops = false;
    /// Whether arrays are pointers, which need no bounds guards. A GPU gains
    /// more from knowing that a buffer is read-only.
    bool usesPointers = false;
  };
  /// The positions in `getSizes`. A workgroup that loops takes every `Period`th
  /// tile of a stretch of `Stretch`. From `Period` on, each size is followed by
  /// a multiplier and a shift that divide by it.
  enum Size : uint8_t { RowLength, NumTiles, Stretch, Period, TilesInRow = 6 };
  static size_t getAxisPosition(size_t axis) {
    return TilesInRow + (3 * (axis + 1));
  }

  explicit Mapping(ArrayRef<int64_t> shape) : sizes(shape) {}

  /// The last `rank` axes of `array` are those of an element. It must outlive
  /// this object.
  void addArray(Slot::Form form, const Array &array, size_t rank);
  void addGrid(uint32_t node, ArrayRef<int64_t> shape);
  /// Completes the forms. Call it once, after all slots are added.
  void plan(runtime::DeviceKind device, bool mayRepeat);

  const Form &getForm() const { return form; }
  ArrayRef<Slot> getSlots() const { return slots; }
  const Slot *findSlot(uint32_t node, Slot::Use use, unsigned number = 0) const;
  const Slot *findGradient(uint32_t node) const;
  uint32_t getNumGroups() const { return numGroups; }
  /// What a kernel reads at run time.
  SmallVector<int64_t, 18> getSizes() const;
  /// The origin, and the strides of the axes and then of the components.
  static Shape getStrides(const Slot &slot);

private:
  void mergeAxes();
  void classify(Slot &slot) const;
  int64_t getPeriod(const Slot &slot) const;
  void chooseGroups(runtime::DeviceKind device);

  Form form;
  Shape sizes;
  SmallVector<Slot, 4> slots;
  int64_t rowLength = 1, tilesInRow = 1, numTiles = 1;
  int64_t period = 1, stretch = 1, numGroups = 1;
};

/// Kernels index with 32 bits.
inline constexpr int64_t maxElements = INT32_MAX;

} // namespace shader::python

#endif // SHADERDIALECT_PYTHON_NATIVE_MAPPING_H
