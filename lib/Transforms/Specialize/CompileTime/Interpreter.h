// Runs concrete code on constants, for `static_assert`, for the conditions that
// select generic code, and for calls that give compile-time integers.
//
// It does no arithmetic of its own: the ops' folders do.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_COMPILETIME_INTERPRETER_H
#define SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_COMPILETIME_INTERPRETER_H

#include "ShaderDialect/Dialect/ControlOps.h"

namespace mlir::slangir::specialize {

class Specializer;

/// Each method gives null, without an error, where it finds no constant.
class Interpreter {
public:
  explicit Interpreter(Specializer &specializer) : specializer(specializer) {}

  /// Runs a function that has one result.
  Attribute call(StringAttr function, ArrayRef<Attribute> arguments);

  /// How far to look for the constant behind a value.
  enum class Effort : uint8_t {
    /// Through operators, and calls without arguments such as a `static
    /// const`. The body may be unfinished.
    Expressions,
    /// Also through any call, and through variables that are assigned once.
    Everything,
  };
  /// The constants of one function's values. Null records a failed attempt.
  using Values = DenseMap<Value, Attribute>;
  Attribute evaluate(Value value, Effort effort, Values &known);

  /// Whether the last request failed for taking too many steps.
  bool hasRunOut() const;

private:
  class Frame;

  Specializer &specializer;
  DenseMap<std::pair<Attribute, Attribute>, Attribute> results;
  unsigned steps = 0;
  unsigned depth = 0;
};

} // namespace mlir::slangir::specialize

#endif // SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_COMPILETIME_INTERPRETER_H
