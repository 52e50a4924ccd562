// Ray tracing.

#ifndef SHADERDIALECT_DIALECT_RAYOPS_H
#define SHADERDIALECT_DIALECT_RAYOPS_H

#include "ShaderDialect/Dialect/Types.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlir::slangir {

enum class RayOperation : uint8_t {
#define RAY_OPERATION(enumerator, ...) enumerator,
#include "ShaderDialect/Dialect/RayOperations.def"
};

/// What an operation exchanges with other shaders or with a hit object.
enum class RayData : uint8_t {
  None,
  /// It takes these two and gives them back.
  Payload,
  Callable,
  /// It takes the attributes of a hit.
  Reported,
  Recorded,
  /// It gives them.
  Fetched,
};

struct RayOperationInfo {
  StringRef name;
  /// A letter for each: `s` a scene, `q` a query, `h` a hit object, `i` an
  /// integer, `f` a float, `v` a vector of three floats.
  StringRef inputs;
  /// The letter of the object that it creates, or 0.
  char creates = 0;
  bool hasResult = false;
  /// It reads something of the current ray, of a query or of a hit object.
  bool isProperty = false;
  /// A bit for each `Stage` that may run it.
  uint32_t stages = ~0U;
  RayData data = RayData::None;
  /// The shader ends here, with its payload as it is.
  bool endsShader = false;
  /// On Vulkan, only the hit objects of NVIDIA's extension have it.
  bool needsNV = false;

  bool takesData() const {
    return data != RayData::None && data != RayData::Fetched;
  }
  bool givesData() const {
    return data == RayData::Payload || data == RayData::Callable ||
           data == RayData::Fetched;
  }
};

const RayOperationInfo &getRayOperationInfo(RayOperation operation);
std::optional<RayOperation> lookupRayOperation(StringRef name);

/// Whether an operand of this type is the address of a scene.
bool isSceneAddress(Type type);

/// Whether the globals in `space` are payloads or attributes.
bool isRayDataSpace(AddressSpace space);

} // namespace mlir::slangir

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/RayOps.h.inc"

#endif // SHADERDIALECT_DIALECT_RAYOPS_H
