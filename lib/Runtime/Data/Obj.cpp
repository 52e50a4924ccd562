// Reads the faces of a Wavefront OBJ file.

#include "ShaderDialect/Runtime/DataFiles.h"

#include "llvm/ADT/StringExtras.h"

#include <array>

using namespace llvm;
using namespace shader::runtime;

using ObjVertex = std::array<Number, 3>;

static bool readObjVertex(ArrayRef<StringRef> words, ObjVertex &vertex) {
  return words.size() >= vertex.size() &&
         all_of(zip(words, vertex), [](auto entry) {
           return to_float(std::get<0>(entry), std::get<1>(entry));
         });
}

/// Appends the corners of a fan of triangles.
static bool readObjFace(ArrayRef<StringRef> words, ArrayRef<ObjVertex> vertices,
                        std::vector<Number> &corners) {
  SmallVector<const ObjVertex *> polygon;
  for (StringRef word : words) {
    // Indices count from 1, or back from the latest vertex.
    int64_t index = 0;
    if (!to_integer(word.split('/').first, index, 10))
      return false;
    index += index < 0 ? std::ssize(vertices) : -1;
    if (index < 0 || index >= std::ssize(vertices))
      return false;
    polygon.push_back(&vertices[index]);
  }
  for (size_t last = 2; last < polygon.size(); ++last)
    for (size_t corner : {size_t{0}, last - 1, last})
      append_range(corners, *polygon[corner]);
  return polygon.size() >= 3;
}

Expected<Array> shader::runtime::decodeObj(StringRef text) {
  std::vector<ObjVertex> vertices;
  Array corners = {.columns = {ScalarType()}};
  unsigned number = 0;
  for (StringRef line : split(text, '\n')) {
    ++number;
    auto [keyword, rest] = getToken(line.split('#').first);
    SmallVector<StringRef> words;
    SplitString(rest, words);
    if (keyword == "v" && !readObjVertex(words, vertices.emplace_back()))
      return createStringError("the vertex on line " + Twine(number) +
                               " needs three numbers");
    if (keyword == "f" && !readObjFace(words, vertices, corners.values))
      return createStringError("the face on line " + Twine(number) +
                               " needs three or more of the vertices above it");
  }
  corners.shape = {corners.values.size() / 9, 3, 3};
  return corners;
}
