// Converts variables, references and buffers.
//
// A reference becomes a pointer, and so does a buffer's handle. The type of a
// part comes from the pointer, which knows the strides that slangir's types
// leave out.

#include "Converter.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_spirv;
using spirv::Capability;
using spirv::StorageClass;

static constexpr StringLiteral nonUniformAttrName = "non_uniform";

Value Converter::inheritDivergence(Value result, Value source) {
  Operation *op = source.getDefiningOp();
  if (op && op->getDiscardableAttr(nonUniformAttrName))
    result.getDefiningOp()->setAttr(nonUniformAttrName, b.getUnitAttr());
  return result;
}

Value Converter::accessChain(Value base, Type pointee, ValueRange indices) {
  SmallVector<Value, 4> operands{base};
  llvm::append_range(operands, indices);
  auto type =
      spirv::PointerType::get(pointee, getPointerType(base).getStorageClass());
  return inheritDivergence(b.op("AccessChain", type, operands), base);
}

Value Converter::convert(VarOp op) {
  return b.variable(types.get(op.getType().getValueType()));
}

Value Converter::convert(GlobalRefOp op) {
  const Global &global = *globals.lookup(op.getGlobalAttr().getAttr());
  if (global.viewsHeap)
    return b.id(global.type);
  if (global.type)
    return getAddress(global);
  return b.referenceOf(global.symbol, types.get(op.getType().getValueType()));
}

Value Converter::convert(LoadOp op) {
  Value pointer = get(op.getRef());
  if (isa<BufferType>(op.getType()) ||
      !isa<spirv::PointerType>(pointer.getType()))
    return pointer;
  Value loaded = b.load(pointer);
  if (isa<AccelerationStructureType>(op.getType()) && isInHeap(op.getRef()))
    return b.instruction("ConvertUToAccelerationStructureKHR", getType(op),
                         loaded);
  return isResource(op.getType()) ? inheritDivergence(loaded, pointer) : loaded;
}

Value Converter::convert(StoreOp op) {
  b.store(get(op.getRef()), get(op.getValue()));
  return {};
}

/// The capabilities to pick one of an array of `resource`, by a uniform index
/// and by a divergent one.
static std::pair<Capability, Capability> getIndexing(Type resource) {
  if (isa<AccelerationStructureType>(resource))
    return {Capability::Shader, Capability::ShaderNonUniform};
  if (auto buffer = dyn_cast<BufferType>(resource)) {
    if (buffer.getKind() == BufferKind::Constant)
      return {Capability::UniformBufferArrayDynamicIndexing,
              Capability::UniformBufferArrayNonUniformIndexing};
    return {Capability::StorageBufferArrayDynamicIndexing,
            Capability::StorageBufferArrayNonUniformIndexing};
  }
  auto texture = dyn_cast<TextureType>(resource);
  bool isStorage = texture && texture.getAccess() != Access::Read;
  if (texture && texture.getShape() == TextureShape::Subpass)
    return {Capability::InputAttachmentArrayDynamicIndexing,
            Capability::InputAttachmentArrayNonUniformIndexing};
  if (texture && texture.getShape() == TextureShape::Buffer) {
    if (isStorage)
      return {Capability::StorageTexelBufferArrayDynamicIndexing,
              Capability::StorageTexelBufferArrayNonUniformIndexing};
    return {Capability::UniformTexelBufferArrayDynamicIndexing,
            Capability::UniformTexelBufferArrayNonUniformIndexing};
  }
  if (isStorage)
    return {Capability::StorageImageArrayDynamicIndexing,
            Capability::StorageImageArrayNonUniformIndexing};
  return {Capability::SampledImageArrayDynamicIndexing,
          Capability::SampledImageArrayNonUniformIndexing};
}

Value Converter::convert(AccessOp op) {
  Value base = get(op.getBase());
  Type type = getPointerType(base).getPointeeType();
  bool picksFromHeap = isInHeap(op.getBase());
  SmallVector<Value, 4> indices;
  for (PathStep step : op.getPath()) {
    indices.push_back(step.isDynamic() ? get(step.value)
                                       : b.unsignedConstant(step.index));
    if (!picksFromHeap)
      type = cast<spirv::CompositeType>(type).getElementType(
          step.isDynamic() ? 0 : step.index);
  }
  if (indices.empty())
    return base;
  // Under that extension, every index may differ between invocations.
  if (picksFromHeap)
    return accessHeap(getPointerType(base), indices.front());
  Value pointer = accessChain(base, type, indices);

  Type resource = op.getType().getValueType();
  if (!isResource(resource) || op.getIndices().empty())
    return pointer;
  auto [uniform, divergent] = getIndexing(resource);
  b.requirements.add(uniform);
  if (isDivergent(op)) {
    b.requirements.add(Capability::ShaderNonUniform);
    b.requirements.add(divergent);
    pointer.getDefiningOp()->setAttr(nonUniformAttrName, b.getUnitAttr());
  }
  return pointer;
}

Value Converter::convert(NonUniformOp op) { return get(op.getInput()); }

Value Converter::convert(DerefOp op) {
  Type type = types.get(op.getType().getValueType());
  b.requirements.add(Capability::PhysicalStorageBufferAddresses);
  unsigned width =
      getScalarType(op.getType().getValueType()).getIntOrFloatBitWidth();
  if (width == 8 || width == 16)
    b.requirements.add(width == 8 ? Capability::StorageBuffer8BitAccess
                                  : Capability::StorageBuffer16BitAccess);
  return b.instruction(
      "ConvertUToPtr",
      spirv::PointerType::get(type, StorageClass::PhysicalStorageBuffer),
      get(op.getPointer()));
}

spirv::RuntimeArrayType Converter::getElements(Value block) {
  auto type = cast<spirv::StructType>(getPointerType(block).getPointeeType());
  return dyn_cast<spirv::RuntimeArrayType>(type.getElementType(0));
}

Value Converter::convert(BufferRefOp op) {
  Value block = get(op.getBuffer());
  if (!op.getIndex())
    return block;
  return accessChain(block, getElements(block).getElementType(),
                     {b.unsignedConstant(0), get(op.getIndex())});
}

Value Converter::convert(BufferLengthOp op) {
  Value block = get(op.getBuffer());
  spirv::RuntimeArrayType elements = getElements(block);
  values[op.getStride()] =
      b.unsignedConstant(elements ? elements.getArrayStride() : 0);
  if (!elements)
    return refuse(op, "only a structured buffer has a length");
  return b.instruction("ArrayLength", getType(op.getCount()), block, 0);
}
