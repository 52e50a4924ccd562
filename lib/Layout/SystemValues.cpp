// The table of `SV_` semantics.

#include "ShaderDialect/Layout/SystemValues.h"

using namespace mlir;
using namespace mlir::slangir;

namespace {

using enum SystemValue::Scalar;
using enum SystemValue::Shape;
using enum Stage;
constexpr Port in = Port::Input, vertexIn = Port::VertexInput,
               out = Port::Output, primitiveOut = Port::PrimitiveOutput,
               patchOut = Port::PatchOutput;
constexpr StageSet workgroups{Compute, Mesh, Task},
    primitiveReaders{Geometry, Hull, Domain},
    vertexWriters{Vertex, primitiveReaders, Mesh},
    anyStage{vertexWriters, Fragment, workgroups};
constexpr unsigned notInHLSL = 0;

constexpr StringLiteral draw = "GL_ARB_shader_draw_parameters";
constexpr StringLiteral layers = "GL_ARB_shader_viewport_layer_array";
constexpr StringLiteral rate = "GL_EXT_fragment_shading_rate";
constexpr StringLiteral density = "GL_EXT_fragment_invocation_density";
constexpr StringLiteral devices = "GL_EXT_device_group";
constexpr StringLiteral subgroup = "GL_KHR_shader_subgroup_basic";

// The types are GLSL's; SPIR-V takes either signedness.
// clang-format off
constexpr SystemValue table[] = {
  {"SV_DispatchThreadID", workgroups, in, UInt, 3, "GlobalInvocationId", "gl_GlobalInvocationID"},
  {"SV_GroupID", workgroups, in, UInt, 3, "WorkgroupId", "gl_WorkGroupID"},
  {"SV_GroupThreadID", workgroups, in, UInt, 3, "LocalInvocationId", "gl_LocalInvocationID"},
  {"SV_GroupIndex", workgroups, in, UInt, 1, "LocalInvocationIndex", "gl_LocalInvocationIndex"},
  {"SV_DeviceIndex", anyStage, in, Int, 1, "DeviceIndex", "gl_DeviceIndex", devices, Plain, "", notInHLSL},
  {"SV_WaveIndex", workgroups, in, UInt, 1, "SubgroupId", "gl_SubgroupID", subgroup, Plain, "", notInHLSL},
  {"SV_WaveLaneIndex", anyStage, in, UInt, 1, "SubgroupLocalInvocationId", "gl_SubgroupInvocationID", subgroup, Plain, "", notInHLSL},
  {"SV_WaveLaneCount", anyStage, in, UInt, 1, "SubgroupSize", "gl_SubgroupSize", subgroup, Plain, "", notInHLSL},
  {"SV_ViewID", {vertexWriters, Fragment}, in, Int, 1, "ViewIndex", "gl_ViewIndex", "GL_EXT_multiview", Plain, "", 601},

  {"SV_VertexID", Vertex, in, Int, 1, "VertexIndex", "gl_VertexIndex", "", Plain, "SV_StartVertexLocation"},
  {"SV_InstanceID", Vertex, in, Int, 1, "InstanceIndex", "gl_InstanceIndex", "", Plain, "SV_StartInstanceLocation"},
  {"SV_VulkanVertexID", Vertex, in, Int, 1, "VertexIndex", "gl_VertexIndex", "", Plain, "", notInHLSL},
  {"SV_VulkanInstanceID", Vertex, in, Int, 1, "InstanceIndex", "gl_InstanceIndex", "", Plain, "", notInHLSL},
  {"SV_StartVertexLocation", Vertex, in, Int, 1, "BaseVertex", "gl_BaseVertexARB", draw, Plain, "", 608},
  {"SV_StartInstanceLocation", Vertex, in, Int, 1, "BaseInstance", "gl_BaseInstanceARB", draw, Plain, "", 608},
  {"SV_DrawIndex", {Vertex, Mesh, Task}, in, Int, 1, "DrawIndex", "gl_DrawIDARB", draw, Plain, "", notInHLSL},

  {"SV_Position", vertexWriters, out, Float, 4, "Position", "gl_Position"},
  {"SV_PointSize", vertexWriters, out, Float, 1, "PointSize", "gl_PointSize", "", Plain, "", notInHLSL},
  {"SV_ClipDistance", vertexWriters, out, Float, 4, "ClipDistance", "gl_ClipDistance", "", Joined},
  {"SV_CullDistance", vertexWriters, out, Float, 4, "CullDistance", "gl_CullDistance", "", Joined},
  {"SV_RenderTargetArrayIndex", {Vertex, Domain}, out, Int, 1, "Layer", "gl_Layer", layers},
  {"SV_ViewportArrayIndex", {Vertex, Domain}, out, Int, 1, "ViewportIndex", "gl_ViewportIndex", layers},
  {"SV_ShadingRate", {Vertex, Geometry}, out, Int, 1, "PrimitiveShadingRateKHR", "gl_PrimitiveShadingRateEXT", rate, Plain, "", 604},
  {"SV_InstanceID", vertexWriters, out, Int, 1, "", ""},

  {"SV_Position", primitiveReaders, vertexIn, Float, 4, "Position", "gl_Position"},
  {"SV_PointSize", primitiveReaders, vertexIn, Float, 1, "PointSize", "gl_PointSize", "", Plain, "", notInHLSL},
  {"SV_ClipDistance", primitiveReaders, vertexIn, Float, 4, "ClipDistance", "gl_ClipDistance", "", Joined},
  {"SV_CullDistance", primitiveReaders, vertexIn, Float, 4, "CullDistance", "gl_CullDistance", "", Joined},
  {"SV_InstanceID", primitiveReaders, vertexIn, Int, 1, "", ""},

  {"SV_PrimitiveID", Geometry, in, Int, 1, "PrimitiveId", "gl_PrimitiveIDIn"},
  {"SV_GSInstanceID", Geometry, in, Int, 1, "InvocationId", "gl_InvocationID"},
  {"SV_PrimitiveID", Geometry, out, Int, 1, "PrimitiveId", "gl_PrimitiveID"},
  {"SV_RenderTargetArrayIndex", Geometry, out, Int, 1, "Layer", "gl_Layer"},
  {"SV_ViewportArrayIndex", Geometry, out, Int, 1, "ViewportIndex", "gl_ViewportIndex"},

  {"SV_PrimitiveID", {Hull, Domain}, in, Int, 1, "PrimitiveId", "gl_PrimitiveID"},
  {"SV_OutputControlPointID", Hull, in, Int, 1, "InvocationId", "gl_InvocationID"},
  {"SV_TessFactor", Hull, patchOut, Float, 4, "TessLevelOuter", "gl_TessLevelOuter", "", Leading},
  {"SV_InsideTessFactor", Hull, patchOut, Float, 2, "TessLevelInner", "gl_TessLevelInner", "", Leading},
  {"SV_TessFactor", Domain, in, Float, 4, "TessLevelOuter", "gl_TessLevelOuter", "", Leading},
  {"SV_InsideTessFactor", Domain, in, Float, 2, "TessLevelInner", "gl_TessLevelInner", "", Leading},
  {"SV_DomainLocation", Domain, in, Float, 3, "TessCoord", "gl_TessCoord"},

  {"SV_PrimitiveID", Mesh, primitiveOut, Int, 1, "PrimitiveId", "gl_PrimitiveID"},
  {"SV_RenderTargetArrayIndex", Mesh, primitiveOut, Int, 1, "Layer", "gl_Layer"},
  {"SV_ViewportArrayIndex", Mesh, primitiveOut, Int, 1, "ViewportIndex", "gl_ViewportIndex"},
  {"SV_ShadingRate", Mesh, primitiveOut, Int, 1, "PrimitiveShadingRateKHR", "gl_PrimitiveShadingRateEXT", rate, Plain, "", 604},
  {"SV_CullPrimitive", Mesh, primitiveOut, Bool, 1, "CullPrimitiveEXT", "gl_CullPrimitiveEXT"},

  {"SV_Position", Fragment, in, Float, 4, "FragCoord", "gl_FragCoord"},
  {"SV_IsFrontFace", Fragment, in, Bool, 1, "FrontFacing", "gl_FrontFacing"},
  {"SV_PointCoord", Fragment, in, Float, 2, "PointCoord", "gl_PointCoord", "", Plain, "", notInHLSL},
  {"SV_ClipDistance", Fragment, in, Float, 4, "ClipDistance", "gl_ClipDistance", "", Joined},
  {"SV_CullDistance", Fragment, in, Float, 4, "CullDistance", "gl_CullDistance", "", Joined},
  {"SV_RenderTargetArrayIndex", Fragment, in, Int, 1, "Layer", "gl_Layer"},
  {"SV_ViewportArrayIndex", Fragment, in, Int, 1, "ViewportIndex", "gl_ViewportIndex"},
  {"SV_PrimitiveID", Fragment, in, Int, 1, "PrimitiveId", "gl_PrimitiveID"},
  {"SV_SampleIndex", Fragment, in, Int, 1, "SampleId", "gl_SampleID"},
  {"SV_VulkanSamplePosition", Fragment, in, Float, 2, "SamplePosition", "gl_SamplePosition", "", Plain, "", notInHLSL},
  {"SV_Coverage", Fragment, in, Int, 1, "SampleMask", "gl_SampleMaskIn", "", Wrapped},
  {"SV_InnerCoverage", Fragment, in, Bool, 1, "FullyCoveredEXT", "gl_FragFullyCoveredNV", "GL_NV_conservative_raster_underestimation"},
  {"SV_Barycentrics", Fragment, in, Float, 3, "BaryCoordKHR", "gl_BaryCoordEXT", "GL_EXT_fragment_shader_barycentric", Plain, "", 601},
  {"SV_ShadingRate", Fragment, in, Int, 1, "ShadingRateKHR", "gl_ShadingRateEXT", rate, Plain, "", 604},
  {"SV_FragSize", Fragment, in, Int, 2, "FragSizeEXT", "gl_FragSizeEXT", density, Plain, "", notInHLSL},
  {"SV_FragInvocationCount", Fragment, in, Int, 1, "FragInvocationCountEXT", "gl_FragInvocationCountEXT", density, Plain, "", notInHLSL},
  {"SV_InstanceID", Fragment, in, Int, 1, "", ""},

  {"SV_Target", Fragment, out, Float, 4, "", ""},
  {"SV_Depth", Fragment, out, Float, 1, "FragDepth", "gl_FragDepth"},
  {"SV_DepthGreaterEqual", Fragment, out, Float, 1, "FragDepth", "gl_FragDepth"},
  {"SV_DepthLessEqual", Fragment, out, Float, 1, "FragDepth", "gl_FragDepth"},
  {"SV_Coverage", Fragment, out, Int, 1, "SampleMask", "gl_SampleMask", "", Wrapped},
  {"SV_StencilRef", Fragment, out, Int, 1, "FragStencilRefEXT", "gl_FragStencilRefARB", "GL_ARB_shader_stencil_export"},
};

constexpr SystemValue meshIndices[] = {
  {"", Mesh, primitiveOut, UInt, 1, "PrimitivePointIndicesEXT", "gl_PrimitivePointIndicesEXT"},
  {"", Mesh, primitiveOut, UInt, 2, "PrimitiveLineIndicesEXT", "gl_PrimitiveLineIndicesEXT"},
  {"", Mesh, primitiveOut, UInt, 3, "PrimitiveTriangleIndicesEXT", "gl_PrimitiveTriangleIndicesEXT"},
};
// clang-format on

} // namespace

