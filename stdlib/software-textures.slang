// Textures for the targets that have no hardware for them, with the results that
// Vulkan specifies. `slangir-emulate-textures` calls these routines by name, so
// no shader parses them unless it uses a texture.
//
// A handle is the address of a descriptor. One that is null stands for an empty
// texture. Inside, a texel is four words: the bits of floats or of integers.

namespace __textures {
#include "textures/descriptors.slangh"
#include "textures/formats.slangh"

#include "textures/cubes.slangh"
#include "textures/filters.slangh"

#include "textures/operations.slangh"
}
