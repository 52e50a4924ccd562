// Converts variables, references, buffers and atomics.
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
  return isResource(op.getType()) ? inheritDivergence(loaded, pointer) : loaded;
}

Value Converter::convert(StoreOp op) {
  b.store(get(op.getRef()), get(op.getValue()));
  return {};
}

/// The capabilities to pick one of an array of `resource`, by a uniform index
/// and by a divergent one.
static std::pair<Capability, Capability> getIndexing(Type resource) {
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
  SmallVector<Value, 4> indices;
  for (PathStep step : op.getPath()) {
    indices.push_back(step.isDynamic() ? get(step.value)
                                       : b.unsignedConstant(step.index));
    type = cast<spirv::CompositeType>(type).getElementType(
        step.isDynamic() ? 0 : step.index);
  }
  if (indices.empty())
    return base;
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

/// The array in a structured buffer's block.
static spirv::RuntimeArrayType getElements(Value block) {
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

//===----------------------------------------------------------------------===//
// Atomics
//===----------------------------------------------------------------------===//

Value Converter::convertFloatAtomic(AtomicOp op, spirv::Scope scope) {
  auto require = [&](Capability half, Capability single, Capability wide) {
    Type type = op.getType();
    b.requirements.add(type.isF16() ? half : type.isF32() ? single : wide);
  };
  Value pointer = get(op.getRef()), input = get(op.getInputs().front());
  switch (op.getKind()) {
  case AtomicKind::Sub:
    input = b.op("FNegate", input.getType(), input);
    [[fallthrough]];
  case AtomicKind::Add:
    require(Capability::AtomicFloat16AddEXT, Capability::AtomicFloat32AddEXT,
            Capability::AtomicFloat64AddEXT);
    b.requirements.add(spirv::Extension::SPV_EXT_shader_atomic_float_add);
    return b.atomic("EXT.AtomicFAdd", scope, pointer, input);
  case AtomicKind::Min:
  case AtomicKind::Max:
    require(Capability::AtomicFloat16MinMaxEXT,
            Capability::AtomicFloat32MinMaxEXT,
            Capability::AtomicFloat64MinMaxEXT);
    return b.atomic(op.getKind() == AtomicKind::Min ? "AtomicFMinEXT"
                                                    : "AtomicFMaxEXT",
                    scope, pointer, input);
  default:
    return refuse(op, "SPIR-V has no atomic '" +
                          stringifyAtomicKind(op.getKind()) + "' of floats");
  }
}

Value Converter::convert(AtomicOp op) {
  // In the order of `AtomicKind`.
  static constexpr ByScalar names[] = {
      {"AtomicLoad", "AtomicLoad", "AtomicLoad"},
      {"AtomicStore", "AtomicStore", "AtomicStore"},
      {"AtomicExchange", "AtomicExchange", "AtomicExchange"},
      {"", "AtomicCompareExchange", "AtomicCompareExchange"},
      {"", "AtomicIAdd", "AtomicIAdd"},
      {"", "AtomicISub", "AtomicISub"},
      {"", "AtomicSMin", "AtomicUMin"},
      {"", "AtomicSMax", "AtomicUMax"},
      {"", "AtomicAnd", "AtomicAnd"},
      {"", "AtomicOr", "AtomicOr"},
      {"", "AtomicXor", "AtomicXor"}};
  Value pointer = get(op.getRef());
  StorageClass storage = getPointerType(pointer).getStorageClass();
  Type type = op.getType();
  if (!isa<FloatType>(type) && !type.isInteger(32) && !type.isInteger(64))
    return refuse(op, "SPIR-V has no atomic operations on '" +
                          getDisplayName(type) + "'");
  if (storage == StorageClass::Function || storage == StorageClass::Private)
    return refuse(op, "an atomic operation needs a buffer, a texture or "
                      "'groupshared' memory");
  if (type.isInteger(64))
    b.requirements.add(Capability::Int64Atomics);
  spirv::Scope scope = storage == StorageClass::Workgroup
                           ? spirv::Scope::Workgroup
                           : spirv::Scope::Device;
  StringRef name = names[llvm::to_underlying(op.getKind())].pick(type);
  if (name.empty())
    return convertFloatAtomic(op, scope);
  Value earlier = b.atomic(name, scope, pointer, get(op.getInputs()));
  return earlier ? earlier : b.constant(type, nullptr);
}
