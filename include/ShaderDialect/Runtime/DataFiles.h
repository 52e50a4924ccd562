// Reads and writes arrays as NumPy `.npy` files and as PNG pictures.

#ifndef SHADERDIALECT_RUNTIME_DATAFILES_H
#define SHADERDIALECT_RUNTIME_DATAFILES_H

#include "ShaderDialect/Runtime/Array.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace shader::runtime {

/// Reads a little-endian, C-order array of integers, booleans or floats. The
/// result has one column.
llvm::Expected<Array> decodeNpy(llvm::StringRef bytes);
/// An array whose columns differ in type is written as `float64`.
std::string encodeNpy(const Array &array);

/// Reads a picture as RGBA elements from 0 to 1, with no colour conversion.
llvm::Expected<Array> decodePng(llvm::StringRef bytes);
/// Writes a two-dimensional array with one to four channels from 0 to 1.
llvm::Expected<std::string> encodePng(const Array &array);

} // namespace shader::runtime

#endif // SHADERDIALECT_RUNTIME_DATAFILES_H
