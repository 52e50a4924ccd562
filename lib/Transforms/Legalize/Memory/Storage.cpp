// Finds the type in which memory holds a value.

#include "Storage.h"

#include "../Editing.h"
#include "ShaderDialect/Transforms/Legalize/Atomics.h"

using namespace mlir;
using namespace mlir::slangir;

void AtomicParts::add(Type type, PathRef path) {
  if (!path.empty())
    parts[isa<StructType>(type) ? path.front().index : 0].add(
        getElementTypeAt(type, path.front().index), path.drop_front());
}

static const AtomicParts *getAtomicsIn(const AtomicParts *whole, int64_t part) {
  return whole && whole->parts.contains(part) ? &whole->parts.at(part)
                                              : nullptr;
}

Storage::Part Storage::locate(PathRef path) const {
  Part part{{}, this};
  Path steps(path);
  for (size_t at = 0; at < steps.size(); ++at) {
    const Storage &outer = *part.storage;
    if (outer.isByColumns && at + 1 == steps.size())
      return {{}, nullptr};
    if (outer.isByColumns)
      std::swap(steps[at], steps[at + 1]);
    if (outer.isPlain) {
      part.path.push_back(steps[at]);
    } else if (outer.positions.empty()) {
      part.path.push_back(steps[at]);
      if (outer.wrapsElements)
        part.path.push_back(int64_t{0});
      part.storage = outer.parts.front();
    } else {
      part.path.push_back(outer.positions[steps[at].index]);
      part.storage = outer.parts[steps[at].index];
    }
  }
  if (isAtomicCell(part.storage->type))
    part.path.push_back(int64_t{0});
  return part;
}

const Storage *Storages::buildScalar(Type type, bool isAtomic) {
  Type word = getUnsignedType(type.getContext());
  if (isAtomic)
    return keep({getAtomicCell(type.isF32() ? word : type)});
  if (layout && type.isInteger(1))
    return layout->getExtent(type).size == 4 ? keep({word}) : nullptr;
  return keep({.type = type, .isPlain = true});
}

/// A vector is an array where it holds cells, or aligns like its scalars.
const Storage *Storages::buildVector(VecType vector,
                                     const AtomicParts *atomics) {
  const Storage *scalar = get(vector.getElementType(), /*rowMajor=*/false,
                              getAtomicsIn(atomics, 0));
  if (!scalar)
    return nullptr;
  if (atomics || (layout && layout->getExtent(vector).alignment <
                                natural.getExtent(vector).alignment))
    return keep({.type = ArrayType::get(scalar->type, vector.getSize()),
                 .parts = {scalar}});
  return keep({.type = withScalarType(vector, scalar->type),
               .isPlain = scalar->isPlain,
               .parts = {scalar}});
}

const Storage *Storages::buildMatrix(MatrixType matrix, bool rowMajor,
                                     const AtomicParts *atomics) {
  const Storage *vectors =
      buildArray(getMatrixStorage(matrix, rowMajor), rowMajor, atomics);
  if (!vectors)
    return nullptr;
  Storage storage = *vectors;
  storage.isPlain &= rowMajor;
  storage.isByColumns = !rowMajor;
  if (storage.isPlain)
    storage.type = matrix;
  else if (vectors->isPlain && isNativeMatrix(matrix))
    storage.type = MatrixType::get(matrix.getElementType(), matrix.getColumns(),
                                   matrix.getRows());
  return keep(std::move(storage));
}

/// A field that fills `gap` bytes, or at least the last of them.
static FieldAttr getPaddingField(MLIRContext *context, StringRef name,
                                 uint64_t gap) {
  return FieldAttr::get(StringAttr::get(context, name),
                        gap % 4 == 0 ? Type(getUnsignedType(context))
                                     : Float16Type::get(context));
}

/// Null if a field would be misaligned, or overlap the one before.
StructType Storages::placeFields(const Twine &name, ArrayRef<FieldAttr> fields,
                                 ArrayRef<uint64_t> offsets) {
  MLIRContext *context = fields.front().getContext();
  SmallVector<FieldAttr> placed;
  uint64_t end = 0;
  for (auto [field, offset] : llvm::zip_equal(fields, offsets)) {
    Extent extent = natural.getExtent(field.getType());
    if (offset < end || offset % extent.alignment != 0)
      return {};
    end = offset + extent.size;
    auto place = IntegerExprAttr::get(context, static_cast<int64_t>(offset));
    placed.push_back(FieldAttr::get(field.getName(), field.getType(),
                                    {.layout = {.offset = place}}));
  }
  return StructType::get(
      context,
      StringAttr::get(context,
                      name + "." + stringifyLayoutRule(layout->getRule())),
      ArrayAttr::get(context, {}), placed,
      StructDecorationsAttr::get(context, {.explicitLayout = true}));
}

