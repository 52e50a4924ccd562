// The types and functions of a program, as its host sees them. This header
// needs only the standard library.

#ifndef SHADERDIALECT_SUPPORT_DECLARATIONS_H
#define SHADERDIALECT_SUPPORT_DECLARATIONS_H

#include <cstdint>
#include <string>
#include <vector>

namespace shader {

struct TypeInfo;

/// A function's parameter or result, a field, or a parameter of the module.
struct VariableInfo {
  enum class Direction : uint8_t { In, Out, InOut };

  std::string name;
  const TypeInfo *type = nullptr;
  Direction direction = Direction::In;
  /// Whether a derivative passes through it.
  bool isDifferentiable = false;
  /// Whether the source says that none should.
  bool isNoDiff = false;
  bool hasDefault = false;
  /// Source text for the default, if that is made of constants.
  std::string defaultValue;
  /// Such as `SV_DispatchThreadID`.
  std::string semantic;
  /// Whether its fields are named without it, as those of a `cbuffer` are.
  bool isTransparent = false;
};

/// Two types of one module are the same exactly if their addresses are.
struct TypeInfo {
  enum class Kind : uint8_t {
    /// A number, a `bool`, an enum or an `Atomic`.
    Scalar,
    /// These have `count` of `element`. A matrix is made of its rows.
    Vector,
    Matrix,
    Array,
    /// These have `fields`. A struct's begin with those of its base.
    Struct,
    Tuple,
    /// A structured buffer of `element`. A byte-address buffer has none.
    Buffer,
    /// A constant buffer or a parameter block of `element`.
    Group,
    Interface,
    /// A generic parameter, which stands for a type or a number.
    Generic,
    /// A generic argument that is the number `count`.
    Number,
    Other,
  };
  // clang-format off
  enum class Scalar : uint8_t {
    Bool, Int8, UInt8, Int16, UInt16, Int32, UInt32, Int64, UInt64,
    Half, Float, Double,
  };
  // clang-format on
  static constexpr int64_t unknownCount = -1;

  Kind kind = Kind::Other;
  /// As source spells it: `nn.Layer<3>`.
  std::string name;
  /// That of its declaration alone: `Layer`.
  std::string baseName;
  /// What its `[PyExport]` says, if it has one.
  std::string exportName;
  /// Its generic arguments. Those of a vector, a matrix or an array are the
  /// type of the components and then the sizes.
  std::vector<const TypeInfo *> arguments;
  Scalar scalar = Scalar::Float;
  const TypeInfo *element = nullptr;
  int64_t count = unknownCount;
  std::vector<VariableInfo> fields;
  bool isDifferentiable = false;
  bool isWritable = false;
  /// Whether it mentions a generic parameter.
  bool isDependent = false;
  /// Whether it is declared by the core library or a module that comes with it.
  bool isBuiltin = false;
};

struct FunctionInfo {
  struct GenericParameter {
    std::string name;
    bool hasDefault = false;
  };

  /// What a call names it by: `ns.f<float>`, or `apply` for a method.
  std::string name;
  /// A method's begin with `this`.
  std::vector<VariableInfo> parameters;
  /// Its type is null for `void`.
  VariableInfo result;
  /// Those that have no argument yet.
  std::vector<GenericParameter> genericParameters;
  /// The names of its attributes, such as `numthreads`.
  std::vector<std::string> attributes;
  bool isMethod = false;
  bool isComputeEntryPoint = false;
  bool isDifferentiable = false;
};

} // namespace shader

#endif // SHADERDIALECT_SUPPORT_DECLARATIONS_H
