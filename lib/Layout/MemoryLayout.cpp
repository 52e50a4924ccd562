// Where the bytes of a type lie, under each packing rule.
//
//            Vector alignment   Arrays and structs   Padding at their end
//   std140   its size, 3 as 4   align to 16          yes
//   std430   its size, 3 as 4                        yes
//   scalar   its scalar's                            no
//   C        its scalar's                            yes
//   CUDA     its size, 3 as 1                        yes
//   D3D      its scalar's       align to 16          no
//
// D3D also keeps a field from straddling a 16-byte register. CUDA's vectors of
// halves are made of pairs.

#include "ShaderDialect/Layout/MemoryLayout.h"

#include "ShaderDialect/Layout/ProgramLayout.h"

using namespace mlir;
using namespace mlir::slangir;
using shader::BufferModel;
using shader::Packing;

static constexpr uint64_t registerSize = 16;
/// Sizes stop growing here, far above any buffer, so that none overflows.
static constexpr uint64_t largestSize = uint64_t{1} << 38;

bool MemoryLayout::alignsToRegisters() const {
  return rule == LayoutRule::Std140 || rule == LayoutRule::D3DConstant;
}

bool MemoryLayout::padsTails() const {
  return rule != LayoutRule::Scalar && rule != LayoutRule::D3DConstant;
}

bool MemoryLayout::isRowMajor(DecorationsAttr decorations) const {
  Majorness written = decorations.getLayout().getMajorness();
  return written == Majorness::Default ? rowMajorByDefault
                                       : written == Majorness::Row;
}

Extent MemoryLayout::getScalarExtent(Type scalar) const {
  uint64_t size = 0;
  if (isa<PointerType>(scalar))
    size = 8;
  else if (scalar.isSignlessInteger(1))
    size = rule == LayoutRule::C || rule == LayoutRule::CUDA ? 1 : 4;
  else if (scalar.isIntOrFloat())
    size = scalar.getIntOrFloatBitWidth() / 8;
  return {size, std::max<uint64_t>(size, 1)};
}

/// A handle is an address. A buffer of many elements adds their number.
static Extent getHandleExtent(Type handle) {
  auto buffer = dyn_cast<BufferType>(handle);
  return {buffer && !isParameterGroup(buffer) ? 16U : 8U, 8};
}

static Extent alignForCUDA(VecType vector, Extent packed) {
  if (vector.getElementType().isF16() && vector.getSize() > 1)
    return {llvm::alignTo(packed.size, 4), 4};
  if (vector.getSize() == 3)
    return packed;
  return {packed.size, std::min(packed.size, registerSize)};
}

/// The extent of `element` within an array.
Extent MemoryLayout::getSlotExtent(Extent element) const {
  if (alignsToRegisters())
    element.alignment = std::max(element.alignment, registerSize);
  return element;
}

Extent MemoryLayout::repeat(Extent element, uint64_t count) const {
  if (element.isEmpty() || count == 0)
    return {};
  Extent slot = getSlotExtent(element);
  uint64_t size = llvm::SaturatingMultiplyAdd(
      slot.getStride(), count - 1, padsTails() ? slot.getStride() : slot.size);
  return {std::min(size, largestSize), slot.alignment};
}

Extent MemoryLayout::getExtent(Type type, bool rowMajor) {
  if (auto record = dyn_cast<StructType>(type))
    return getStructLayout(record).extent;
  if (auto matrix = dyn_cast<MatrixType>(type))
    return getExtent(getMatrixStorage(matrix, rowMajor));
  if (auto array = dyn_cast<ArrayType>(type)) {
    if (rule == LayoutRule::CUDA && isResourceTable(array))
      return getHandleExtent(getElementBuffer(array));
    Extent element = getExtent(array.getElementType(), rowMajor);
    std::optional<int64_t> count = getElementCount(array);
    if (count || element.isEmpty())
      return repeat(element, count.value_or(0));
    return {0, getSlotExtent(element).alignment, /*unsized=*/true};
  }
  if (rule == LayoutRule::CUDA && isResource(type))
    return getHandleExtent(type);
  Extent extent = getScalarExtent(getScalarType(type));
  if (auto vector = dyn_cast<VecType>(type)) {
    extent.size *= vector.getSize();
    if (rule == LayoutRule::Std140 || rule == LayoutRule::Std430)
      extent.alignment *= llvm::PowerOf2Ceil(vector.getSize());
    else if (rule == LayoutRule::CUDA)
      extent = alignForCUDA(vector, extent);
  }
  return extent;
}

