// Declares the signatures of functions, with the inputs and outputs of stages.

#include "WGSL.h"

#include "ShaderDialect/Dialect/EmitSL/Ops.h"
#include "ShaderDialect/Dialect/LateSizes.h"
#include "ShaderDialect/Layout/Workgroups.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;
using llvm::formatv;

const WGSL::Builtin *WGSL::findBuiltin(StringRef builtin) {
  static constexpr StringLiteral waves = "subgroups", ids = "subgroup_id";
  static constexpr shader::StageTrait groups = &StageInfo::hasWorkgroup,
                                      quads = &StageInfo::hasQuads;
  static constexpr Builtin table[] = {
      {"GlobalInvocationId", "global_invocation_id"},
      {"WorkgroupId", "workgroup_id"},
      {"LocalInvocationId", "local_invocation_id"},
      {"LocalInvocationIndex", "local_invocation_index"},
      {"NumWorkgroups", "num_workgroups"},
      {"SubgroupSize", "subgroup_size", waves, "", quads},
      {"SubgroupLocalInvocationId", "subgroup_invocation_id", waves, "", quads},
      {"SubgroupId", "subgroup_id", waves, ids, groups},
      {"NumSubgroups", "num_subgroups", waves, ids, groups},
      {"VertexIndex", "vertex_index"},
      {"InstanceIndex", "instance_index"},
      {"Position", "position"},
      {"ClipDistance", "clip_distances", "clip_distances", "",
       &StageInfo::interpolatesOutputs},
      {"FragCoord", "position"},
      {"FrontFacing", "front_facing"},
      {"PrimitiveId", "primitive_index", "primitive_index"},
      {"SampleId", "sample_index"},
      {"SampleMask", "sample_mask"},
      {"FragDepth", "frag_depth"}};
  const auto *row = std::ranges::find(table, builtin, &Builtin::builtin);
  return row == std::end(table) ? nullptr : row;
}

static std::string spellInterpolation(Type type, Interpolation written) {
  auto has = [&](Interpolation bit) {
    return bitEnumContainsAny(written, bit);
  };
  if (has(Interpolation::Flat) || !canInterpolate(type))
    return "@interpolate(flat)";
  return formatv("@interpolate({0}{1})",
                 has(Interpolation::NoPerspective) ? "linear" : "perspective",
                 has(Interpolation::Sample)     ? ", sample"
                 : has(Interpolation::Centroid) ? ", centroid"
                                                : "");
}

Words WGSL::getVaryingAttributes(Type type, DecorationsAttr decorations,
                                 bool isInterpolated) {
  VaryingAttr varying = decorations.getVarying();
  if (const Builtin *value = findBuiltin(varying.getBuiltin())) {
    spelling.requireExtension(value->extension);
    if (!value->feature.empty())
      features.insert(value->feature);
    return {formatv("@builtin({0})", value->name)};
  }
  Words attributes{
      formatv("@location({0})", varying.getLocation().getKnown().value_or(0))};
  if (isInterpolated && (varying.getInterpolation() != Interpolation::None ||
                         !canInterpolate(type)))
    attributes.push_back(spellInterpolation(type, varying.getInterpolation()));
  return attributes;
}

Attribute WGSL::declareParameter(BlockArgument argument, StringRef name,
                                 ParameterAttr source) {
  Type type = argument.getType();
  if (auto ref = dyn_cast<RefType>(type))
    return spelling.getDeclarator(
        {}, "ptr<function, " + spelling.getType(ref.getValueType()) + ">",
        name);
  std::optional<Stage> stage =
      cast<FuncOp>(argument.getOwner()->getParentOp()).getStage();
  return spelling.getDeclarator(
      stage && source ? getVaryingAttributes(type, source.getDecorations(),
                                             getStageInfo(*stage).shadesPixels)
                      : Words(),
      spelling.getType(type), name);
}

std::string WGSL::spellWorkgroupSize(FuncOp entry) {
  Words counts;
  for (Attribute count : getThreadCounts(entry)) {
    if (auto known = dyn_cast<IntegerAttr>(count)) {
      counts.push_back(llvm::itostr(known.getValue().getSExtValue()));
      continue;
    }
    // The three must have one type.
    auto global = converter.symbols.lookup<GlobalOp>(
        cast<FlatSymbolRefAttr>(count).getAttr());
    counts.push_back(
        formatv(global.getType().isUnsignedInteger() ? "{0}" : "u32({0})",
                converter.getGlobal(global).name));
  }
  return "@workgroup_size(" + llvm::join(counts, ", ") + ")";
}

void WGSL::declareOutputs(FuncOp entry) {
  auto record = entry.getNumResults()
                    ? dyn_cast<StructType>(entry.getResultTypes().front())
                    : nullptr;
  if (!record)
    return;
  // Where one output is the second source of blending, the other says so too.
  bool blendsTwo = llvm::any_of(record.getFields(), [](FieldAttr field) {
    return field.getDecorations().getVarying().getIndex().getKnown() > 0;
  });
  for (FieldAttr field : record.getFields()) {
    VaryingAttr varying = field.getDecorations().getVarying();
    Words attributes = getVaryingAttributes(
        field.getType(), field.getDecorations(),
        getStageInfo(*entry.getStage()).interpolatesOutputs);
    if (blendsTwo && varying.getLocation()) {
      spelling.requireExtension("dual_source_blending");
      attributes.push_back(formatv("@blend_src({0})",
                                   varying.getIndex().getKnown().value_or(0)));
    }
    outputs[record].push_back(std::move(attributes));
  }
}

void WGSL::declareFunction(FuncOp function, Operation *converted) {
  using emitsl::EmitSLDialect;
  function.walk([&](VarOp var) {
    if (findLateSize(var.getType().getValueType()))
      converter.report(var, "WGSL has no " + lateArrays);
  });
  if (!function.getStage())
    return;
  const StageInfo &stage = getStageInfo(*function.getStage());
  std::string line = ("@" + stage.name).str();
  if (stage.hasWorkgroup)
    line += " " + spellWorkgroupSize(function);
  converted->setAttr(EmitSLDialect::attributesAttrName,
                     b.getStrArrayAttr({line}));
  if (function.getNumResults() == 0 ||
      isa<StructType>(function.getResultTypes().front()))
    return;
  Type type = function.getResultTypes().front();
  converted->setAttr(
      EmitSLDialect::declaratorAttrName,
      spelling.getDeclarator(
          getVaryingAttributes(type, function.getResultDecorations(),
                               stage.interpolatesOutputs),
          spelling.getType(type), SymbolTable::getSymbolName(converted)));
}
