// Groups the numbers of a list or a file into the elements that a shader reads.
// Each function completes an array whose `columns` and `imageAxes` are set.

#ifndef SHADERDIALECT_LIB_RUNTIME_DATA_ELEMENTS_H
#define SHADERDIALECT_LIB_RUNTIME_DATA_ELEMENTS_H

#include "ShaderDialect/Runtime/Array.h"

#include "llvm/Support/Error.h"

namespace shader::runtime {

/// Gives a flat list of values the shape of a list of whole elements.
llvm::Error shapeAsList(Array &array);

/// Widens texels of `channels` numbers as a device does: green and blue are 0,
/// and alpha is 1.
llvm::Error padChannels(uint64_t channels, Array &array);

llvm::Error takeNumPyArray(Array file, Array &array);

/// An element takes a pixel as it is, or else the first channels of it as RGBA.
llvm::Error takePicture(const Array &picture, Array &array);

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_DATA_ELEMENTS_H
