// Checks the layouts and offsets that the source asks of a buffer.

#include "CheckOffsets.h"

#include <map>

using namespace mlir;
using namespace mlir::slangir;
using shader::BufferModel;

/// The first field within `type` that has an `offset`, or null.
static FieldAttr findPlacedField(Type type) {
  FieldAttr found;
  type.walk([&](FieldAttr field) {
    if (!found && field.getDecorations().getLayout().getOffset())
      found = field;
  });
  return found;
}

/// Only std140, std430 and scalar have names, and only the members of a block
/// itself can have offsets.
static LogicalResult checkNamedRule(GlobalOp global, BufferType buffer,
                                    StringRef target) {
  if (buffer.getLayout() == LayoutRule::C ||
      buffer.getLayout() == LayoutRule::D3DConstant)
    return emitError(global.getLoc())
           << target << " cannot lay out '" << global.getSourceName() << "' as "
           << (buffer.getLayout() == LayoutRule::C ? "C" : "Direct3D")
           << " does";
  SmallVector<Type> nested{buffer.getElementType()};
  if (auto block = dyn_cast<StructType>(nested.front());
      block && isParameterGroup(buffer))
    nested = llvm::map_to_vector(
        block.getFields(), [](FieldAttr field) { return field.getType(); });
  for (Type type : nested)
    if (FieldAttr field = findPlacedField(type))
      return emitError(global.getLoc())
             << target << " cannot place '" << field.getName().getValue()
             << "' at an offset, as it is no member of a block";
  return success();
}

/// The bytes of `type` without the padding at its end, where a field may lie.
static uint64_t getFilledSize(Type type, bool rowMajor, MemoryLayout &layout) {
  if (auto matrix = dyn_cast<MatrixType>(type))
    type = getMatrixStorage(matrix, rowMajor);
  if (auto array = dyn_cast<ArrayType>(type))
    return (getElementCount(array).value_or(1) - 1) *
               layout.getArrayStride(array, rowMajor) +
           getFilledSize(array.getElementType(), rowMajor, layout);
  auto record = dyn_cast<StructType>(type);
  if (!record)
    return layout.getExtent(type).size;
  uint64_t end = 0;
  for (auto [field, offset] :
       llvm::zip_equal(record.getFields(), layout.getOffsets(record)))
    end = std::max(
        end, offset + getFilledSize(field.getType(),
                                    layout.isRowMajor(field.getDecorations()),
                                    layout));
  return end;
}

static LogicalResult checkFields(StructType record, Location loc,
                                 MemoryLayout &layout) {
  // A placed field need only be aligned like its scalars, except in C and where
  // the code names or implies the rule.
  MemoryLayout scalars(LayoutRule::Scalar, /*rowMajorByDefault=*/false);
  MemoryLayout &alignments =
      layout.getModel() == BufferModel::NamedRule ||
              layout.getModel() == BufferModel::Padding ||
              layout.getRule() == LayoutRule::C
          ? layout
          : scalars;
  std::multimap<uint64_t, FieldAttr> byOffset;
  for (auto [field, offset] :
       llvm::zip_equal(record.getFields(), layout.getOffsets(record)))
    byOffset.emplace(offset, field);

  FieldAttr previous;
  uint64_t end = 0;
  for (auto [offset, field] : byOffset) {
    auto refuse = [&] {
      return emitError(loc) << "'" << field.getName().getValue()
                            << "' is at offset " << offset << ", which ";
    };
    bool rowMajor = layout.isRowMajor(field.getDecorations());
    uint64_t alignment =
        alignments.getExtent(field.getType(), rowMajor).alignment;
    if (offset % alignment != 0)
      return refuse() << "is not a multiple of " << alignment;
    if (offset < end)
      return refuse() << "is within '" << previous.getName().getValue() << "'";
    previous = field;
    end = offset + getFilledSize(field.getType(), rowMajor, layout);
  }
  return success();
}

/// Whether both layouts put each byte of `type` in the same place.
static bool agreeOn(Type type, bool rowMajor, MemoryLayout &first,
                    MemoryLayout &second) {
  if (auto matrix = dyn_cast<MatrixType>(type))
    type = getMatrixStorage(matrix, rowMajor);
  if (auto array = dyn_cast<ArrayType>(type))
    return first.getArrayStride(array, rowMajor) ==
               second.getArrayStride(array, rowMajor) &&
           agreeOn(array.getElementType(), rowMajor, first, second);
  auto record = dyn_cast<StructType>(type);
  return !record || (first.getOffsets(record) == second.getOffsets(record) &&
                     llvm::all_of(record.getFields(), [&](FieldAttr field) {
                       return agreeOn(field.getType(),
                                      first.isRowMajor(field.getDecorations()),
                                      first, second);
                     }));
}

/// slangc ignores `layout(std430)` and its kin. Where that matters, a host that
/// trusts the source and one that trusts slangc want different offsets.
static LogicalResult checkWrittenLayout(GlobalOp global, BufferType buffer,
                                        MemoryLayout &layout) {
  LayoutRule rule = global.getDecorations().getLayout().getWrittenRule();
  if (rule == LayoutRule::Default)
    return success();
  MemoryLayout written(rule, layout.isRowMajor(), layout.getModel());
  Type contents = buffer.getElementType();
  if (!isParameterGroup(buffer))
    contents = ArrayType::get(global.getContext(), contents, Attribute());
  if (agreeOn(contents, layout.isRowMajor(), layout, written))
    return success();
  return emitError(global.getLoc())
         << "'layout(" << stringifyLayoutRule(rule)
         << ")' cannot change the layout of '" << global.getSourceName()
         << "'; remove it, or give the buffer a second argument such as "
            "'Std430DataLayout'";
}

LogicalResult slangir::checkOffsets(GlobalOp global, BufferType buffer,
                                    MemoryLayout &layout,
                                    const shader::TargetInfo &target) {
  if (target.buffers == BufferModel::NamedRule &&
      failed(checkNamedRule(global, buffer, target.displayName)))
    return failure();
  if (target.buffers != BufferModel::FixedRule &&
      failed(checkWrittenLayout(global, buffer, layout)))
    return failure();
  return failure(holdsType(buffer.getElementType(), [&](Type part) {
    auto record = dyn_cast<StructType>(part);
    return record && placesFields(record, target.buffers) &&
           failed(checkFields(record, global.getLoc(), layout));
  }));
}
