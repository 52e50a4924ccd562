// Each of the six stages runs.
// REQUIRES: current-driver
// DEFINE: %{trace} = shader-run -validate -target spirv,glsl %s scene=%S/Inputs/walls.obj found=zeros:3

RaytracingAccelerationStructure scene;
RWStructuredBuffer<float4> found;
uniform uint flags;

struct [raypayload] Payload
{
    float4 value : read(caller, anyhit) : write(caller, closesthit, anyhit, miss);
}

// The three rays begin at x = 0.5, 3 and 5.5. The last passes the walls.
RayDesc getRay() { return { float3(0.5 + 2.5 * DispatchRaysIndex().x, 1, 0), 0.5, float3(0, 0, 1), 100 }; }

[shader("raygeneration")]
void generate()
{
    Payload payload = { float4(0) };
    TraceRay(scene, flags, 0xFF, 0, 1, 0, getRay(), payload);
    found[DispatchRaysIndex().x] = payload.value;
}

[shader("miss")]
void miss(inout Payload payload)
{
    payload.value.xyz = float3(-RayTCurrent(), WorldRayOrigin().x, DispatchRaysDimensions().x);
}

// RUN: %{trace} flags=0 -trace generate,miss,closest:3 -expect found=2,1,0.125,0,2,0,0.5,0,-100,5.5,3,0
// RUN: %{trace} flags=0 -trace generate,miss,closest:3 -O0 -expect found=2,1,0.125,0,2,0,0.5,0,-100,5.5,3,0
[shader("closesthit")]
void closest(inout Payload payload, BuiltInTriangleIntersectionAttributes hit)
{
    payload.value.xyz = float3(RayTCurrent(), PrimitiveIndex(), hit.barycentrics.x);
}

void skipBackFaces()
{
    if (HitKind() == HIT_KIND_TRIANGLE_BACK_FACE)
        IgnoreHit();
}

// What is written before the shader ends early is kept.
// RUN: %{trace} flags=2 -trace generate,miss,closest+filter:2 -expect found=5,2,0.125,7,5,3,0.25,7
[shader("anyhit")]
void filter(inout Payload payload, BuiltInTriangleIntersectionAttributes hit)
{
    payload.value.w += RayTCurrent();
    skipBackFaces();
}

// RUN: %{trace} flags=2 -trace generate,miss,stop:2 -expect found=0,0,0,1,0,0,0,1
[shader("anyhit")]
void stop(inout Payload payload, BuiltInTriangleIntersectionAttributes hit)
{
    payload.value.w++;
    AcceptHitAndEndSearch();
    payload.value.w = -1;
}

struct BallHit { float3 normal; }

// The entry point's uniforms are its shader record.
// RUN: %{trace} flags=0 scene.boxes=4.5,0,7,6.5,2,9 center=5.5,1,8 radius=0.75 \
// RUN:   -trace generate,miss,closest,ball+shadeBall:3 -expect found=2,1,0.125,0,2,0,0.5,0,7.25,9,-1,0
[shader("intersection")]
void ball(uniform float3 center, uniform float radius)
{
    let offset = ObjectRayOrigin() - center;
    let middle = -dot(offset, ObjectRayDirection());
    let t = middle - sqrt(middle * middle - dot(offset, offset) + radius * radius);
    ReportHit(t, 9, BallHit((offset + t * ObjectRayDirection()) / radius));
}

[shader("closesthit")]
void shadeBall(inout Payload payload, BallHit hit)
{
    payload.value.xyz = float3(RayTCurrent(), HitKind(), hit.normal.z);
}

// RUN: %{trace} flags=0 record.factor=10 -trace generate,miss,relay,scale,negate -expect found=-50,-20,-1.25,0
[shader("closesthit")]
void relay(inout Payload payload, BuiltInTriangleIntersectionAttributes hit)
{
    // The ray goes on from the first wall to the second.
    if (RayTCurrent() > 2)
    {
        payload.value.xyz = float3(RayTCurrent(), PrimitiveIndex(), hit.barycentrics.x);
        return;
    }
    TraceRay(scene, 0, 0xFF, 0, 1, 0, { WorldRayOrigin(), 3, WorldRayDirection(), 100 }, payload);
    CallShader(0, payload.value);
    CallShader(1, payload.value);
}

struct Record { float factor; }
[[vk::shader_record]] ConstantBuffer<Record> record;

[shader("callable")]
void scale(inout float4 value) { value *= record.factor; }

[shader("callable")]
void negate(inout float4 value) { value = -value; }

// RUN: %{trace} flags=0 -trace generate,miss,corner -expect found=0,4,2,0
[shader("closesthit")]
void corner(inout Payload payload) { payload.value.xyz = HitTriangleVertexPosition(2); }

[Differentiable]
float attenuate(float density)
{
    Payload payload = { float4(0) };
    no_diff TraceRay(scene, 0, 0xFF, 0, 1, 0, no_diff getRay(), payload);
    return density * density * payload.value.x;
}

[shader("closesthit")]
void count(inout Payload payload)
{
    payload.value.x = RayTCurrent();
    found[0].w++;
}

// The backward pass needs the payload, but does not trace again.
// RUN: %{trace} -trace differentiate,miss,count -expect found=18,12,0,1
[shader("raygeneration")]
void differentiate()
{
    var density = diffPair(3.0);
    let value = value_and_bwd_diff(attenuate)(density, 1);
    found[0].xy = float2(value, density.d);
}

// RUN: not %{trace} flags=0 -trace miss 2>&1 | FileCheck %s --check-prefix=FIRST
// FIRST: error: 'miss' comes first, so it must be a ray generation shader
// RUN: not %{trace} flags=0 -trace generate,generate 2>&1 | FileCheck %s --check-prefix=SECOND
// SECOND: error: 'generate' is a second ray generation shader
// RUN: not %{trace} flags=0 -trace generate,miss+closest 2>&1 | FileCheck %s --check-prefix=JOIN
// RUN: not %{trace} flags=0 -trace generate,closest+count 2>&1 | FileCheck %s --check-prefix=JOIN
// JOIN: cannot join that group
// RUN: not %{trace} flags=0 -trace +generate 2>&1 | FileCheck %s --check-prefix=EMPTY
// EMPTY: error: {{.*}}something like generate,miss
// RUN: not shader-run %s -device cpu -trace generate 2>&1 | FileCheck %s --check-prefix=CPU
// CPU: error: cannot run on cpu: only Vulkan traces rays
