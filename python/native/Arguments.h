// Takes Python values apart, by the types of the parameters that they are for.

#ifndef SHADERDIALECT_PYTHON_NATIVE_ARGUMENTS_H
#define SHADERDIALECT_PYTHON_NATIVE_ARGUMENTS_H

#include "Program.h"

namespace shader::python {

class WholeKind;

/// What `sd.grid` returns.
struct Grid {
  /// Absent if `object` is no grid.
  static std::optional<Grid> view(nb::handle object);

  Shape shape;
};

/// Whether derivatives reach a value.
enum class Activity : uint8_t {
  Active,
  /// Its type, or one around it, is not differentiable. A tensor within such a
  /// struct still is, as it carries its own derivatives.
  Untracked,
  /// The source says `no_diff`.
  Declined,
};

/// An argument or a result, or a part of one. In a list of them, the parts of
/// an aggregate follow it.
struct Node {
  enum class Role : uint8_t {
    Aggregate,
    /// The same `numbers` for every call.
    Numbers,
    Grid,
    /// An array, of which each call gets one element.
    Mapped,
    /// An array, all of which each call gets.
    Whole,
    /// A parameter that is left to its default, or is `out`.
    Omitted,
  };

  /// Such as `material.lobes[1]`.
  std::string path;
  const Type *type = nullptr;
  Role role = Role::Aggregate;
  Activity activity = Activity::Untracked;
  /// Whether it is a parameter of the module or of an entry point, which the
  /// kernel has at `path`.
  bool isUniform = false;
  bool isWritten = false;
  /// Whether the array is one of `Arguments::tables`, not of the inputs.
  bool isTable = false;
  unsigned numParts = 0;
  /// The position of its array among the inputs, the tables or the outputs.
  unsigned index = 0;
  const WholeKind *kind = nullptr;
  /// Of the array or the grid. A result has only the axes of its type.
  Shape shape;
  std::optional<Scalar> dtype;
  SmallVector<uint64_t, 4> numbers;

  bool isDifferentiable() const { return activity == Activity::Active; }
  bool isInput() const {
    return (role == Role::Mapped || role == Role::Whole) && !isTable;
  }
};

/// The activity of `variable` within a value that has the activity `outer`.
Activity getActivity(const VariableInfo &variable,
                     Activity outer = Activity::Active);
/// The position that follows the node at `position` and all its parts.
size_t skipNode(ArrayRef<Node> nodes, size_t position);

bool isSequence(nb::handle object);
/// The field of a dict or of another object, or null if it has none.
nb::object findField(nb::handle record, const std::string &name);

/// What a launch is given, but for the caller's arrays.
struct Arguments {
  std::vector<Node> nodes;
  /// Arrays that were made of Python's sequences, or of their numbers.
  std::vector<Array> tables;
  /// The names of the module's parameters that have a value.
  SmallVector<StringRef, 2> givenGlobals;
};
using Inputs = SmallVector<Array, 4>;

class Binder {
public:
  /// With `liftsNumbers`, differentiable numbers become inputs, so that they
  /// can have derivatives.
  Binder(Program &program, Arguments &arguments, Inputs &inputs,
         bool liftsNumbers = false)
      : program(program), arguments(arguments), inputs(inputs),
        liftsNumbers(liftsNumbers) {}

  /// `value` is null for a parameter that has no argument.
  void addArgument(const VariableInfo &parameter, nb::handle value);
  void addUniform(const Uniform &uniform, nb::handle value);
  /// Adds each parameter of the module that one of these has, `first` first.
  void addGlobals(nb::handle first, nb::handle second = {});
  /// How far the arguments are from the types, for choosing an overload.
  unsigned getCost() const { return cost; }

private:
  void add(Node node, nb::handle value);
  void addPart(const Node &whole, const Twine &step, const Type &type,
               Activity activity, nb::handle value);
  void addRecord(Node node, nb::handle value);
  void addElements(Node node, nb::handle value);
  void addNumeric(Node node, const NumericType &numeric, nb::handle value);
  void addNumbers(Node node, const NumericType &numeric, nb::handle value);
  void addGrid(Node node, const NumericType &numeric, const Grid &grid);
  void addMapped(Node node, const NumericType &numeric, Array array);
  void addWhole(Node node, nb::handle value);
  void addArray(Node node, Array array);

  Program &program;
  Arguments &arguments;
  Inputs &inputs;
  bool liftsNumbers;
  unsigned cost = 0;
};

/// Throws the error for a `what` that does not suit `node`.
[[noreturn]] void throwMismatch(nb::handle exception, const Node &node,
                                const Twine &expected, const Twine &what);

} // namespace shader::python

#endif // SHADERDIALECT_PYTHON_NATIVE_ARGUMENTS_H
