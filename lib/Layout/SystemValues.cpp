// The table of `SV_` semantics.

#include "ShaderDialect/Layout/SystemValues.h"

using namespace mlir;
using namespace mlir::slangir;

namespace {

using enum SystemValue::Scalar;
using enum SystemValue::Shape;
using enum Stage;
constexpr bool in = false;
constexpr bool out = true;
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
  {"SV_DispatchThreadID", Compute, in, UInt, 3, "GlobalInvocationId", "gl_GlobalInvocationID"},
  {"SV_GroupID", Compute, in, UInt, 3, "WorkgroupId", "gl_WorkGroupID"},
  {"SV_GroupThreadID", Compute, in, UInt, 3, "LocalInvocationId", "gl_LocalInvocationID"},
  {"SV_GroupIndex", Compute, in, UInt, 1, "LocalInvocationIndex", "gl_LocalInvocationIndex"},
  {"SV_DeviceIndex", Compute, in, Int, 1, "DeviceIndex", "gl_DeviceIndex", devices, Plain, "", notInHLSL},
  {"SV_WaveIndex", Compute, in, UInt, 1, "SubgroupId", "gl_SubgroupID", subgroup, Plain, "", notInHLSL},
  {"SV_WaveLaneIndex", Compute, in, UInt, 1, "SubgroupLocalInvocationId", "gl_SubgroupInvocationID", subgroup, Plain, "", notInHLSL},
  {"SV_WaveLaneCount", Compute, in, UInt, 1, "SubgroupSize", "gl_SubgroupSize", subgroup, Plain, "", notInHLSL},

  {"SV_VertexID", Vertex, in, Int, 1, "VertexIndex", "gl_VertexIndex", "", Plain, "SV_StartVertexLocation"},
  {"SV_InstanceID", Vertex, in, Int, 1, "InstanceIndex", "gl_InstanceIndex", "", Plain, "SV_StartInstanceLocation"},
  {"SV_VulkanVertexID", Vertex, in, Int, 1, "VertexIndex", "gl_VertexIndex", "", Plain, "", notInHLSL},
  {"SV_VulkanInstanceID", Vertex, in, Int, 1, "InstanceIndex", "gl_InstanceIndex", "", Plain, "", notInHLSL},
  {"SV_StartVertexLocation", Vertex, in, Int, 1, "BaseVertex", "gl_BaseVertexARB", draw, Plain, "", 608},
  {"SV_StartInstanceLocation", Vertex, in, Int, 1, "BaseInstance", "gl_BaseInstanceARB", draw, Plain, "", 608},
  {"SV_DrawIndex", Vertex, in, Int, 1, "DrawIndex", "gl_DrawIDARB", draw, Plain, "", notInHLSL},
  {"SV_ViewID", Vertex, in, Int, 1, "ViewIndex", "gl_ViewIndex", "GL_EXT_multiview", Plain, "", 601},
  {"SV_DeviceIndex", Vertex, in, Int, 1, "DeviceIndex", "gl_DeviceIndex", devices, Plain, "", notInHLSL},
  {"SV_WaveLaneIndex", Vertex, in, UInt, 1, "SubgroupLocalInvocationId", "gl_SubgroupInvocationID", subgroup, Plain, "", notInHLSL},
  {"SV_WaveLaneCount", Vertex, in, UInt, 1, "SubgroupSize", "gl_SubgroupSize", subgroup, Plain, "", notInHLSL},

  {"SV_Position", Vertex, out, Float, 4, "Position", "gl_Position"},
  {"SV_PointSize", Vertex, out, Float, 1, "PointSize", "gl_PointSize", "", Plain, "", notInHLSL},
  {"SV_ClipDistance", Vertex, out, Float, 4, "ClipDistance", "gl_ClipDistance", "", Joined},
  {"SV_CullDistance", Vertex, out, Float, 4, "CullDistance", "gl_CullDistance", "", Joined},
  {"SV_RenderTargetArrayIndex", Vertex, out, Int, 1, "Layer", "gl_Layer", layers},
  {"SV_ViewportArrayIndex", Vertex, out, Int, 1, "ViewportIndex", "gl_ViewportIndex", layers},
  {"SV_ShadingRate", Vertex, out, Int, 1, "PrimitiveShadingRateKHR", "gl_PrimitiveShadingRateEXT", rate, Plain, "", 604},
  {"SV_InstanceID", Vertex, out, Int, 1, "", ""},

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
  {"SV_ViewID", Fragment, in, Int, 1, "ViewIndex", "gl_ViewIndex", "GL_EXT_multiview", Plain, "", 601},
  {"SV_DeviceIndex", Fragment, in, Int, 1, "DeviceIndex", "gl_DeviceIndex", devices, Plain, "", notInHLSL},
  {"SV_WaveLaneIndex", Fragment, in, UInt, 1, "SubgroupLocalInvocationId", "gl_SubgroupInvocationID", subgroup, Plain, "", notInHLSL},
  {"SV_WaveLaneCount", Fragment, in, UInt, 1, "SubgroupSize", "gl_SubgroupSize", subgroup, Plain, "", notInHLSL},
  {"SV_InstanceID", Fragment, in, Int, 1, "", ""},

  {"SV_Target", Fragment, out, Float, 4, "", ""},
  {"SV_Depth", Fragment, out, Float, 1, "FragDepth", "gl_FragDepth"},
  {"SV_DepthGreaterEqual", Fragment, out, Float, 1, "FragDepth", "gl_FragDepth"},
  {"SV_DepthLessEqual", Fragment, out, Float, 1, "FragDepth", "gl_FragDepth"},
  {"SV_Coverage", Fragment, out, Int, 1, "SampleMask", "gl_SampleMask", "", Wrapped},
  {"SV_StencilRef", Fragment, out, Int, 1, "FragStencilRefEXT", "gl_FragStencilRefARB", "GL_ARB_shader_stencil_export"},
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
  return components == 1 || shape == Joined ? type
                                            : VecType::get(type, components);
}

bool SystemValue::accepts(Type type) const {
  if (auto array = dyn_cast<ArrayType>(type); array && shape == Joined)
    return array.isSized() && isa<FloatType>(array.getElementType());
  if (auto vector = dyn_cast<VecType>(type)) {
    if (vector.getSize() > components)
      return false;
    type = vector.getElementType();
  }
  return scalar == Float ? isa<FloatType>(type) : isa<IntegerType>(type);
}

const SystemValue *slangir::lookupSystemValue(StringRef semantic, Stage stage,
                                              bool isOutput) {
  const SystemValue *row = llvm::find_if(table, [&](const SystemValue &value) {
    return value.stage == stage && value.isOutput == isOutput &&
           value.semantic.equals_insensitive(semantic);
  });
  return row == std::end(table) ? nullptr : row;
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
