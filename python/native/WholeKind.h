// The kinds of parameter that take one whole array, as a buffer does.

#ifndef SHADERDIALECT_PYTHON_NATIVE_WHOLEKIND_H
#define SHADERDIALECT_PYTHON_NATIVE_WHOLEKIND_H

#include "Arguments.h"
#include "Inference.h"
#include "Launch.h"

namespace shader::python {

/// The arrays of one such argument in one launch.
struct Operand {
  const Node &node;
  /// For a derivative of a call that writes it, a contiguous copy.
  Array value;
  /// One for each direction of a derivative, the innermost first; null for
  /// zero. Those of an array that is written are contiguous, and the kernel's
  /// to change.
  SmallVector<Array, 1> tangents;
  /// In reverse mode, contiguous zeros, or the seed if the array is written.
  /// Null if the gradient is not wanted.
  Array gradient;
  bool isReverse = false;
};

class WholeKind {
public:
  struct Access {
    bool isDifferentiable = false;
    bool isWritten = false;
  };

  virtual ~WholeKind() = default;

  virtual bool takes(const Type &type) const = 0;
  /// Says what `array` means for the generic parameters in `type`.
  virtual void infer(const Type &type, const Array &array,
                     Inference &inference) const = 0;
  /// Throws unless `array` suits `node`.
  virtual Access check(const Node &node, const Array &array) const = 0;
  /// The expression that a call passes for the kernel's parameter `name`. It
  /// may depend on the dtype, and on which arrays are null or contiguous.
  virtual std::string specialize(StringRef name, const Operand &operand) const {
    return name.str();
  }
  /// May replace the operand's arrays, which live until the kernel has run.
  virtual void set(const Place &place, Operand &operand) const = 0;
};

const WholeKind &getBufferKind();
const WholeKind &getTensorKind();
const WholeKind &getTensorViewKind();

/// Null if `type` takes no whole array.
const WholeKind *findWholeKind(const Type &type);

} // namespace shader::python

#endif // SHADERDIALECT_PYTHON_NATIVE_WHOLEKIND_H
