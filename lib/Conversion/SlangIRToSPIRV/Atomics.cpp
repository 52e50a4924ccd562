// Converts atomic operations.

#include "Converter.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_spirv;
using spirv::Capability;
using spirv::StorageClass;

Value Converter::convertFloatAtomic(AtomicOp op, spirv::Scope scope) {
  auto require = [&](Capability half, Capability single, Capability wide) {
    Type type = op.getType();
    if (!isa<VecType>(type))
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
    return b.atomic("AtomicFAddEXT", scope, pointer, input);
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
  if (type.isInteger(64))
    b.requirements.add(Capability::Int64Atomics);
  if (isa<VecType>(type))
    b.requirements.addCapability("AtomicFloat16VectorNV");
  spirv::Scope scope = storage == StorageClass::Workgroup
                           ? spirv::Scope::Workgroup
                           : spirv::Scope::Device;
  StringRef name = names[llvm::to_underlying(op.getKind())].pick(type);
  if (name.empty())
    return convertFloatAtomic(op, scope);
  Value earlier = b.atomic(name, scope, pointer, get(op.getInputs()));
  return earlier ? earlier : b.constant(type, nullptr);
}
