// Somewhere that a value can be read from, and perhaps written to.

#ifndef SHADERDIALECT_LIB_FRONTEND_IRGEN_FUNCTION_PLACE_H
#define SHADERDIALECT_LIB_FRONTEND_IRGEN_FUNCTION_PLACE_H

#include "mlir/IR/Value.h"

#include <functional>
#include <vector>

namespace shader::frontend {

/// Memory and plain values are IR values. Anything else, such as a property or
/// a swizzle, is known only by how to read and write it.
struct Place {
  Place() = default;
  Place(mlir::Value value) : value(value) {}
  Place(std::function<mlir::Value()> read,
        std::function<void(mlir::Value)> write)
      : read(std::move(read)), write(std::move(write)) {}

  /// A reference, or a value that cannot change; null for the other kinds.
  mlir::Value value;
  std::function<mlir::Value()> read;
  std::function<void(mlir::Value)> write;
  /// The places of the elements, if this gathers several.
  std::vector<Place> parts;
};

/// What will be done with a place, which decides the accessors to call.
enum class Use : uint8_t { Read, Write, Modify };

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_IRGEN_FUNCTION_PLACE_H
