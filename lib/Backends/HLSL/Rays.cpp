// How HLSL spells the operations of ray tracing. Its hit objects are those of
// Shader Model 6.9.

#include "HLSL.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/RayOps.h"
#include "ShaderDialect/Dialect/Target.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

namespace {

/// A name that is empty is one that HLSL lacks.
struct HLSLRaySpelling {
  RayOperation operation;
  StringRef function;
  /// The methods of a query and of a hit object. Where a query's two hits
  /// differ, its method follows `Candidate` or `Committed`.
  StringRef ofQuery, ofHit;
};

} // namespace

static ArrayRef<HLSLRaySpelling> getHLSLRaySpellings() {
  using enum RayOperation;
  static constexpr HLSLRaySpelling table[] = {
      // clang-format off
      {Trace, "TraceRay"},
      {Call, "CallShader"},
      {ReportHit, "ReportHit"},
      {IgnoreHit, "IgnoreHit"},
      {AcceptHit, "AcceptHitAndEndSearch"},

      {BeginQuery, "", "TraceRayInline"},
      {Proceed, "", "Proceed"},
      {Abort, "", "Abort"},
      {CommitTriangle, "", "CommitNonOpaqueTriangleHit"},
      {CommitProcedural, "", "CommitProceduralPrimitiveHit"},

      {TraceHit, "dx::HitObject::TraceRay"},
      {RecordMiss, "dx::HitObject::MakeMiss"},
      {RecordNop, "dx::HitObject::MakeNop"},
      {RecordQuery, "dx::HitObject::FromRayQuery"},
      {RecordCustomQuery, "dx::HitObject::FromRayQuery"},
      {SetTableIndex, "", "", "SetShaderTableIndex"},
      {Invoke, "dx::HitObject::Invoke"},
      {GetAttributes, "", "", "GetAttributes"},
      {LoadRootConstant, "", "", "LoadLocalRootTableConstant"},
      {Reorder, "dx::MaybeReorderThread"},
      {ReorderWithHint, "dx::MaybeReorderThread"},
      {ReorderByHint, "dx::MaybeReorderThread"},

      {LaunchIndex, "DispatchRaysIndex"},
      {LaunchSize, "DispatchRaysDimensions"},
      {WorldOrigin, "WorldRayOrigin", "WorldRayOrigin", "GetWorldRayOrigin"},
      {WorldDirection, "WorldRayDirection", "WorldRayDirection", "GetWorldRayDirection"},
      {MinDistance, "RayTMin", "RayTMin", "GetRayTMin"},
      {Distance, "RayTCurrent", "RayT", "GetRayTCurrent"},
      {Flags, "RayFlags", "RayFlags", "GetRayFlags"},
      {InstanceIndex, "InstanceIndex", "InstanceIndex", "GetInstanceIndex"},
      {InstanceID, "InstanceID", "InstanceID", "GetInstanceID"},
      {GeometryIndex, "GeometryIndex", "GeometryIndex", "GetGeometryIndex"},
      {PrimitiveIndex, "PrimitiveIndex", "PrimitiveIndex", "GetPrimitiveIndex"},
      {ObjectOrigin, "ObjectRayOrigin", "ObjectRayOrigin", "GetObjectRayOrigin"},
      {ObjectDirection, "ObjectRayDirection", "ObjectRayDirection", "GetObjectRayDirection"},
      {ObjectToWorld, "ObjectToWorld4x3", "ObjectToWorld4x3", "GetObjectToWorld4x3"},
      {WorldToObject, "WorldToObject4x3", "WorldToObject4x3", "GetWorldToObject4x3"},
      {HitKind, "HitKind", "", "GetHitKind"},
      {HitType, "", "Type"},
      {Barycentrics, "", "TriangleBarycentrics"},
      {IsFrontFace, "", "TriangleFrontFace"},
      {IsTransparentBox, "", "CandidateProceduralPrimitiveNonOpaque"},
      {TableOffset, "", "InstanceContributionToHitGroupIndex"},
      {IsHit, "", "", "IsHit"},
      {IsMiss, "", "", "IsMiss"},
      {IsNop, "", "", "IsNop"},
      {TableIndex, "", "", "GetShaderTableIndex"},
      // clang-format on
  };
  return table;
}

bool HLSL::isRayFunction(StringRef name) {
  return llvm::any_of(getHLSLRaySpellings(), [&](const HLSLRaySpelling &row) {
    return row.function == name;
  });
}

static std::string getMethodOfHit(StringRef stem, bool isCommitted) {
  if (isCommitted)
    return stem == "Type" ? "CommittedStatus" : ("Committed" + stem).str();
  return stem == "RayT" ? "CandidateTriangleRayT" : ("Candidate" + stem).str();
}

