// A function's parameters and result, taken apart into their scalars.

#ifndef SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_SIGNATURE_H
#define SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_SIGNATURE_H

#include "ShaderDialect/Runtime/Array.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <optional>

namespace shader::runtime {

/// One scalar within a value.
struct Leaf {
  /// Such as `.lobes[1].x`; empty for the value itself.
  std::string path;
  /// The same within the value's differential, if it carries a derivative.
  std::optional<std::string> differentialPath;
  std::string typeName;
  ScalarType type;
};

/// A parameter, or the result.
struct Operand {
  std::string name;
  std::string typeName;
  std::vector<Leaf> leaves;
  bool isInput = false;
  bool isOutput = false;
  /// Whether any leaf carries a derivative.
  bool isActive = false;
  /// Whether it holds resources. It then has no leaves, and is bound as a
  /// shader's parameter is.
  bool isUniform = false;
};

/// A leaf, with the name that users know it by.
struct NamedLeaf {
  std::string name;
  ScalarType type;
  bool isActive;
  /// A buffer may have a gradient and yet no place for tangents.
  bool hasTangent = true;
};

struct Signature {
  std::string name;
  std::vector<Operand> parameters;
  std::optional<Operand> result;
  bool hasBackward = false;

  /// Every leaf that the function reads, in order.
  std::vector<NamedLeaf> getInputs() const;
  /// The leaves with derivatives that it writes: parameters, then the result.
  std::vector<NamedLeaf> getOutputs() const;
};

/// The signature of each overload of `name` in the imported IR `text`.
llvm::Expected<std::vector<Signature>> findSignatures(llvm::StringRef text,
                                                      llvm::StringRef name);

} // namespace shader::runtime

#endif // SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_SIGNATURE_H
