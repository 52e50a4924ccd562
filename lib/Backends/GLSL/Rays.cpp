// How GLSL spells the operations of ray tracing, and declares their variables.

#include "GLSL.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/RayOps.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

namespace {

/// A name that is empty is one that GLSL lacks. One that concerns hit objects
/// goes without the `EXT` or `NV` at its end.
struct GLSLRaySpelling {
  RayOperation operation;
  /// The function or statement, or for a property, the variable.
  StringRef name;
  /// A property's functions, after `rayQuery` and after `hitObject`.
  StringRef ofQuery, ofHit;
  StringRef extension;
};

} // namespace

static GLSLRaySpelling findGLSLRaySpelling(RayOperation operation) {
  using enum RayOperation;
  static constexpr StringLiteral motion = "GL_NV_ray_tracing_motion_blur",
                                 spheres = "GL_NV_linear_swept_spheres";
  static constexpr GLSLRaySpelling table[] = {
      // clang-format off
      {Trace, "traceRayEXT"},
      {TraceMotion, "traceRayMotionNV", "", "", motion},
      {Call, "executeCallableEXT"},
      {ReportHit, "reportIntersectionEXT"},
      {IgnoreHit, "ignoreIntersectionEXT"},
      {AcceptHit, "terminateRayEXT"},

      {BeginQuery, "rayQueryInitializeEXT"},
      {Proceed, "rayQueryProceedEXT"},
      {Abort, "rayQueryTerminateEXT"},
      {CommitTriangle, "rayQueryConfirmIntersectionEXT"},
      {CommitProcedural, "rayQueryGenerateIntersectionEXT"},

      {TraceHit, "hitObjectTraceRay"},
      {TraceHitMotion, "hitObjectTraceRayMotion", "", "", motion},
      {RecordHit, "hitObjectRecordHit"},
      {RecordHitMotion, "hitObjectRecordHitMotion", "", "", motion},
      {RecordIndexedHit, "hitObjectRecordHitWithIndex"},
      {RecordIndexedHitMotion, "hitObjectRecordHitWithIndexMotion", "", "", motion},
      {RecordMiss, "hitObjectRecordMiss"},
      {RecordMissMotion, "hitObjectRecordMissMotion", "", "", motion},
      {RecordMissNV, "hitObjectRecordMiss"},
      {RecordMissMotionNV, "hitObjectRecordMissMotion", "", "", motion},
      {RecordNop, "hitObjectRecordEmpty"},
      {SetTableIndex, "hitObjectSetShaderBindingTableRecordIndex"},
      {Invoke, "hitObjectExecuteShader"},
      {GetAttributes, "hitObjectGetAttributes"},
      {Reorder, "reorderThread"},
      {ReorderWithHint, "reorderThread"},
      {ReorderByHint, "reorderThreadEXT", "", "", "GL_EXT_shader_invocation_reorder"},
      {ReorderByHintNV, "reorderThreadNV", "", "", "GL_NV_shader_invocation_reorder"},

      {LaunchIndex, "gl_LaunchIDEXT"},
      {LaunchSize, "gl_LaunchSizeEXT"},
      {WorldOrigin, "gl_WorldRayOriginEXT", "GetWorldRayOriginEXT", "GetWorldRayOrigin"},
      {WorldDirection, "gl_WorldRayDirectionEXT", "GetWorldRayDirectionEXT", "GetWorldRayDirection"},
      {MinDistance, "gl_RayTminEXT", "GetRayTMinEXT", "GetRayTMin"},
      {Distance, "gl_RayTmaxEXT", "GetIntersectionTEXT", "GetRayTMax"},
      {Flags, "gl_IncomingRayFlagsEXT", "GetRayFlagsEXT", "GetRayFlags"},
      {Time, "gl_CurrentRayTimeNV", "", "GetCurrentTime", motion},
      {InstanceIndex, "gl_InstanceID", "GetIntersectionInstanceIdEXT", "GetInstanceId"},
      {InstanceID, "gl_InstanceCustomIndexEXT", "GetIntersectionInstanceCustomIndexEXT", "GetInstanceCustomIndex"},
      {GeometryIndex, "gl_GeometryIndexEXT", "GetIntersectionGeometryIndexEXT", "GetGeometryIndex"},
      {PrimitiveIndex, "gl_PrimitiveID", "GetIntersectionPrimitiveIndexEXT", "GetPrimitiveIndex"},
      {ObjectOrigin, "gl_ObjectRayOriginEXT", "GetIntersectionObjectRayOriginEXT", "GetObjectRayOrigin"},
      {ObjectDirection, "gl_ObjectRayDirectionEXT", "GetIntersectionObjectRayDirectionEXT", "GetObjectRayDirection"},
      {ObjectToWorld, "gl_ObjectToWorldEXT", "GetIntersectionObjectToWorldEXT", "GetObjectToWorld"},
      {WorldToObject, "gl_WorldToObjectEXT", "GetIntersectionWorldToObjectEXT", "GetWorldToObject"},
      {HitKind, "gl_HitKindEXT", "", "GetHitKind"},
      {VertexPositions, "gl_HitTriangleVertexPositionsEXT", "GetIntersectionTriangleVertexPositionsEXT", "",
       "GL_EXT_ray_tracing_position_fetch"},
      {ClusterID, "gl_ClusterIDNV", "GetIntersectionClusterIdNV", "GetClusterId",
       "GL_NV_cluster_acceleration_structure"},
      {IsSphere, "gl_HitIsSphereNV", "", "IsSphereHit", spheres},
      {SpherePosition, "gl_HitSpherePositionNV", "", "GetSpherePosition", spheres},
      {SphereRadius, "gl_HitSphereRadiusNV", "", "GetSphereRadius", spheres},
      {IsSwept, "gl_HitIsLSSNV", "", "IsLSSHit", spheres},
      {SweptPositions, "gl_HitLSSPositionsNV", "", "GetLSSPositions", spheres},
      {SweptRadii, "gl_HitLSSRadiiNV", "", "GetLSSRadii", spheres},
      {HitType, "", "GetIntersectionTypeEXT"},
      {Barycentrics, "", "GetIntersectionBarycentricsEXT"},
      {IsFrontFace, "", "GetIntersectionFrontFaceEXT"},
      {IsTransparentBox, "", "GetIntersectionCandidateAABBOpaqueEXT"},
      {TableOffset, "", "GetIntersectionInstanceShaderBindingTableRecordOffsetEXT"},
      {IsHit, "", "", "IsHit"},
      {IsMiss, "", "", "IsMiss"},
      {IsNop, "", "", "IsEmpty"},
      {TableIndex, "", "", "GetShaderBindingTableRecordIndex"},
      {RecordAddress, "", "", "GetShaderRecordBufferHandle"},
      // clang-format on
  };
  const auto *row =
      std::ranges::find(table, operation, &GLSLRaySpelling::operation);
  return row == std::end(table) ? GLSLRaySpelling{operation} : *row;
}

