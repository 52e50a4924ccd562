// Finds a function's generic arguments from the values that it is called with.

#ifndef SHADERDIALECT_PYTHON_NATIVE_INFERENCE_H
#define SHADERDIALECT_PYTHON_NATIVE_INFERENCE_H

#include "Program.h"

namespace shader::python {

class Inference {
public:
  explicit Inference(Program &program) : program(program) {}

  /// Learns what it can from a `value` for a parameter of `type`. One that does
  /// not suit the type is reported when it is bound.
  void match(const Type &type, nb::handle value);
  /// The same for an array whose last axes hold the values. Returns the number
  /// of those axes.
  size_t matchArray(const Type &type, std::optional<Scalar> dtype,
                    ArrayRef<int64_t> shape);
  /// The same for a generic argument that is a number.
  void matchNumber(const Type &argument, int64_t number);

  const FunctionInfo &specialize(const FunctionInfo &function) const;

private:
  struct Guess {
    std::string spelling;
    std::optional<Scalar> scalar;
    /// Whether it is from a Python number, which an array overrules.
    bool isWeak = false;
  };

  size_t matchAxes(const Type &type, std::optional<Scalar> scalar,
                   ArrayRef<int64_t> shape, bool isWeak);
  void matchType(const Type &pattern, const Type &type);

  Program &program;
  llvm::SmallDenseMap<StringRef, Guess, 4> guesses;
};

/// The type that the field `_type` of `value` names, or null if it has none.
const Type *findDeclaredType(Program &program, nb::handle value);
/// The first item of nested sequences, whose lengths are appended to `shape`.
/// Null if one is empty.
nb::object getFirstNumber(nb::handle value, Shape &shape);

} // namespace shader::python

#endif // SHADERDIALECT_PYTHON_NATIVE_INFERENCE_H
