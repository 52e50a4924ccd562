// How memory holds a value on a target whose types all have the layout of
// std430, and whose atomics have types of their own.
//
// Most types are held as they are. The others get a twin:
//
//   bool                 uint
//   float[4] in std140   struct { float value; uint; }[4], with offsets
//   float3x4 by columns  float4x3
//   float, for atomics   a cell of uint
//
// A last field without a name only marks where its struct ends.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_MEMORY_STORAGE_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_MEMORY_STORAGE_H

#include "ShaderDialect/Dialect/Path.h"
#include "ShaderDialect/Layout/MemoryLayout.h"

#include <deque>
#include <map>

namespace mlir::slangir {

/// The parts of a type that atomics update. Fields go by their numbers, and all
/// the elements of any other aggregate by 0.
struct AtomicParts {
  void add(Type type, PathRef path);

  std::map<int64_t, AtomicParts> parts;
};

struct Storage {
  /// Where a part of the value lies. It has no `storage` if its scalars are
  /// scattered, as in a row of a matrix that is held by columns.
  struct Part {
    Path path;
    const Storage *storage;
  };
  Part locate(PathRef path) const;

  Type type;
  /// Memory holds the value just as it is.
  bool isPlain = false;
  /// It is a matrix, and its elements in memory are the columns.
  bool isByColumns = false;
  /// Each element is the first field of a struct that pads it.
  bool wrapsElements = false;
  /// One for each field, or one for all the elements.
  SmallVector<const Storage *, 1> parts;
  /// The number of each field in memory, where they are in order of offset.
  SmallVector<int64_t, 0> positions;
};

class Storages {
public:
  /// Memory without a `layout` is the target's to lay out.
  explicit Storages(std::optional<MemoryLayout> layout)
      : layout(std::move(layout)) {}

  /// Null if no padding gives the layout. `atomics` is null if there are none.
  const Storage *get(Type type, bool rowMajor, const AtomicParts *atomics);

private:
  const Storage *build(Type type, bool rowMajor, const AtomicParts *atomics);
  const Storage *buildScalar(Type type, bool isAtomic);
  const Storage *buildVector(VecType vector, const AtomicParts *atomics);
  const Storage *buildMatrix(MatrixType matrix, bool rowMajor,
                             const AtomicParts *atomics);
  const Storage *buildArray(ArrayType array, bool rowMajor,
                            const AtomicParts *atomics);
  const Storage *buildStruct(StructType record, const AtomicParts *atomics);
  StructType placeFields(const Twine &name, ArrayRef<FieldAttr> fields,
                         ArrayRef<uint64_t> offsets);
  const Storage *keep(Storage storage) {
    return &storages.emplace_back(std::move(storage));
  }

  std::optional<MemoryLayout> layout;
  MemoryLayout natural{LayoutRule::Std430, /*rowMajorByDefault=*/true};
  std::deque<Storage> storages;
  DenseMap<std::pair<Type, int>, const Storage *> known;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_MEMORY_STORAGE_H
