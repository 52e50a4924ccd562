// Ray tracing: scenes, rays, and what the six stages of a pipeline do with them.

typedef uint RAY_FLAG;
static const RAY_FLAG RAY_FLAG_NONE = 0;
static const RAY_FLAG RAY_FLAG_FORCE_OPAQUE = 0x01;
static const RAY_FLAG RAY_FLAG_FORCE_NON_OPAQUE = 0x02;
static const RAY_FLAG RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH = 0x04;
static const RAY_FLAG RAY_FLAG_SKIP_CLOSEST_HIT_SHADER = 0x08;
static const RAY_FLAG RAY_FLAG_CULL_BACK_FACING_TRIANGLES = 0x10;
static const RAY_FLAG RAY_FLAG_CULL_FRONT_FACING_TRIANGLES = 0x20;
static const RAY_FLAG RAY_FLAG_CULL_OPAQUE = 0x40;
static const RAY_FLAG RAY_FLAG_CULL_NON_OPAQUE = 0x80;
static const RAY_FLAG RAY_FLAG_SKIP_TRIANGLES = 0x100;
static const RAY_FLAG RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES = 0x200;
static const RAY_FLAG RAY_FLAG_FORCE_OMM_2_STATE = 0x400;

static const uint HIT_KIND_TRIANGLE_FRONT_FACE = 254;
static const uint HIT_KIND_TRIANGLE_BACK_FACE = 255;

struct RayDesc {
  float3 Origin;
  float TMin;
  float3 Direction;
  float TMax;
}

struct BuiltInTriangleIntersectionAttributes { float2 barycentrics; }

__intrinsic_type(acceleration_structure)
struct RaytracingAccelerationStructure : __AccelerationStructure {
  [ForceInline] __init(uint64_t address) { this = __bitcast<This>(__bitcast<uint2>(address)); }
}

// The operations take a ray in parts. A payload goes in and comes out as a value.
#define RAY_PARAMETERS float3 origin, float tMin, float3 direction, float tMax
#define RAY_PARTS(ray) ray.Origin, ray.TMin, ray.Direction, ray.TMax
#define TRACE_PARAMETERS                                                       \
  RaytracingAccelerationStructure scene, uint flags, uint mask, uint offset, uint stride, uint miss
#define TRACE_ARGUMENTS scene, flags, mask, offset, stride, miss

// NVIDIA's spheres and linear swept spheres.
#define SPHERE_FUNCTIONS                                                       \
  __intrinsic_op(ray_cluster_id) int GetClusterID();                           \
  __intrinsic_op(ray_is_sphere) bool IsSphereHit();                            \
  __intrinsic_op(ray_is_swept) bool IsLssHit();                                \
  __intrinsic_op(ray_sphere_position) float3 __getSpherePosition();            \
  __intrinsic_op(ray_sphere_radius) float __getSphereRadius();                 \
  __intrinsic_op(ray_swept_positions) Array<float3, 2> __getSweptPositions();  \
  __intrinsic_op(ray_swept_radii) Array<float, 2> __getSweptRadii();           \
  [ForceInline] float4 GetSpherePositionAndRadius() {                          \
    return float4(__getSpherePosition(), __getSphereRadius());                 \
  }                                                                            \
  [ForceInline] float2x4 GetLssPositionsAndRadii() {                           \
    let ends = __getSweptPositions();                                          \
    let radii = __getSweptRadii();                                             \
    return float2x4(float4(ends[0], radii[0]), float4(ends[1], radii[1]));     \
  }

#include "rays/pipeline.slangh"
#include "rays/queries.slangh"
#include "rays/hit-objects.slangh"
