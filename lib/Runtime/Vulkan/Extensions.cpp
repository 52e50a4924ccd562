// This follows the "SPIR-V Environment" appendix of the Vulkan specification.

#include "Extensions.h"

#include "Loader.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shader::runtime;

#define FEATURES(NAME) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##NAME

// A structure that is newer than Debian 12's headers is given by its number.
static constexpr Extension extensionTable[] = {
    {"SPV_KHR_16bit_storage SPV_KHR_8bit_storage SPV_KHR_device_group "
     "SPV_KHR_float_controls SPV_KHR_integer_dot_product SPV_KHR_multiview "
     "SPV_KHR_no_integer_wrap_decoration SPV_KHR_non_semantic_info "
     "SPV_KHR_physical_storage_buffer SPV_EXT_physical_storage_buffer "
     "SPV_KHR_shader_draw_parameters SPV_KHR_storage_buffer_storage_class "
     "SPV_KHR_terminate_invocation SPV_KHR_variable_pointers "
     "SPV_KHR_vulkan_memory_model SPV_EXT_demote_to_helper_invocation "
     "SPV_EXT_descriptor_indexing"},
    {"SPV_EXT_shader_atomic_float_add", "VK_EXT_shader_atomic_float",
     FEATURES(SHADER_ATOMIC_FLOAT_FEATURES_EXT),
     "shaderBufferFloat32Atomics shaderBufferFloat32AtomicAdd "
     "shaderBufferFloat64Atomics shaderBufferFloat64AtomicAdd "
     "shaderSharedFloat32Atomics shaderSharedFloat32AtomicAdd "
     "shaderSharedFloat64Atomics shaderSharedFloat64AtomicAdd "
     "shaderImageFloat32Atomics shaderImageFloat32AtomicAdd"},
    {"SPV_EXT_shader_atomic_float_min_max SPV_EXT_shader_atomic_float16_add",
     "VK_EXT_shader_atomic_float2",
     FEATURES(SHADER_ATOMIC_FLOAT_2_FEATURES_EXT),
     "shaderBufferFloat16Atomics shaderBufferFloat16AtomicAdd "
     "shaderBufferFloat16AtomicMinMax shaderBufferFloat32AtomicMinMax "
     "shaderBufferFloat64AtomicMinMax shaderSharedFloat16Atomics "
     "shaderSharedFloat16AtomicAdd shaderSharedFloat16AtomicMinMax "
     "shaderSharedFloat32AtomicMinMax shaderSharedFloat64AtomicMinMax "
     "shaderImageFloat32AtomicMinMax"},
    {"SPV_EXT_shader_image_int64", "VK_EXT_shader_image_atomic_int64",
     FEATURES(SHADER_IMAGE_ATOMIC_INT64_FEATURES_EXT),
     "shaderImageInt64Atomics"},
    {"SPV_KHR_shader_clock", "VK_KHR_shader_clock",
     FEATURES(SHADER_CLOCK_FEATURES_KHR)},
    {"SPV_KHR_fragment_shader_barycentric",
     "VK_KHR_fragment_shader_barycentric",
     FEATURES(FRAGMENT_SHADER_BARYCENTRIC_FEATURES_KHR),
     "fragmentShaderBarycentric"},
    {"SPV_EXT_mesh_shader", "VK_EXT_mesh_shader",
     FEATURES(MESH_SHADER_FEATURES_EXT), "taskShader meshShader"},
    {"SPV_KHR_fragment_shading_rate", "VK_KHR_fragment_shading_rate",
     FEATURES(FRAGMENT_SHADING_RATE_FEATURES_KHR)},
    {"SPV_EXT_fragment_shader_interlock", "VK_EXT_fragment_shader_interlock",
     FEATURES(FRAGMENT_SHADER_INTERLOCK_FEATURES_EXT),
     "fragmentShaderSampleInterlock fragmentShaderPixelInterlock"},
    {"SPV_KHR_compute_shader_derivatives", "VK_KHR_compute_shader_derivatives",
     FEATURES(COMPUTE_SHADER_DERIVATIVES_FEATURES_NV),
     "computeDerivativeGroupQuads computeDerivativeGroupLinear"},
    {"SPV_NV_compute_shader_derivatives", "VK_NV_compute_shader_derivatives",
     FEATURES(COMPUTE_SHADER_DERIVATIVES_FEATURES_NV),
     "computeDerivativeGroupQuads computeDerivativeGroupLinear"},
    {"SPV_KHR_workgroup_memory_explicit_layout",
     "VK_KHR_workgroup_memory_explicit_layout",
     FEATURES(WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR)},
    {"SPV_KHR_subgroup_uniform_control_flow",
     "VK_KHR_shader_subgroup_uniform_control_flow",
     FEATURES(SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_FEATURES_KHR)},
    {"", "VK_KHR_deferred_host_operations"},
    {"", "VK_KHR_acceleration_structure",
     FEATURES(ACCELERATION_STRUCTURE_FEATURES_KHR), "accelerationStructure"},
    {"SPV_KHR_ray_query", "VK_KHR_ray_query", FEATURES(RAY_QUERY_FEATURES_KHR)},
    {"SPV_KHR_ray_tracing", "VK_KHR_ray_tracing_pipeline",
     FEATURES(RAY_TRACING_PIPELINE_FEATURES_KHR), "rayTracingPipeline"},
    {"SPV_KHR_ray_tracing_position_fetch", "VK_KHR_ray_tracing_position_fetch",
     1000481000, "rayTracingPositionFetch"},
    {"SPV_NV_shader_invocation_reorder", "VK_NV_ray_tracing_invocation_reorder",
     1000490000},
    {"SPV_EXT_shader_invocation_reorder",
     "VK_EXT_ray_tracing_invocation_reorder", 1000581000},
    {"SPV_KHR_cooperative_matrix", "VK_KHR_cooperative_matrix", 1000506000},
    {"SPV_NV_cooperative_vector", "VK_NV_cooperative_vector", 1000491000},
    {"SPV_KHR_quad_control", "VK_KHR_shader_quad_control", 1000235000},
    {"SPV_KHR_subgroup_rotate", "VK_KHR_shader_subgroup_rotate", 1000416000},
    {"SPV_KHR_maximal_reconvergence", "VK_KHR_shader_maximal_reconvergence",
     1000434000},
    {"SPV_KHR_float_controls2", "VK_KHR_shader_float_controls2", 1000528000},
    {"SPV_KHR_expect_assume", "VK_KHR_shader_expect_assume", 1000544000},
    {"SPV_KHR_relaxed_extended_instruction",
     "VK_KHR_shader_relaxed_extended_instruction", 1000558000},
    {"SPV_EXT_fragment_fully_covered", "VK_EXT_conservative_rasterization"},
    {"SPV_EXT_shader_stencil_export", "VK_EXT_shader_stencil_export"},
    {"SPV_EXT_shader_viewport_index_layer",
     "VK_EXT_shader_viewport_index_layer"},
    {"SPV_KHR_post_depth_coverage", "VK_EXT_post_depth_coverage"},
    {"SPV_KHR_shader_ballot", "VK_EXT_shader_subgroup_ballot"},
    {"SPV_KHR_subgroup_vote", "VK_EXT_shader_subgroup_vote"},
    {"SPV_NV_shader_subgroup_partitioned", "VK_NV_shader_subgroup_partitioned"},
    {"SPV_GOOGLE_decorate_string", "VK_GOOGLE_decorate_string"},
    {"SPV_GOOGLE_hlsl_functionality1", "VK_GOOGLE_hlsl_functionality1"},
    {"SPV_GOOGLE_user_type", "VK_GOOGLE_user_type"},
};

#undef FEATURES

ArrayRef<Extension> shader::runtime::getExtensions() { return extensionTable; }

const Extension *shader::runtime::findExtension(StringRef spirvName) {
  for (const Extension &extension : extensionTable)
    for (StringRef name : split(extension.spirvNames, ' '))
      if (name == spirvName)
        return &extension;
  return nullptr;
}