const Storage *Storages::buildArray(ArrayType array, bool rowMajor,
                                    const AtomicParts *atomics) {
  MLIRContext *context = array.getContext();
  const Storage *element =
      get(array.getElementType(), rowMajor, getAtomicsIn(atomics, 0));
  if (!element)
    return nullptr;
  Type held = element->type;
  uint64_t own = natural.getExtent(held).getStride();
  uint64_t stride = layout ? layout->getArrayStride(array, rowMajor) : own;
  if (stride < own)
    return nullptr;
  if (stride > own) {
    FieldAttr padding = getPaddingField(context, "", stride - own);
    held = placeFields(
        getDisplayName(array.getElementType()),
        {FieldAttr::get(StringAttr::get(context, "value"), held), padding},
        {0, stride - natural.getExtent(padding.getType()).size});
    if (!held || natural.getExtent(held).getStride() != stride)
      return nullptr;
  }
  return keep({.type = ArrayType::get(context, held, array.getSizeAttr()),
               .isPlain = element->isPlain && stride == own,
               .wrapsElements = stride > own,
               .parts = {element}});
}

const Storage *Storages::buildStruct(StructType record,
                                     const AtomicParts *atomics) {
  Storage storage{.type = record, .isPlain = true};
  SmallVector<FieldAttr> fields;
  bool keepsTypes = true;
  for (auto [index, field] : llvm::enumerate(record.getFields())) {
    const Storage *part = get(
        field.getType(), !layout || layout->isRowMajor(field.getDecorations()),
        getAtomicsIn(atomics, static_cast<int64_t>(index)));
    if (!part)
      return nullptr;
    storage.isPlain &= part->isPlain;
    keepsTypes &= part->type == field.getType();
    storage.parts.push_back(part);
    storage.positions.push_back(static_cast<int64_t>(index));
    fields.push_back(FieldAttr::get(field.getName(), part->type));
  }
  StructType unplaced = record.withFields(fields);
  bool isPlaced = placesFields(record, shader::BufferModel::Padding);
  if (!layout || natural.getOffsets(unplaced) == layout->getOffsets(record)) {
    if (!keepsTypes || (layout && isPlaced)) {
      storage.type = unplaced;
      storage.isPlain = false;
    }
    return keep(std::move(storage));
  }

  std::multimap<uint64_t, size_t> byOffset;
  for (auto [index, offset] : llvm::enumerate(layout->getOffsets(record)))
    byOffset.emplace(offset, index);
  SmallVector<FieldAttr> sorted;
  SmallVector<uint64_t> offsets;
  if (uint64_t gap = byOffset.begin()->first) {
    sorted.push_back(getPaddingField(record.getContext(), "padding", gap));
    offsets.push_back(0);
  }
  for (auto [offset, index] : byOffset) {
    storage.positions[index] = static_cast<int64_t>(sorted.size());
    sorted.push_back(fields[index]);
    offsets.push_back(offset);
  }
  storage.type = placeFields(getDisplayName(record), sorted, offsets);
  storage.isPlain = false;
  return storage.type ? keep(std::move(storage)) : nullptr;
}

const Storage *Storages::build(Type type, bool rowMajor,
                               const AtomicParts *atomics) {
  if (auto record = dyn_cast<StructType>(type))
    return buildStruct(record, atomics);
  if (auto array = dyn_cast<ArrayType>(type))
    return buildArray(array, rowMajor, atomics);
  if (auto matrix = dyn_cast<MatrixType>(type))
    return buildMatrix(matrix, rowMajor, atomics);
  if (auto vector = dyn_cast<VecType>(type))
    return buildVector(vector, atomics);
  return buildScalar(type, atomics != nullptr);
}

const Storage *Storages::get(Type type, bool rowMajor,
                             const AtomicParts *atomics) {
  if (atomics)
    return build(type, rowMajor, atomics);
  if (const Storage *storage = known.lookup({type, rowMajor}))
    return storage;
  const Storage *storage = build(type, rowMajor, nullptr);
  return known[{type, rowMajor}] = storage;
}