/// Gathers the four `parts` of a ray in a variable.
Value HLSL::buildRayDesc(ValueRange parts) {
  Value ray = converter.declare(b.getStringAttr("ray"),
                                b.getType<emitc::OpaqueType>("RayDesc"));
  static constexpr StringLiteral fields[] = {"Origin", "TMin", "Direction",
                                             "TMax"};
  for (auto [field, part] : llvm::zip_equal(fields, parts)) {
    Value value = converter.get(part);
    emitc::AssignOp::create(
        b,
        emitsl::MemberOp::create(b, b.getPlaceType(part.getType()), ray, field),
        value);
  }
  return ray;
}

void HLSL::findPayloads(ArrayRef<FuncOp> entries) {
  if (getShaderModel(converter.input) < 607)
    return;
  converter.input.walk([&](RayOp op) {
    if (op.getInfo().data == RayData::Payload)
      qualifiedPayloads.insert(stripReference(op.getInputs().back().getType()));
  });
  for (FuncOp entry : entries)
    if (const StageInfo &stage = getStageInfo(*entry.getStage());
        stage.takesPayload && !stage.isCalled)
      qualifiedPayloads.insert(
          stripReference(entry.getArgumentTypes().front()));
}

std::string HLSL::spellPayload(StructType type) {
  SmallVector<Attribute> fields = spelling.getFields(type);
  for (auto [field, declared] : llvm::zip_equal(type.getFields(), fields)) {
    // A payload within another has its own qualifiers.
    if (qualifiedPayloads.contains(field.getType()))
      continue;
    auto parts = cast<emitsl::DeclaratorAttr>(declared);
    declared = emitsl::DeclaratorAttr::get(
        b.getContext(), parts.getQualifiers(), parts.getType(), parts.getName(),
        "read(caller, anyhit, closesthit, miss) : "
        "write(caller, anyhit, closesthit, miss)");
  }
  StringRef name = converter.names.addGlobal(getDisplayName(type));
  spelling.declareRecord(
      spelling.getDeclarator({}, "struct", "[raypayload] " + name.str()),
      fields);
  return name.str();
}

Value HLSL::computeRay(RayOp op) {
  const RayOperationInfo &info = op.getInfo();
  ArrayRef<HLSLRaySpelling> table = getHLSLRaySpellings();
  const auto *row =
      std::ranges::find(table, op.getKind(), &HLSLRaySpelling::operation);
  std::optional<RayObjectKind> object = op.getObjectKind();
  bool isMethod = row != table.end() && object &&
                  (info.isProperty || row->function.empty());
  std::string name;
  if (row != table.end())
    name = !isMethod                        ? row->function
           : object == RayObjectKind::Query ? row->ofQuery
                                            : row->ofHit;
  if (name.empty())
    return converter.refuse(op,
                            "HLSL has no ray operation '" + info.name + "'");
  if (llvm::any_of(op.getOperandTypes(), isSceneAddress))
    return converter.refuse(
        op, "HLSL cannot find an acceleration structure by its address");

  ValueRange inputs = op.getInputs();
  if (info.isProperty && inputs.size() == 2) {
    name = getMethodOfHit(name, getConstantInteger(inputs.back()) != 0);
    inputs = inputs.drop_back();
  }
  // A function returns the object that it makes; a method changes its own.
  Value created;
  if (info.creates && op.getKind() != RayOperation::BeginQuery) {
    created = isMethod ? Value() : inputs.front();
    inputs = inputs.drop_front();
  }

  auto isVector = [](Value input) { return isa<VecType>(input.getType()); };
  ValueRange before =
      inputs.take_front(llvm::find_if(inputs, isVector) - inputs.begin());
  ValueRange after = inputs.drop_front(before.size());
  Value ray = after.empty() ? Value() : buildRayDesc(after.take_front(4));
  SmallVector<Value> arguments;
  auto addArguments = [&](ValueRange values) {
    for (Value input : values)
      arguments.push_back(isa<RefType>(input.getType())
                              ? b.byReference(converter.getPlace(input))
                              : converter.get(input));
  };
  addArguments(before);
  if (ray) {
    arguments.push_back(b.load(ray));
    addArguments(after.drop_front(4));
  }

  Type type = info.hasResult ? op.getResult(0).getType() : Type();
  if (isMethod)
    return b.method(type, name, arguments);
  if (!created)
    return b.call(type, name, arguments);
  Value made = b.call(stripReference(created.getType()), name, arguments);
  emitc::AssignOp::create(b, converter.getPlace(created), made);
  return {};
}
