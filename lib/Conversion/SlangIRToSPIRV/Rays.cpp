// Converts the operations of ray tracing, by tables of their instructions.

#include "Converter.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/RayOps.h"
#include "ShaderDialect/Dialect/SPIRVExtras/Grammar.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_spirv;

namespace {

/// A name that is empty is one that SPIR-V lacks. One that concerns hit objects
/// goes without the `EXT` or `NV` at its end.
struct RayInstruction {
  RayOperation operation;
  /// The instruction, or for a property, the built-in variable.
  StringRef name;
  /// A property's instructions, after `RayQuery` and after `HitObject`.
  StringRef ofQuery, ofHit;
};

} // namespace

static RayInstruction findRayInstruction(RayOperation operation) {
  using enum RayOperation;
  static constexpr RayInstruction table[] = {
      // clang-format off
      {Trace, "TraceRayKHR"},
      {TraceMotion, "TraceRayMotionNV"},
      {Call, "ExecuteCallableKHR"},
      {ReportHit, "ReportIntersectionKHR"},
      {IgnoreHit, "IgnoreIntersectionKHR"},
      {AcceptHit, "TerminateRayKHR"},

      {BeginQuery, "RayQueryInitializeKHR"},
      {Proceed, "RayQueryProceedKHR"},
      {Abort, "RayQueryTerminateKHR"},
      {CommitTriangle, "RayQueryConfirmIntersectionKHR"},
      {CommitProcedural, "RayQueryGenerateIntersectionKHR"},

      {TraceHit, "HitObjectTraceRay"},
      {TraceHitMotion, "HitObjectTraceRayMotion"},
      {RecordHit, "HitObjectRecordHit"},
      {RecordHitMotion, "HitObjectRecordHitMotion"},
      {RecordIndexedHit, "HitObjectRecordHitWithIndex"},
      {RecordIndexedHitMotion, "HitObjectRecordHitWithIndexMotion"},
      {RecordMiss, "HitObjectRecordMiss"},
      {RecordMissMotion, "HitObjectRecordMissMotion"},
      {RecordMissNV, "HitObjectRecordMiss"},
      {RecordMissMotionNV, "HitObjectRecordMissMotion"},
      {RecordNop, "HitObjectRecordEmpty"},
      {SetTableIndex, "HitObjectSetShaderBindingTableRecordIndex"},
      {Invoke, "HitObjectExecuteShader"},
      {GetAttributes, "HitObjectGetAttributes"},
      {Reorder, "ReorderThreadWithHitObject"},
      {ReorderWithHint, "ReorderThreadWithHitObject"},
      {ReorderByHint, "ReorderThreadWithHintEXT"},
      {ReorderByHintNV, "ReorderThreadWithHintNV"},

      {LaunchIndex, "LaunchIdKHR"},
      {LaunchSize, "LaunchSizeKHR"},
      {WorldOrigin, "WorldRayOriginKHR", "GetWorldRayOriginKHR", "GetWorldRayOrigin"},
      {WorldDirection, "WorldRayDirectionKHR", "GetWorldRayDirectionKHR", "GetWorldRayDirection"},
      {MinDistance, "RayTminKHR", "GetRayTMinKHR", "GetRayTMin"},
      {Distance, "RayTmaxKHR", "GetIntersectionTKHR", "GetRayTMax"},
      {Flags, "IncomingRayFlagsKHR", "GetRayFlagsKHR", "GetRayFlags"},
      {Time, "CurrentRayTimeNV", "", "GetCurrentTime"},
      {InstanceIndex, "InstanceId", "GetIntersectionInstanceIdKHR", "GetInstanceId"},
      {InstanceID, "InstanceCustomIndexKHR", "GetIntersectionInstanceCustomIndexKHR", "GetInstanceCustomIndex"},
      {GeometryIndex, "RayGeometryIndexKHR", "GetIntersectionGeometryIndexKHR", "GetGeometryIndex"},
      {PrimitiveIndex, "PrimitiveId", "GetIntersectionPrimitiveIndexKHR", "GetPrimitiveIndex"},
      {ObjectOrigin, "ObjectRayOriginKHR", "GetIntersectionObjectRayOriginKHR", "GetObjectRayOrigin"},
      {ObjectDirection, "ObjectRayDirectionKHR", "GetIntersectionObjectRayDirectionKHR", "GetObjectRayDirection"},
      {ObjectToWorld, "ObjectToWorldKHR", "GetIntersectionObjectToWorldKHR", "GetObjectToWorld"},
      {WorldToObject, "WorldToObjectKHR", "GetIntersectionWorldToObjectKHR", "GetWorldToObject"},
      {HitKind, "HitKindKHR", "", "GetHitKind"},
      {VertexPositions, "HitTriangleVertexPositionsKHR", "GetIntersectionTriangleVertexPositionsKHR"},
      {ClusterID, "ClusterIDNV", "GetIntersectionClusterIdNV", "GetClusterId"},
      {IsSphere, "HitIsSphereNV", "", "IsSphereHit"},
      {SpherePosition, "HitSpherePositionNV", "", "GetSpherePosition"},
      {SphereRadius, "HitSphereRadiusNV", "", "GetSphereRadius"},
      {IsSwept, "HitIsLSSNV", "", "IsLSSHit"},
      {SweptPositions, "HitLSSPositionsNV", "", "GetLSSPositions"},
      {SweptRadii, "HitLSSRadiiNV", "", "GetLSSRadii"},
      {HitType, "", "GetIntersectionTypeKHR"},
      {Barycentrics, "", "GetIntersectionBarycentricsKHR"},
      {IsFrontFace, "", "GetIntersectionFrontFaceKHR"},
      {IsTransparentBox, "", "GetIntersectionCandidateAABBOpaqueKHR"},
      {TableOffset, "", "GetIntersectionInstanceShaderBindingTableRecordOffsetKHR"},
      {IsHit, "", "", "IsHit"},
      {IsMiss, "", "", "IsMiss"},
      {IsNop, "", "", "IsEmpty"},
      {TableIndex, "", "", "GetShaderBindingTableRecordIndex"},
      {RecordAddress, "", "", "GetShaderRecordBufferHandle"},
      // clang-format on
  };
  const auto *row =
      std::ranges::find(table, operation, &RayInstruction::operation);
  return row == std::end(table) ? RayInstruction{operation} : *row;
}

