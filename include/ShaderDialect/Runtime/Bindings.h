// The initial values that a user gives to a shader's parameters, by name.

#ifndef SHADERDIALECT_RUNTIME_BINDINGS_H
#define SHADERDIALECT_RUNTIME_BINDINGS_H

#include "ShaderDialect/Runtime/Array.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <optional>

namespace shader::runtime {

/// One `NAME=VALUE`. The value is read once a shader has told its type:
///
///     1,2.5,3              the numbers themselves
///     2x2:1,2,3,4          the same, with a width and a height
///     zeros:SHAPE          SHAPE counts elements: 64, 640x480 or 8x8x8
///     random:SHAPE[:LOW:HIGH]
///     FILE.npy, FILE.npz[:ARRAY], FILE.png, FILE.jpg, FILE.obj
///     TYPE:VALUE           VALUE as such scalars, for a byte-address buffer
///     pointer:TYPE:VALUE   the address of a buffer of scalars that holds VALUE
///     scene:VALUE          the address of a scene of such triangles
struct Binding {
  std::string name;
  std::string value;
  uint64_t seed = 0;

  /// The TYPE of a pointer, which compiled code knows only as an integer.
  std::optional<ScalarType> getPointee() const;

  /// Evaluates the value as elements that have the given columns, or as the
  /// texels of an image with `imageAxes` axes. With no columns, as for a
  /// byte-address buffer, the value decides on the type of its scalars. Fails
  /// on a number that its column cannot hold.
  llvm::Expected<Array> evaluate(llvm::ArrayRef<ScalarType> columns,
                                 unsigned imageAxes = 0) const;
};

class Bindings {
public:
  /// Adds `binding`, replacing any earlier one of its name.
  void add(Binding binding);

  /// Finds the binding for a name in compiled code, or returns null. Compilers
  /// qualify names, and add suffixes to avoid keywords: `params.scale` binds
  /// `globalParams.params_0.scale` and `params_scale`.
  const Binding *find(llvm::StringRef compiledName) const;

  /// The binding that `add` would replace, or null.
  const Binding *findExact(llvm::StringRef name) const;

  const std::map<std::string, Binding> &getAll() const { return byKey; }

private:
  std::map<std::string, Binding> byKey;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_RUNTIME_BINDINGS_H
