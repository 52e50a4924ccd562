// The host's view of a buffer, an image or a data file: numbers with a shape.

#ifndef SHADERDIALECT_RUNTIME_ARRAY_H
#define SHADERDIALECT_RUNTIME_ARRAY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace shader::runtime {

/// Holds every `double` and every 64-bit integer exactly.
using Number = long double;

/// How one number is stored in memory.
struct ScalarType {
  enum Kind : uint8_t { Float, Signed, Unsigned, Normalized };

  Kind kind = Float;
  unsigned bytes = 4;

  Number load(const char *address) const;
  /// Rounds `value` to this type. Integers wrap, as in a shader.
  void store(Number value, char *address) const;
  /// `value`, as this type holds it.
  Number round(Number value) const;
  /// Whether storing `value` does no more than round a real number.
  bool canHold(Number value) const;
  /// Such as `uint8_t`.
  std::string getName() const;
  /// Spells `value`; `digits` limits the precision of real numbers.
  std::string format(Number value, unsigned digits) const;

  bool isInteger() const { return kind == Signed || kind == Unsigned; }
  bool operator==(const ScalarType &) const = default;
};

/// A grid of elements, each of which is a row of numbers.
struct Array {
  /// The type of each number in one element.
  llvm::SmallVector<ScalarType> columns;
  /// The number of elements along each axis, outermost first.
  llvm::SmallVector<uint64_t> shape;
  std::vector<Number> values;

  /// For an image, the number of its axes, counting layers as one.
  unsigned imageAxes = 0;
  /// For an image, how many channels at the end its value left out.
  unsigned numPadded = 0;
  /// The shape of the NumPy array that these numbers came from.
  std::optional<llvm::SmallVector<uint64_t>> fileShape;
  /// Whether they came from a picture of 16 bits a channel.
  bool isDeepPicture = false;

  uint64_t getNumElements() const { return values.size() / columns.size(); }
  /// `shape`, plus an axis for the columns where there are several.
  llvm::SmallVector<uint64_t> getScalarShape() const;
  /// Removes the last `count` numbers of each element.
  void dropColumns(unsigned count);
};

/// The product of `shape`, or the largest integer if that overflows.
uint64_t countElements(llvm::ArrayRef<uint64_t> shape);

} // namespace shader::runtime

#endif // SHADERDIALECT_RUNTIME_ARRAY_H
