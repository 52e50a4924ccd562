// Declares the signatures of functions, and checks what each stage does.

#include "WGSL.h"

#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/EmitSL/Ops.h"
#include "ShaderDialect/Dialect/LateSizes.h"
#include "ShaderDialect/Layout/SystemValues.h"
#include "ShaderDialect/Layout/Workgroups.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;
using llvm::formatv;

namespace {
struct BuiltinValue {
  /// SPIR-V's name, as in the IR.
  StringRef builtin;
  StringRef name;
  StringRef extension;
  StringRef directive;
  /// The only stage that has it, where Slang allows more.
  std::optional<Stage> stage;
};
} // namespace

static const BuiltinValue *findBuiltinValue(StringRef builtin) {
  static constexpr StringLiteral waveIds = "requires subgroup_id;";
  static constexpr BuiltinValue table[] = {
      {"GlobalInvocationId", "global_invocation_id"},
      {"WorkgroupId", "workgroup_id"},
      {"LocalInvocationId", "local_invocation_id"},
      {"LocalInvocationIndex", "local_invocation_index"},
      {"NumWorkgroups", "num_workgroups", "", "", Stage::Compute},
      {"SubgroupSize", "subgroup_size", "subgroups"},
      {"SubgroupLocalInvocationId", "subgroup_invocation_id", "subgroups"},
      {"SubgroupId", "subgroup_id", "subgroups", waveIds, Stage::Compute},
      {"NumSubgroups", "num_subgroups", "subgroups", waveIds, Stage::Compute},
      {"VertexIndex", "vertex_index"},
      {"InstanceIndex", "instance_index"},
      {"Position", "position"},
      {"ClipDistance", "clip_distances", "clip_distances", "", Stage::Vertex},
      {"FragCoord", "position"},
      {"FrontFacing", "front_facing"},
      {"PrimitiveId", "primitive_index", "primitive_index"},
      {"SampleId", "sample_index"},
      {"SampleMask", "sample_mask"},
      {"FragDepth", "frag_depth"}};
  const auto *row = std::ranges::find(table, builtin, &BuiltinValue::builtin);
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
  if (const BuiltinValue *value = findBuiltinValue(varying.getBuiltin())) {
    spelling.requireExtension(value->extension);
    if (!value->directive.empty())
      directives.insert(value->directive);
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

static SmallVector<DecorationsAttr> getOutputDecorations(FuncOp entry) {
  if (entry.getNumResults() == 0)
    return {};
  auto record = dyn_cast<StructType>(entry.getResultTypes().front());
  if (!record)
    return {entry.getResultDecorations()};
  return llvm::map_to_vector(record.getFields(), [](FieldAttr field) {
    return field.getDecorations();
  });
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

void WGSL::checkVaryings(FuncOp entry, ArrayRef<DecorationsAttr> varyings,
                         bool areOutputs) {
  const StageInfo &stage = getStageInfo(*entry.getStage());
  DenseSet<std::pair<int64_t, int64_t>> locations;
  for (DecorationsAttr decorations : varyings) {
    VaryingAttr varying = decorations.getVarying();
    StringRef builtin = varying.getBuiltin();
    const BuiltinValue *value = findBuiltinValue(builtin);
    if (!builtin.empty() &&
        (!value || value->stage.value_or(stage.stage) != stage.stage ||
         (value->extension == "subgroups" && !stage.hasQuads)))
      converter.report(entry, "WGSL has no '" + getSemantic(builtin) +
                                  "' in a " + stage.name + " shader");
    if (varying.getPerVertex())
      converter.report(entry, "WGSL has no 'GetAttributeAtVertex'");
    std::optional<int64_t> location = varying.getLocation().getKnown();
    if (location &&
        !locations
             .insert({*location, varying.getIndex().getKnown().value_or(0)})
             .second)
      converter.report(entry, Twine(areOutputs ? "two outputs" : "two inputs") +
                                  " are both at location " + Twine(*location));
  }
  if (areOutputs && stage.interpolatesOutputs &&
      llvm::none_of(varyings, [](DecorationsAttr decorations) {
        return decorations.getVarying().getBuiltin() == "Position";
      }))
    converter.report(entry, "in WGSL, a vertex shader must give 'SV_Position'");
}

/// What `op` is, if WGSL has it in other stages but not in this one.
static std::string findMissingInStage(Operation *op, const StageInfo &stage) {
  if (needsNeighbours(op) && !stage.shadesPixels)
    return "derivatives between threads";
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op)) {
    const IntrinsicInfo &info = intrinsic.getInfo();
    if ((info.usesWave && !stage.hasQuads) ||
        (isMemoryBarrier(info.id) && !stage.hasWorkgroup))
      return ("'" + info.name + "'").str();
  }
  if (!isa<LoadOp>(op) || !stage.interpolatesOutputs)
    return "";
  auto buffer = dyn_cast<BufferType>(op->getResult(0).getType());
  auto texture = dyn_cast<TextureType>(op->getResult(0).getType());
  return (buffer && buffer.getAccess() != Access::Read) ||
                 (texture && texture.getAccess() != Access::Read)
             ? "writable resources"
             : "";
}

void WGSL::checkStage(FuncOp entry) {
  const StageInfo &stage = getStageInfo(*entry.getStage());
  checkVaryings(entry,
                llvm::map_to_vector(
                    entry.getSourceParameters(),
                    [](ParameterAttr input) { return input.getDecorations(); }),
                /*areOutputs=*/false);
  checkVaryings(entry, getOutputDecorations(entry), /*areOutputs=*/true);
  if (entry.getEntryPoint().getEarlyDepthStencil())
    converter.report(entry, "WGSL has no 'earlydepthstencil'");
  if (entry.getEntryPoint().getWaveSize())
    converter.report(entry, "WGSL has no 'WaveSize'");

  auto check = [&](Operation *op) {
    std::string missing = findMissingInStage(op, stage);
    if (missing.empty())
      return WalkResult::advance();
    converter.report(op, "WGSL has no " + missing + " in a " + stage.name +
                             " shader");
    return WalkResult::interrupt();
  };
  CallGraph graph(entry.getOperation(), converter.symbols);
  for (Operation *function : graph.getSymbols())
    if (function->walk(check).wasInterrupted())
      return;
}
