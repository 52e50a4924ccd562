// Reads and writes arrays as NumPy files and as pictures.

#ifndef SHADERDIALECT_RUNTIME_DATAFILES_H
#define SHADERDIALECT_RUNTIME_DATAFILES_H

#include "ShaderDialect/Runtime/Array.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace shader::runtime {

/// Reads an array of integers, booleans or floats. The result has one column,
/// and is in C order.
llvm::Expected<Array> decodeNpy(llvm::StringRef bytes);
/// An array whose columns differ in type is written as `float64`.
std::string encodeNpy(const Array &array);

/// Reads the array `name` of a `.npz` archive. With `orOnly`, an archive of one
/// array gives it whatever its name.
llvm::Expected<Array> decodeNpz(llvm::StringRef bytes, llvm::StringRef name,
                                bool orOnly);

/// Reads the faces of a Wavefront OBJ file as triangles of three corners.
llvm::Expected<Array> decodeObj(llvm::StringRef text);

/// These read grey or RGB channels and any alpha, from 0 to 1, with no colour
/// conversion.
llvm::Expected<Array> decodePng(llvm::StringRef bytes);
llvm::Expected<Array> decodeJpeg(llvm::StringRef bytes);

/// Writes a two-dimensional array with one to four channels. Real numbers are
/// clamped to [0, 1], and integers are written as they are.
llvm::Expected<std::string> encodePng(const Array &array);

} // namespace shader::runtime

#endif // SHADERDIALECT_RUNTIME_DATAFILES_H