/// Empty if GLSL has no such operation.
static std::string getGLSLRayName(RayOp op, const GLSLRaySpelling &row) {
  std::optional<RayObjectKind> object = op.getObjectKind();
  if (!object)
    return row.name.str();
  bool isQuery = object == RayObjectKind::Query;
  bool isNV = object == RayObjectKind::HitNV;
  StringRef prefix, stem = row.name;
  if (op.getInfo().isProperty) {
    prefix = isQuery ? "rayQuery" : "hitObject";
    stem = isQuery ? row.ofQuery : row.ofHit;
  }
  if (stem.empty() || (isNV && (op.getKind() == RayOperation::Flags ||
                                op.getKind() == RayOperation::SetTableIndex)))
    return "";
  return (prefix + stem + (isQuery ? "" : isNV ? "NV" : "EXT")).str();
}

std::string GLSL::spellRayObject(RayObjectType type) {
  // In the order of `RayObjectKind`.
  static constexpr std::pair<StringLiteral, StringLiteral> spellings[] = {
      {"rayQueryEXT", "GL_EXT_ray_query"},
      {"hitObjectEXT", "GL_EXT_shader_invocation_reorder"},
      {"hitObjectNV", "GL_NV_shader_invocation_reorder"}};
  auto [name, extension] = spellings[llvm::to_underlying(type.getKind())];
  spelling.requireExtension(extension);
  return name.str();
}

