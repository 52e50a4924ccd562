// No driver that the tests have can run these, so they are only validated.
// RUN: shader-translate %s -target spirv -entry main -o %t.spv && %current-spirv-val %t.spv
// RUN: %if current-driver %{ spirv-dis %t.spv | grep 'OpVariable .* HitObjectAttributeEXT' %}
// RUN: shader-translate %s -target spirv -entry main -capability spvShaderInvocationReorderNV -o %t.spv
// RUN: %spirv-val %t.spv && spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV
// RUN: shader-translate %s -target spirv -entry vendor -o %t.spv && %current-spirv-val %t.spv
// RUN: shader-translate %s -target glsl -entry main | FileCheck %s --check-prefix=EXT
// RUN: shader-translate %s -target glsl -entry vendor | FileCheck %s --check-prefix=NV
// RUN: shader-translate %s -target hlsl -entry main | FileCheck %s --check-prefix=HLSL
// RUN: shader-translate %s -target hlsl -entry fromQuery | FileCheck %s --check-prefix=QUERY
// RUN: shader-translate %s -target spirv -entry shapes -o %t.spv && %current-spirv-val %t.spv
// RUN: shader-translate %s -target glsl -entry shapes | FileCheck %s --check-prefix=SHAPES

RaytracingAccelerationStructure scene;
RWStructuredBuffer<float4> found;
uniform RayDesc ray;
struct Payload { float4 color; }

[shader("raygeneration")]
void main()
{
    Payload payload = { float4(0) };
    HitObject hit = HitObject.MakeNop();
    if (DispatchRaysIndex().x > 0)
        hit = HitObject.TraceRay(scene, 0, 0xFF, 0, 1, 0, ray, payload);
    if (hit.IsNop())
        hit = HitObject.MakeMiss(1, ray);
    ReorderThread(hit, hit.GetInstanceID(), 4);
    ReorderThread(hit.GetShaderTableIndex(), 2);
    HitObject.Invoke(scene, hit, payload);
    if (hit.IsHit())
        payload.color.xy += hit.GetAttributes<BuiltInTriangleIntersectionAttributes>().barycentrics;
    found[hit.GetPrimitiveIndex()] = payload.color + hit.GetRayDesc().TMax + hit.GetObjectToWorld3x4()[1];
}

[shader("raygeneration")]
void vendor()
{
    Payload payload = { float4(0) };
    TraceMotionRay(scene, 0, 0xFF, 0, 1, 0, ray, 0.5, payload);
    let traced = HitObject.TraceMotionRay(scene, 0, 0xFF, 0, 1, 0, ray, 0.5, payload);
    let made = HitObject.MakeHit(7, scene, 1, 2, 3, 4, ray, payload);
    found[made.GetHitKind()] = traced.GetCurrentTime() + traced.GetClusterID() + traced.GetLssPositionsAndRadii()[1];
}

[shader("raygeneration")]
void fromQuery()
{
    RayQuery query;
    query.TraceRayInline(scene, 0, 0xFF, ray);
    query.Proceed();
    var hit = HitObject.FromRayQuery(query);
    hit.SetShaderTableIndex(3);
    found[0] = hit.LoadLocalRootTableConstant(8);
}

[shader("closesthit")]
void shapes(inout Payload payload)
{
    payload.color = IsSphereHit() ? GetSpherePositionAndRadius() : GetLssPositionsAndRadii()[0];
    payload.color += GetClusterID() + RayCurrentTime() + HitTriangleVertexPosition(1).x;
}

// SPIRV: OpExtension "SPV_NV_shader_invocation_reorder"
// SPIRV: OpVariable {{.*}} HitObjectAttributeNV
// SPIRV: OpHitObjectRecordEmptyNV [[HIT:%[a-z0-9_]+]]
// SPIRV: OpHitObjectTraceRayNV [[HIT]]
// SPIRV: OpHitObjectRecordMissNV [[HIT]]
// SPIRV: OpReorderThreadWithHitObjectNV [[HIT]]

// EXT: hitObjectEXT hit;
// EXT: hitObjectTraceRayEXT(hit, scene,
// EXT: reorderThreadEXT(hit,
// EXT: hitObjectGetAttributesEXT(hit, 0);

// NV: traceRayMotionNV(scene,
// NV: hitObjectRecordHitWithIndexNV(made, scene, 1, 3, 2, 4u, 7u,

// HLSL: hit = dx::HitObject::TraceRay(scene,
// HLSL: dx::MaybeReorderThread(hit, hit.GetInstanceID(), 4u);
// HLSL: dx::HitObject::Invoke(hit,

// QUERY:      hit = dx::HitObject::FromRayQuery(query);
// QUERY-NEXT: hit.SetShaderTableIndex(3u);

// SHAPES: gl_HitIsSphereNV ?
