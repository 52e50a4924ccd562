// NumPy's `.npz` format: a ZIP archive of `.npy` files, stored or deflated. The
// offsets are those of section 4.3 of PKWARE's APPNOTE.

#include "ShaderDialect/Runtime/DataFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

#define ZLIB_CONST
#include <zlib.h>

using namespace llvm;
using namespace shader::runtime;
using support::endian::read16le;
using support::endian::read32le;

namespace {
struct ArchiveEntry {
  StringRef name;
  uint16_t method;
  uint32_t checksum, packedSize, size, offset;
};
} // namespace

static Error damagedArchive() {
  return createStringError("the .npz archive is damaged or cut short");
}

static Expected<std::vector<ArchiveEntry>> readDirectory(StringRef bytes) {
  if (!bytes.starts_with("PK"))
    return createStringError("not a .npz file");
  // Larger archives keep their sizes in records that are not read here.
  if (bytes.size() > INT32_MAX)
    return createStringError("an archive of over 2 GiB is not supported; save "
                             "the array as a .npy file");
  StringRef end = bytes.substr(bytes.rfind("PK\5\6"));
  if (end.size() < 22)
    return damagedArchive();
  std::vector<ArchiveEntry> entries;
  constexpr size_t headerSize = 46;
  for (StringRef rest = bytes.substr(read32le(end.data() + 16));
       rest.starts_with("PK\1\2") && rest.size() >= headerSize;) {
    const char *header = rest.data();
    size_t nameSize = read16le(header + 28);
    StringRef name = rest.substr(headerSize, nameSize);
    if (name.consume_back(".npy"))
      entries.push_back({name, read16le(header + 10), read32le(header + 16),
                         read32le(header + 20), read32le(header + 24),
                         read32le(header + 42)});
    rest = rest.substr(headerSize + nameSize + read16le(header + 30) +
                       read16le(header + 32));
  }
  if (entries.empty())
    return createStringError("the archive holds no array");
  return entries;
}

/// Returns what can be inflated of `packed`, up to about `limit` bytes.
static std::string inflateEntry(StringRef packed, size_t limit) {
  z_stream stream = {.next_in = packed.bytes_begin(),
                     .avail_in = static_cast<uInt>(packed.size())};
  std::string bytes;
  int status = inflateInit2(&stream, -MAX_WBITS);
  while (status == Z_OK && bytes.size() <= limit) {
    Bytef block[1 << 16];
    stream.next_out = block;
    stream.avail_out = sizeof(block);
    status = inflate(&stream, Z_NO_FLUSH);
    bytes.append(block, stream.next_out);
  }
  inflateEnd(&stream);
  return bytes;
}

static Expected<Array> decodeEntry(StringRef bytes, const ArchiveEntry &entry) {
  if (entry.method != 0 && entry.method != Z_DEFLATED)
    return createStringError("the archive is compressed otherwise than by "
                             "numpy.savez_compressed");
  constexpr size_t headerSize = 30;
  StringRef local = bytes.substr(entry.offset);
  if (local.size() < headerSize)
    return damagedArchive();
  StringRef data = local.substr(headerSize + read16le(local.data() + 26) +
                                    read16le(local.data() + 28),
                                entry.packedSize);
  std::string inflated;
  if (entry.method == Z_DEFLATED)
    data = inflated = inflateEntry(data, entry.size);
  if (data.size() != entry.size ||
      crc32_z(0, data.bytes_begin(), data.size()) != entry.checksum)
    return damagedArchive();
  return decodeNpy(data);
}

Expected<Array> shader::runtime::decodeNpz(StringRef bytes, StringRef name,
                                           bool orOnly) {
  Expected<std::vector<ArchiveEntry>> entries = readDirectory(bytes);
  if (!entries)
    return entries.takeError();
  SmallVector<StringRef> names;
  for (const ArchiveEntry &entry : *entries) {
    if (entry.name == name || (orOnly && entries->size() == 1))
      return decodeEntry(bytes, entry);
    names.push_back(entry.name);
  }
  return createStringError("the archive has no array '" + name +
                           "'; name one of " + join(names, ", ") +
                           " after a colon");
}
