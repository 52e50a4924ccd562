// Describes SPIR-V types in the terms that all devices share.

#ifndef SHADERDIALECT_LIB_RUNTIME_SPIRV_DESCRIBE_H
#define SHADERDIALECT_LIB_RUNTIME_SPIRV_DESCRIBE_H

#include "Module.h"

#include "ShaderDialect/Runtime/Parameter.h"

namespace shader::runtime {

/// Plain data, as decorated on the struct member that holds it. Its size ends
/// with its last number.
Parameter describeData(const Type &type, const Member &holder = {});

/// A uniform block, or one of an array of them, with the use of its members.
Parameter describeUniforms(const Variable &variable, const Type &block);

/// Fails for an image that the runtime cannot make.
llvm::Expected<TextureType> describeImage(const ImageType &image);

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_SPIRV_DESCRIBE_H
