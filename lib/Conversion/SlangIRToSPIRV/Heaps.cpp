// Takes resources from the two heaps of SPV_EXT_descriptor_heap. A heap has no
// type, so each access says what it finds there, and how far apart those are.

#include "Converter.h"

#include "ShaderDialect/Dialect/SPIRVExtras/Extras.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_spirv;
using spirv::StorageClass;

const Converter::Global &Converter::getHeap(bool holdsSamplers) {
  StringRef name = holdsSamplers ? "SamplerHeapEXT" : "ResourceHeapEXT";
  const Global *&heap = inputBuiltIns[name];
  if (!heap) {
    b.requirements.addInstruction("UntypedVariableKHR");
    heap = &addBuiltIn(name, spirv::extras::getUntypedPointee(b.getContext()),
                       StorageClass::UniformConstant);
  }
  return *heap;
}

/// For an acceleration structure, the heap holds an address.
Type Converter::getHeapEntryType(GlobalOp view) {
  Type resource = getResourceOrSelf(view.getType());
  if (isa<AccelerationStructureType>(resource))
    return types.get(b.getIntegerType(64, /*isSigned=*/false));
  return types.getForGlobal(resource, view.getDecorations());
}

Value Converter::getBufferDescriptor(StorageClass storage) {
  return b.declare("TypeBufferEXT", {b.literal(llvm::to_underlying(storage))});
}

/// The id of the bytes between two of `descriptor` in the heap of resources.
Value Converter::getHeapStride(Word descriptor, bool isUnified) {
  Type word = b.getIntegerType(32, /*isSigned=*/false);
  auto getSize = [&](Word type) {
    return b.declare("ConstantSizeOfEXT", {type}, word);
  };
  if (!isUnified)
    return getSize(descriptor);
  Value buffer = getSize(getBufferDescriptor(StorageClass::StorageBuffer));
  Value image = getSize(Type(spirv::ImageType::get(
      b.getF32Type(), spirv::Dim::Dim2D, spirv::ImageDepthInfo::NoDepth,
      spirv::ImageArrayedInfo::NonArrayed,
      spirv::ImageSamplingInfo::SingleSampled,
      spirv::ImageSamplerUseInfo::NeedSampler)));
  auto opcode = [&](spirv::Opcode code) {
    return b.literal(llvm::to_underlying(code));
  };
  Value isLarger = b.declare(
      "SpecConstantOp", {opcode(spirv::Opcode::OpUGreaterThan), image, buffer},
      b.getI1Type());
  return b.declare("SpecConstantOp",
                   {opcode(spirv::Opcode::OpSelect), isLarger, image, buffer},
                   word);
}

/// `place` points to what the heap holds, as if that were bound on its own.
Value Converter::accessHeap(spirv::PointerType place, Value index) {
  Type held = place.getPointeeType();
  bool isSampler = spirv::extras::isSamplerType(held);
  bool isBuffer = place.getStorageClass() != StorageClass::UniformConstant;
  Word descriptor =
      isBuffer ? Word(getBufferDescriptor(place.getStorageClass())) : held;
  unsigned bytes =
      isSampler ? options.samplerHeapStride : options.resourceHeapStride;
  if (held.isInteger(64))
    bytes = std::max<unsigned>(bytes, sizeof(uint64_t));
  // A stride that is an id must be declared before its array.
  Word stride = bytes ? Word(b.literal(bytes))
                      : getHeapStride(descriptor,
                                      options.unifiedHeapStride && !isSampler);
  Value array = b.id();
  b.words("TypeRuntimeArray", {array, descriptor}, /*distinct=*/true);
  b.decorate(array, bytes ? "ArrayStride" : "ArrayStrideIdEXT", stride);

  Value heap = getAddress(getHeap(isSampler));
  // A load ignores the type of its pointer, so `place` can stand for it.
  Value entry = b.id(place);
  b.words("UntypedAccessChainKHR", {heap.getType(), entry, array, heap, index});
  return isBuffer ? b.instruction("BufferPointerEXT", place, entry) : entry;
}

bool Converter::isInHeap(Value ref) const {
  auto root = getRootRef(ref).getDefiningOp<GlobalRefOp>();
  return root && globals.lookup(root.getGlobalAttr().getAttr())->viewsHeap;
}
