// The standard library as EmbedStdlib.cpp compiles it into the program.

#ifndef SHADERDIALECT_LIB_FRONTEND_MODULES_EMBEDDEDLIBRARY_H
#define SHADERDIALECT_LIB_FRONTEND_MODULES_EMBEDDEDLIBRARY_H

#include <cstdint>
#include <span>
#include <string_view>

namespace shader::frontend::embedded {

struct File {
  std::string_view name;
  std::string_view text;
};

/// The text of one top-level declaration of the core library.
struct Chunk {
  uint32_t file;
  uint32_t offset;
  uint32_t size;
};

/// A chunk that must be parsed before `name` is looked up.
struct IndexEntry {
  std::string_view name;
  uint32_t chunk;
  /// The NameClass of what the chunk declares by that name.
  uint8_t nameClass;
};

/// Already preprocessed, with their lines where the sources have them.
extern const std::span<const File> coreFiles;
extern const std::span<const Chunk> chunks;
/// Sorted by name, then by chunk.
extern const std::span<const IndexEntry> index;
/// The modules that a shader may import, as they are written.
extern const std::span<const File> modules;
/// The core files and their headers, as they are written. They are in an object
/// file of their own, which the compiler does not link.
extern const std::span<const File> coreSources;

} // namespace shader::frontend::embedded

#endif // SHADERDIALECT_LIB_FRONTEND_MODULES_EMBEDDEDLIBRARY_H
