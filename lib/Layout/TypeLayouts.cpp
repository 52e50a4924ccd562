// How many slots of each kind a uniform parameter's type uses.

#include "TypeLayouts.h"

using namespace mlir;
using namespace mlir::slangir;

int64_t slangir::addUsage(TypeLayout &layout, SlotKind kind, int64_t count) {
  for (SlotCount &used : layout.usage)
    if (used.kind == kind)
      return std::exchange(used.count,
                           std::min(used.count + count, SlotCount::unbounded));
  layout.usage.push_back({kind, std::min(count, SlotCount::unbounded)});
  return 0;
}

MemoryLayout &TypeLayouts::getMemory(LayoutRule rule) {
  return memories
      .try_emplace(rule, rule, program.options.rowMajor,
                   program.options.target->buffers)
      .first->second;
}

SlotKind TypeLayouts::getBindingKind(SlotKind registerClass) const {
  // A class that is shifted keeps a numbering of its own.
  bool isShifted = llvm::any_of(
      program.options.shifts, [&](const shader::RegisterShift &shift) {
        return shift.registerClass == getRegisterClass(registerClass);
      });
  return program.options.usesRegisters() || isShifted ? registerClass
                                                      : SlotKind::Descriptor;
}

void TypeLayouts::addBinding(TypeLayout &layout, SlotKind registerClass) const {
  // An address is counted with the bytes.
  if (!program.options.usesAddresses())
    addUsage(layout, getBindingKind(registerClass), 1);
}

static SlotKind getRegisterKind(Access access) {
  return access == Access::Read ? SlotKind::ShaderResource
                                : SlotKind::UnorderedAccess;
}

void TypeLayouts::layOutStruct(TypeLayout &layout, LayoutRule rule) {
  auto record = cast<StructType>(layout.type);
  ArrayRef<uint64_t> offsets = getMemory(rule).getOffsets(record);
  for (auto [field, offset] : llvm::zip_equal(record.getFields(), offsets)) {
    VariableLayout variable{
        field.getName(), &get(field.getType(), rule, field.getDecorations())};
    variable.decorations = field.getDecorations();
    // Nothing can follow an unbounded range of registers within its space.
    bool takesSpace = false;
    for (auto [kind, count] : variable.type->usage) {
      if (kind == SlotKind::Uniform) {
        variable.slots.push_back({kind, static_cast<int64_t>(offset)});
      } else if (count == SlotCount::unbounded) {
        variable.slots.push_back({kind});
        takesSpace = true;
      } else {
        variable.slots.push_back({kind, addUsage(layout, kind, count)});
      }
    }
    if (takesSpace)
      variable.slots.push_back(
          {SlotKind::Space, addUsage(layout, SlotKind::Space, 1)});
    layout.fields.push_back(std::move(variable));
  }
}

void TypeLayouts::layOutArray(TypeLayout &layout, LayoutRule rule,
                              bool rowMajor) {
  auto array = cast<ArrayType>(layout.type);
  layout.element =
      &get(array.getElementType(), rule, rowMajor, SlotKind::ConstantBuffer);
  if (!layout.extent.isEmpty())
    layout.stride = getMemory(rule).getArrayStride(array, rowMajor);
  int64_t size = getElementCount(array).value_or(SlotCount::unbounded);
  for (auto [kind, count] : layout.element->usage) {
    if (kind == SlotKind::Uniform)
      continue;
    // One Vulkan binding holds a whole array.
    bool isShared = isBindable(kind) && !program.options.usesRegisters();
    addUsage(layout, kind, isShared ? count : count * size);
  }
}

void TypeLayouts::layOutMatrix(TypeLayout &layout, LayoutRule rule,
                               bool rowMajor) {
  auto matrix = cast<MatrixType>(layout.type);
  layout.rowStride = getMemory(rule).getMatrixStride(matrix, rowMajor);
  layout.columnStride = getMemory(rule).getExtent(matrix.getElementType()).size;
  if (!rowMajor)
    std::swap(layout.rowStride, layout.columnStride);
}