Type SystemValue::getType(MLIRContext *context) const {
  Type type = IntegerType::get(context, 1);
  if (scalar == Float)
    type = Float32Type::get(context);
  else if (scalar != Bool)
    type = IntegerType::get(context, 32,
                            scalar == Int ? IntegerType::Signed
                                          : IntegerType::Unsigned);
  return components == 1 || shape != Plain ? type
                                           : VecType::get(type, components);
}

bool SystemValue::accepts(Type type) const {
  if (auto array = dyn_cast<ArrayType>(type); array && shape == Joined)
    return array.isSized() && isa<FloatType>(array.getElementType());
  if (auto array = dyn_cast<ArrayType>(type); array && shape == Leading)
    return getElementCount(array).value_or(INT32_MAX) <= components &&
           isa<FloatType>(array.getElementType());
  if (auto vector = dyn_cast<VecType>(type)) {
    if (vector.getSize() > components)
      return false;
    type = vector.getElementType();
  }
  return scalar == Float ? isa<FloatType>(type) : isa<IntegerType>(type);
}

const SystemValue *slangir::lookupSystemValue(StringRef semantic, Stage stage,
                                              Port port) {
  const SystemValue *row = llvm::find_if(table, [&](const SystemValue &value) {
    return value.stages.contains(stage) && value.port == port &&
           value.semantic.equals_insensitive(semantic);
  });
  return row == std::end(table) ? nullptr : row;
}

const SystemValue &slangir::getMeshIndices(Topology topology) {
  return meshIndices[topology == Topology::Point  ? 0
                     : topology == Topology::Line ? 1
                                                  : 2];
}

bool slangir::isSystemValue(StringRef semantic) {
  return llvm::any_of(table, [&](const SystemValue &value) {
    return value.semantic.equals_insensitive(semantic);
  });
}

StringRef slangir::getSemantic(StringRef builtin) {
  const auto *row = llvm::find_if(table, [&](const SystemValue &value) {
    return value.builtin == builtin;
  });
  return row == std::end(table) ? builtin : StringRef(row->semantic);
}

StringRef slangir::getQueriedBuiltin(Intrinsic::ID intrinsic) {
  switch (intrinsic) {
  case Intrinsic::WorkgroupCount:
    return "NumWorkgroups";
  case Intrinsic::WaveGetLaneCount:
    return "SubgroupSize";
  case Intrinsic::WaveGetLaneIndex:
    return "SubgroupLocalInvocationId";
  case Intrinsic::WaveGetWaveIndex:
    return "SubgroupId";
  case Intrinsic::WaveGetNumWaves:
    return "NumSubgroups";
  default:
    return "";
  }
}