const MemoryLayout::StructLayout &
MemoryLayout::getStructLayout(StructType record) {
  if (auto known = structs.find(record); known != structs.end())
    return *known->second;

  auto layout = std::make_unique<StructLayout>();
  Extent &whole = layout->extent;
  bool isPlaced = rule != LayoutRule::CUDA && placesFields(record, model);
  for (FieldAttr field : record.getFields()) {
    Extent part =
        getExtent(field.getType(), isRowMajor(field.getDecorations()));
    uint64_t offset = llvm::alignTo(whole.size, part.alignment);
    if (rule == LayoutRule::D3DConstant &&
        offset % registerSize + part.size > registerSize)
      offset = llvm::alignTo(offset, registerSize);
    if (auto written =
            field.getDecorations().getLayout().getOffset().getKnown();
        written && isPlaced)
      offset = *written;
    offset = std::min(offset, largestSize);
    layout->offsets.push_back(offset);
    whole.size = std::max(whole.size, offset + part.size);
    whole.alignment = std::max(whole.alignment, part.alignment);
    whole.unsized |= part.unsized;
  }
  if (!whole.isEmpty())
    whole = getSlotExtent(whole);
  if (padsTails())
    whole.size = whole.getStride();
  return *(structs[record] = std::move(layout));
}

ArrayRef<uint64_t> MemoryLayout::getOffsets(StructType record) {
  return getStructLayout(record).offsets;
}

uint64_t MemoryLayout::getArrayStride(ArrayType array, bool rowMajor) {
  return getSlotExtent(getExtent(array.getElementType(), rowMajor)).getStride();
}

uint64_t MemoryLayout::getMatrixStride(MatrixType matrix, bool rowMajor) {
  return getArrayStride(getMatrixStorage(matrix, rowMajor), rowMajor);
}

bool slangir::placesFields(StructType record, BufferModel model) {
  if (model == BufferModel::FixedRule &&
      record.getKind() != StructKind::CBuffer)
    return false;
  return llvm::any_of(record.getFields(), [](FieldAttr field) {
    return field.getDecorations().getLayout().getOffset() != nullptr;
  });
}

bool slangir::isNativeMatrix(MatrixType matrix) {
  return isFloatShaped(matrix) && getElementCount(matrix) >= 2 &&
         getElementCount(matrix.getRowType()) >= 2;
}

ArrayType slangir::getMatrixStorage(MatrixType matrix, bool rowMajor) {
  if (rowMajor)
    return ArrayType::get(matrix.getRowType(), matrix.getRows());
  return ArrayType::get(VecType::get(matrix.getElementType(), matrix.getRows()),
                        matrix.getColumns());
}

bool slangir::isParameterGroup(BufferType buffer) {
  return buffer.getKind() == BufferKind::Constant ||
         buffer.getKind() == BufferKind::ParameterBlock ||
         buffer.getKind() == BufferKind::Texture;
}

bool slangir::isResourceTable(ArrayType array) {
  return !array.isSized() && holdsType(array, isResource);
}

BufferType slangir::getElementBuffer(ArrayType array) {
  return BufferType::get(array.getContext(), BufferKind::Structured,
                         Access::Read, array.getElementType(),
                         LayoutRule::Default);
}

/// As in slangc, Vulkan's flags do not reach a target that can only pad.
static Packing getPacking(const shader::LayoutOptions &options) {
  return options.target->buffers == BufferModel::Padding ? Packing::GL
                                                         : options.packing;
}

static LayoutRule getPackedRule(const shader::LayoutOptions &options) {
  return getPacking(options) == Packing::C ? LayoutRule::C : LayoutRule::Scalar;
}

LayoutRule slangir::getLayoutRule(BufferType buffer,
                                  const shader::LayoutOptions &options,
                                  bool isPushConstant) {
  if (buffer.getKind() == BufferKind::ByteAddress)
    return getByteAddressLayoutRule(options);
  // No other rule has room for a resource.
  if (options.usesAddresses())
    return buffer.getLayout() == LayoutRule::Default ||
                   holdsResources(buffer.getElementType())
               ? LayoutRule::CUDA
               : buffer.getLayout();
  bool isGroup = isParameterGroup(buffer);
  bool isFixed = options.target->buffers == BufferModel::FixedRule;
  if (!isFixed && buffer.getLayout() != LayoutRule::Default)
    return buffer.getLayout();
  switch (isFixed ? Packing::DX : getPacking(options)) {
  case Packing::GL:
    return isGroup && !isPushConstant && buffer.getKind() != BufferKind::Texture
               ? LayoutRule::Std140
               : LayoutRule::Std430;
  case Packing::DX:
    return isGroup ? LayoutRule::D3DConstant : LayoutRule::Scalar;
  case Packing::Scalar:
  case Packing::C:
    return getPackedRule(options);
  }
  llvm_unreachable("unknown packing");
}

LayoutRule slangir::getLayoutRule(PointerType pointer,
                                  const shader::LayoutOptions &options) {
  if (pointer.getLayout() == LayoutRule::Default)
    return getAddressedLayoutRule(options);
  return pointer.getLayout();
}

LayoutRule
slangir::getAddressedLayoutRule(const shader::LayoutOptions &options) {
  return options.usesAddresses() ? LayoutRule::CUDA : getPackedRule(options);
}

LayoutRule
slangir::getByteAddressLayoutRule(const shader::LayoutOptions &options) {
  return options.std430Bytes ? LayoutRule::Std430 : getPackedRule(options);
}
