// The languages that the compiler writes.

#ifndef SHADERDIALECT_SUPPORT_TARGET_H
#define SHADERDIALECT_SUPPORT_TARGET_H

#include <cstdint>

namespace shader {

enum class Target : uint8_t { SPIRV, HLSL, GLSL };

} // namespace shader

#endif // SHADERDIALECT_SUPPORT_TARGET_H