void TypeLayouts::layOutGroup(TypeLayout &layout, bool rowMajor,
                              SlotKind blockKind) {
  const shader::LayoutOptions &options = program.options;
  auto buffer = cast<BufferType>(layout.type);
  const TypeLayout &contents =
      get(buffer.getElementType(),
          getLayoutRule(buffer, options, blockKind == SlotKind::PushConstant),
          rowMajor, SlotKind::ConstantBuffer);
  layout.contents.type = &contents;

  if (options.usesAddresses()) {
    layout.container.push_back({SlotKind::Uniform});
    if (!contents.extent.isEmpty())
      layout.contents.slots.push_back({SlotKind::Uniform});
    return;
  }
  if (!contents.extent.isEmpty()) {
    if (buffer.getKind() == BufferKind::Texture)
      blockKind = SlotKind::ShaderResource;
    SlotKind kind =
        isRegister(blockKind) ? getBindingKind(blockKind) : blockKind;
    layout.container.push_back({kind, addUsage(layout, kind, 1)});
  }
  bool ownsSpace = buffer.getKind() == BufferKind::ParameterBlock &&
                   (!options.usesRegisters() || options.blockSpaces) &&
                   llvm::any_of(contents.usage, [](SlotCount used) {
                     return used.kind != SlotKind::Space;
                   });
  if (ownsSpace)
    layout.container.push_back(
        {SlotKind::Space, addUsage(layout, SlotKind::Space, 1)});

  for (auto [kind, count] : contents.usage)
    layout.contents.slots.push_back(
        {kind, kind == SlotKind::Uniform ? 0 : addUsage(layout, kind, count)});
  if (ownsSpace)
    llvm::erase_if(layout.usage,
                   [](SlotCount used) { return isBindable(used.kind); });
}

void TypeLayouts::layOutBuffer(TypeLayout &layout, bool rowMajor) {
  auto buffer = cast<BufferType>(layout.type);
  addBinding(layout, getRegisterKind(buffer.getAccess()));
  if (buffer.getKind() == BufferKind::Structured)
    layout.element =
        &get(buffer.getElementType(), getLayoutRule(buffer, program.options),
             rowMajor, SlotKind::ConstantBuffer);
}

void TypeLayouts::layOutTexture(TypeLayout &layout) {
  auto texture = cast<TextureType>(layout.type);
  if (texture.getCombined() && program.options.target->combinedSamplers !=
                                   shader::CombinedSamplers::None) {
    addUsage(layout, SlotKind::Descriptor, 1);
    return;
  }
  addBinding(layout, getRegisterKind(texture.getAccess()));
  if (texture.getCombined())
    addBinding(layout, SlotKind::SamplerState);
  if (texture.getShape() == TextureShape::Subpass &&
      !program.options.usesRegisters())
    addUsage(layout, SlotKind::InputAttachment, 1);
}

const TypeLayout &TypeLayouts::get(Type type, LayoutRule rule, bool rowMajor,
                                   SlotKind blockKind) {
  std::pair key(type, (static_cast<unsigned>(rule) * 2 + (rowMajor ? 1 : 0)) *
                              slotKindCount +
                          static_cast<unsigned>(blockKind));
  if (const TypeLayout *layout = known.lookup(key))
    return *layout;

  TypeLayout &layout = program.types.emplace_back();
  layout.type = type;
  layout.isPlainData = !holdsResources(type);
  layout.extent = getMemory(rule).getExtent(type, rowMajor);
  auto buffer = dyn_cast<BufferType>(type);
  if (buffer && isParameterGroup(buffer))
    layOutGroup(layout, rowMajor, blockKind);
  else if (buffer)
    layOutBuffer(layout, rowMajor);
  else if (isa<StructType>(type))
    layOutStruct(layout, rule);
  else if (isa<ArrayType>(type))
    layOutArray(layout, rule, rowMajor);
  else if (isa<MatrixType>(type))
    layOutMatrix(layout, rule, rowMajor);
  else if (isa<TextureType>(type) && !program.options.usesAddresses())
    layOutTexture(layout);
  else if (isa<SamplerType>(type))
    addBinding(layout, SlotKind::SamplerState);
  else if (isa<AccelerationStructureType>(type))
    addBinding(layout, SlotKind::ShaderResource);
  if (!layout.extent.isEmpty())
    addUsage(layout, SlotKind::Uniform,
             static_cast<int64_t>(layout.extent.size));
  known[key] = &layout;
  return layout;
}

const TypeLayout &TypeLayouts::get(Type type, LayoutRule rule,
                                   DecorationsAttr decorations) {
  BindingAttr binding = program.options.target->hasPushConstants
                            ? decorations.getBinding()
                            : nullptr;
  return get(type, rule, getMemory(rule).isRowMajor(decorations),
             binding.getPushConstant()   ? SlotKind::PushConstant
             : binding.getShaderRecord() ? SlotKind::ShaderRecord
                                         : SlotKind::ConstantBuffer);
}

const TypeLayout &TypeLayouts::getSpecializationConstant(Type type) {
  return program.types.emplace_back(
      TypeLayout{type, {{SlotKind::SpecializationConstant, 1}}});
}