static std::string getRayInstructionName(RayOp op) {
  RayInstruction row = findRayInstruction(op.getKind());
  std::optional<RayObjectKind> object = op.getObjectKind();
  bool isProperty = op.getInfo().isProperty;
  if (!object)
    return row.name.str();
  if (object == RayObjectKind::Query)
    return (isProperty ? "RayQuery" + row.ofQuery : Twine(row.name)).str();
  return (isProperty ? "HitObject" + row.ofHit : Twine(row.name)).str() +
         (object == RayObjectKind::HitNV ? "NV" : "EXT");
}

Value Converter::convert(RayOp op) {
  const RayOperationInfo &info = op.getInfo();
  std::string name = getRayInstructionName(op);
  Type type = info.hasResult ? getType(op.getResult(0)) : Type();
  // Of the capabilities that would do for what follows, this picks one.
  b.requirements.add(op.getObjectKind() == RayObjectKind::Query
                         ? spirv::Capability::RayQueryKHR
                         : spirv::Capability::RayTracingKHR);
  if (op.isSystemValue())
    return loadRayBuiltIn(name, type);
  if (!spirv::extras::lookupInstruction(name))
    return refuse(op, "SPIR-V has no ray operation '" + info.name + "'" +
                          (op.getObjectKind() == RayObjectKind::HitNV
                               ? " for NVIDIA's hit objects"
                               : ""));
  if (info.endsShader) {
    b.terminate(name);
    return {};
  }

  constexpr int64_t skipsPrimitives = 0x300;
  if (Value flags = op.getTraversalFlags())
    if (getConstantInteger(flags).value_or(0) & skipsPrimitives)
      b.requirements.add(spirv::Capability::RayTraversalPrimitiveCullingKHR);
  if (StringRef(name).contains("Motion"))
    b.requirements.add(spirv::Capability::RayTracingMotionBlurNV);

  auto operands = llvm::map_to_vector(op.getExplicitInputs(), [&](Value input) {
    if (input.getType().isInteger(1))
      return b.unsignedConstant(getConstantInteger(input) != 0);
    if (!isSceneAddress(input.getType()))
      return get(input);
    return b.instruction("ConvertUToAccelerationStructureKHR",
                         types.get(b.getType<AccelerationStructureType>()),
                         get(input));
  });
  Value result = b.instruction(name, type, operands);
  return op.getKind() == RayOperation::IsTransparentBox
             ? b.op("LogicalNot", type, result)
             : result;
}

/// A fragment shader's `PrimitiveId` has another type, and is flat, so these
/// are variables apart.
Value Converter::loadRayBuiltIn(StringRef name, Type type) {
  const Global *&known = rayBuiltIns[name];
  if (!known)
    known = &addBuiltIn(name, type, spirv::StorageClass::Input);
  return b.load(getAddress(*known));
}

/// A thread may move to another subgroup whenever it waits for another shader,
/// and a hit that is reported shortens the ray.
void Converter::markVolatileBuiltIns(const StageInfo &stage,
                                     ArrayRef<const Global *> used) {
  for (const Global *global : used)
    if (global->type.getStorageClass() == spirv::StorageClass::Input &&
        (global->builtIn.starts_with("Subgroup") ||
         (global->builtIn == "RayTmaxKHR" && !stage.takesPayload)))
      global->op->setAttr("volatile", b.getUnitAttr());
}
