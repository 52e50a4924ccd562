// What this project adds to the spirv dialect, apart from the ops themselves.

#ifndef SHADERDIALECT_DIALECT_SPIRVEXTRAS_EXTRAS_H
#define SHADERDIALECT_DIALECT_SPIRVEXTRAS_EXTRAS_H

#include "mlir/Dialect/SPIRV/IR/SPIRVEnums.h"
#include "mlir/IR/Attributes.h"
#include "mlir/IR/Types.h"

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::spirv::extras {

/// Registers the spirv dialect, with the ops of Ops.td.
void registerDialect(DialectRegistry &registry);

/// On a global symbol: its `OpName`, where that differs from the symbol.
inline constexpr StringLiteral debugNameAttrName = "debug_name";
/// On a global variable: a constant, as `isConstantOfType` accepts.
inline constexpr StringLiteral initialValueAttrName = "initial_value";
/// On a specialization constant: a length that stands for it in array types,
/// since upstream's can only hold a number.
inline constexpr StringLiteral standInLengthAttrName = "stand_in_length";
/// On a specialization constant that is an `OpSpecConstantOp`: the opcode, then
/// its operands, each a symbol or an integer. The default is ignored.
inline constexpr StringLiteral specOperationAttrName = "spec_operation";

/// `OpTypeSampler`, as a reserved struct.
Type getSamplerType(MLIRContext *context);
bool isSamplerType(Type type);
/// The type that an instruction without operands declares, such as
/// `TypeRayQueryKHR`, likewise.
Type getOpaqueType(MLIRContext *context, StringRef instruction);
/// That instruction, or an empty string if `type` is no such type.
StringRef getOpaqueInstruction(Type type);
/// The pointee of an `OpTypeUntypedPointerKHR`, likewise.
Type getUntypedPointee(MLIRContext *context);
bool isUntypedPointer(Type type);

/// Upstream lacks the storage classes of a hit object's attributes, so two that
/// Vulkan does not allow stand for them.
inline constexpr auto hitObjectAttributeEXT = StorageClass::DeviceOnlyINTEL;
inline constexpr auto hitObjectAttributeNV = StorageClass::HostOnlyINTEL;
/// The number of `storage` in a binary, or of the class that it stands for.
uint32_t encode(StorageClass storage);

/// Whether `value` is a scalar of `type`, `unit` for zero, or an array with
/// such a constant for each element of `type`.
bool isConstantOfType(Attribute value, Type type);

} // namespace mlir::spirv::extras

#endif // SHADERDIALECT_DIALECT_SPIRVEXTRAS_EXTRAS_H
