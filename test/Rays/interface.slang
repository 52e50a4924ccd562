// What a host depends on. The values are slangc's.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: shader-translate %s -target hlsl | FileCheck %s --check-prefix=HLSL
// RUN: shader-translate %s -target hlsl -profile lib_6_7 | FileCheck %s --check-prefix=QUALIFIED
// RUN: shader-translate %s -target glsl -entry generate -o %t.rgen && %glslang %t.rgen
// RUN: shader-translate %s -target glsl -entry shade -o %t.rchit && %glslang %t.rchit
// RUN: shader-translate %s -target glsl -entry cut -o %t.rahit && %glslang %t.rahit
// RUN: shader-translate %s -target glsl -entry intersect -o %t.rint && %glslang %t.rint
// RUN: shader-translate %s -target glsl -entry miss -o %t.rmiss && %glslang %t.rmiss
// RUN: shader-translate %s -target glsl -entry tint -o %t.rcall && %glslang %t.rcall

// The IR survives a round trip.
// RUN: shader-translate -import-slang %s | shader-opt | shader-opt | FileCheck %s --check-prefix=IR
// IR: slangir.ray trace({{.*}}) : (!slangir.acceleration_structure,

struct Payload { float4 color; bool isHit; }
struct Attributes { float2 place; }
struct Record { float gain; float offsets[2]; }

RWStructuredBuffer<float4> found;
RaytracingAccelerationStructure scenes[2];
[[vk::shader_record]] ConstantBuffer<Record> record;
[[vk::binding(3, 1)]] RaytracingAccelerationStructure blockers;

[shader("raygeneration")]
void generate(uniform float gain, uniform float offsets[2])
{
    Payload payload = {};
    RayDesc ray = { float3(DispatchRaysIndex()), offsets[1], float3(0, 0, 1), gain };
    TraceRay(scenes[1], RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES, 0xFF, 0, 1, 0, ray, payload);
    CallShader(0, payload.color);
    found[0] = payload.color;
}

[shader("closesthit")]
void shade(inout Payload payload, BuiltInTriangleIntersectionAttributes hit)
{
    RayQuery<RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH> query;
    query.TraceRayInline(blockers, 0, 0xFF, { WorldRayOrigin(), 0, WorldRayDirection(), RayTCurrent() });
    while (query.Proceed())
        query.CommitNonOpaqueTriangleHit();
    payload.isHit = query.CommittedStatus() == COMMITTED_TRIANGLE_HIT;
    payload.color = ObjectToWorld3x4()[InstanceID()] * record.gain + record.offsets[1] + hit.barycentrics.x;
}

[shader("anyhit")]
void cut(inout Payload payload, Attributes hit)
{
    payload.isHit = true;
    if (hit.place.x > 0)
        IgnoreHit();
    AcceptHitAndEndSearch();
}

[shader("intersection")]
void intersect() { ReportHit(RayTMin(), GeometryIndex(), Attributes(ObjectRayOrigin().xy)); }

[shader("miss")]
void miss(out Payload payload) { payload = {}; }

[shader("callable")]
void tint(inout float4 color) { color *= 2; }

// CHECK: raygeneration: handle 0.1, record {0 4[4]}, storage 0.0 {0[16]}
// CHECK: closesthit: handle 1.3, record {0 16[16]}
// CHECK: scenes descriptorTableSlot:1
// CHECK: record shaderRecord:0 {gain 0+4, offsets 16+32}
// CHECK: payload rayPayload:0x2 {color rayPayload:0, isHit rayPayload:1}
// CHECK: hit hitAttributes:0 {place hitAttributes:0}
// CHECK: color callablePayload:0

// HLSL: RaytracingAccelerationStructure scenes[2] : register(t0);
// HLSL: struct Payload {
// HLSL: [shader("raygeneration")]
// HLSL: TraceRay(scenes[1], 512u, 255u, 0u, 1u, 0u, ray, {{.*}});
// HLSL: CallShader(0u, {{.*}});
// HLSL: void shade(inout Payload {{.*}}, BuiltInTriangleIntersectionAttributes{{.*}} hit)
// HLSL: query.TraceRayInline(blockers, 4u, 255u, ray);
// HLSL: IgnoreHit();
// HLSL: ReportHit(RayTMin(), GeometryIndex(), {{.*}});
// HLSL: void tint(inout Payload{{.*}} color)

// QUALIFIED:      struct [raypayload] Payload {
// QUALIFIED-NEXT: float4 color : read(caller, anyhit, closesthit, miss) : write(caller, anyhit, closesthit, miss);
// QUALIFIED-NOT:  raypayload
