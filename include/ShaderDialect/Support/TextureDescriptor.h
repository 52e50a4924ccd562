// What the handle of a texture or a sampler points to, in a kernel that takes a
// launch block. The descriptors and the texels lie in the device's memory.
//
// stdlib/textures/descriptors.slangh declares the same structs for the kernel.
// The enumerations that Vulkan has too keep its values.

#ifndef SHADERDIALECT_SUPPORT_TEXTUREDESCRIPTOR_H
#define SHADERDIALECT_SUPPORT_TEXTUREDESCRIPTOR_H

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

namespace shader {

struct SamplerDescriptor {
  enum class Filter : uint32_t { Nearest, Linear };
  enum class Wrap : uint32_t { Repeat, Mirror, Clamp, Border, MirrorOnce };
  /// When a reference passes, as against the texel.
  enum class Comparison : uint32_t {
    Never,
    Less,
    Equal,
    LessEqual,
    Greater,
    NotEqual,
    GreaterEqual,
    Always,
  };

  Filter magnify = Filter::Linear;
  Filter minify = Filter::Linear;
  Filter betweenLevels = Filter::Linear;
  std::array<Wrap, 3> wraps = {Wrap::Repeat, Wrap::Repeat, Wrap::Repeat};
  Comparison comparison = Comparison::Never;
  float levelBias = 0;
  float minLevel = 0;
  float maxLevel = 1000;
  std::array<float, 4> border = {0, 0, 0, 0};
};

/// Texels are packed, level after level. Within a level the channel changes
/// fastest, then the sample, x, y, z and the layer.
struct TextureDescriptor {
  enum class Kind : uint32_t {
    Float,
    Signed,
    Unsigned,
    Normalized,
    SignedNormalized,
  };
  static constexpr uint32_t maxLevels = 16;

  /// Only a combined texture uses it. It comes first so that such a handle is a
  /// sampler's handle too.
  SamplerDescriptor sampler;
  /// A multiple of a channel's size, and of a texel's if that has 2 or 4.
  uint64_t texels = 0;
  Kind kind = Kind::Float;
  /// 2 or 4 for a float, 1 or 2 if normalized, and up to 8 for an integer.
  uint32_t channelBytes = 4;
  /// From 1 to 4, whatever the shader declares.
  uint32_t channels = 4;
  /// 1 along an axis that the shape lacks.
  std::array<uint32_t, 3> size = {1, 1, 1};
  /// A cube takes six: +x, -x, +y, -y, +z and -z.
  uint32_t layers = 1;
  uint32_t samples = 1;
  uint32_t levels = 1;
  /// Where each level starts, in texels. `placeLevels` fills this in.
  std::array<uint32_t, maxLevels> firstTexels = {};

  /// Completes the descriptor, and returns the bytes that its texels take. That
  /// fails past `maxLevels`, or from 2^31 numbers on. An empty texture is left
  /// with no levels.
  std::optional<uint64_t> placeLevels() {
    constexpr uint64_t limit = uint64_t{1} << 31;
    if (levels > maxLevels)
      return std::nullopt;
    if (std::min({size[0], size[1], size[2], layers, samples}) == 0)
      levels = 0;
    uint64_t total = 0;
    for (uint32_t level = 0; level < levels; ++level) {
      uint64_t count = std::min(uint64_t{layers} * samples, limit);
      for (uint32_t extent : size)
        count = std::min(count * std::max(extent >> level, 1U), limit);
      firstTexels[level] = total;
      total += count;
    }
    if (total * channels >= limit)
      return std::nullopt;
    return total * channels * channelBytes;
  }
};

} // namespace shader

#endif // SHADERDIALECT_SUPPORT_TEXTUREDESCRIPTOR_H