void GLSL::declareRayData(GlobalOp op) {
  using enum AddressSpace;
  static constexpr std::pair<AddressSpace, StringLiteral> spellings[] = {
      {RayPayload, "rayPayloadEXT"},
      {IncomingRayPayload, "rayPayloadInEXT"},
      {CallableData, "callableDataEXT"},
      {IncomingCallableData, "callableDataInEXT"},
      {HitAttribute, "hitAttributeEXT"},
      {HitObjectAttribute, "hitObjectAttributeEXT"},
      {HitObjectAttributeNV, "hitObjectAttributeNV"}};
  Words qualifiers;
  if (auto location = op.getDecorations().getVarying().getLocation().getKnown())
    qualifiers.push_back(llvm::formatv("layout(location = {0})", *location));
  for (auto [space, word] : spellings)
    if (space == op.getSpace())
      qualifiers.push_back(word.str());
  spelling.declare(spelling.getDeclarator(qualifiers,
                                          spelling.getType(op.getType()),
                                          converter.getGlobal(op).name));
}

/// A function gives an array through an `out` parameter.
bool GLSL::needsStatement(Operation *op) const {
  auto ray = dyn_cast<RayOp>(op);
  return ray && !ray.isSystemValue() && ray.getInfo().hasResult &&
         isa<ArrayType>(ray.getResult(0).getType());
}

Value GLSL::getRayArgument(Value input) {
  if (isSceneAddress(input.getType()))
    return b.call(b.getType<AccelerationStructureType>(),
                  "accelerationStructureEXT", converter.get(input));
  if (!isa<RefType>(input.getType()))
    return converter.get(input);
  auto ref = input.getDefiningOp<GlobalRefOp>();
  if (!ref || !isRayDataSpace(ref.getSpace()))
    return b.byReference(converter.getPlace(input));
  VaryingAttr varying =
      converter.symbols.lookup<GlobalOp>(ref.getGlobalAttr().getAttr())
          .getDecorations()
          .getVarying();
  return b.literal(b.getIntegerType(32, /*isSigned=*/true),
                   llvm::itostr(varying.getLocation().getKnown().value_or(0)));
}

Value GLSL::computeRay(RayOp op) {
  using enum RayOperation;
  const RayOperationInfo &info = op.getInfo();
  GLSLRaySpelling row = findGLSLRaySpelling(op.getKind());
  std::string name = getGLSLRayName(op, row);
  if (name.empty())
    return converter.refuse(op, "GLSL has no ray operation '" + info.name +
                                    "'" +
                                    (op.getObjectKind() == RayObjectKind::HitNV
                                         ? " for NVIDIA's hit objects"
                                         : ""));
  spelling.requireExtension(row.extension);
  if (op.getObjectKind() != RayObjectKind::Query)
    spelling.requireExtension("GL_EXT_ray_tracing");
  if (info.endsShader)
    return b.format(Type(), name, {});

  Value output =
      needsStatement(op) ? converter.getOutput(op.getResult(0)) : Value();
  auto arguments =
      llvm::map_to_vector(op.getExplicitInputs(),
                          [&](Value input) { return getRayArgument(input); });
  if (output) {
    arguments.push_back(b.byReference(output));
    return b.call(Type(), name, arguments);
  }
  Type type = info.hasResult ? op.getResult(0).getType() : Type();
  bool isSigned = llvm::is_contained(
      {InstanceIndex, InstanceID, GeometryIndex, PrimitiveIndex}, op.getKind());
  Type given = isSigned ? b.getIntegerType(32, /*isSigned=*/true) : type;
  Value result = op.isSystemValue() ? b.literal(given, name)
                                    : b.call(given, name, arguments);
  if (op.getKind() == IsTransparentBox)
    return emitc::LogicalNotOp::create(b, type, result);
  return isSigned ? b.cast(type, result) : result;
}
