// Edits to a module that several of the legalization passes make.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_EDITING_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_EDITING_H

#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/Path.h"
#include "ShaderDialect/Layout/ProgramLayout.h"

namespace mlir::slangir {

/// Removes parameters, or the returned value, from the signature and from each
/// `return`. It leaves the callers, and any users of the arguments, invalid.
void eraseFromSignature(
    FuncOp function, function_ref<bool(const SourceParameter &)> shouldErase);

/// Adds a global, with a symbol that is free, in front of `position`.
GlobalOp addGlobal(SymbolTable &symbols, Operation *position, Location loc,
                   const Twine &name, AddressSpace space, Type type,
                   const Decorations &decorations = {});

/// Reads a system value, which it declares if need be.
Value loadBuiltin(ImplicitLocOpBuilder &b, SymbolTable &symbols,
                  FuncOp entryPoint, StringRef builtin, Type type);
/// A loop from `first` up to `end`.
LoopOp countUp(ImplicitLocOpBuilder &b, Value first, Value end, Value step,
               function_ref<void(Value)> visit);

/// Converts each scalar, or a pointer and its address, unless the value has the
/// type already.
Value convert(OpBuilder &builder, Location loc, Value value, Type type);
/// The first components of a scalar or vector, padded with zeros, as `type`.
Value resize(OpBuilder &builder, Location loc, Value value, Type type);

Value isNonzero(ImplicitLocOpBuilder &b, Value number);

/// The part at `path`, which may be empty.
Value accessPath(OpBuilder &builder, Location loc, Value ref, PathRef path);
Value extractPath(OpBuilder &builder, Location loc, Value value, PathRef path);

/// The index as a value of an integer type.
Value toValue(OpBuilder &builder, Location loc, PathStep step, Type type);

inline IntegerType getUnsignedType(MLIRContext *context, unsigned bits = 32) {
  return IntegerType::get(context, bits, IntegerType::Unsigned);
}

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_EDITING_H
