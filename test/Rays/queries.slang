// REQUIRES: current-driver
// DEFINE: %{query} = shader-run -validate -target spirv,glsl %s scene=%S/Inputs/walls.obj found=zeros:16

RaytracingAccelerationStructure scene;
RWStructuredBuffer<float> found;

RayDesc alongZ(float x, float y) { return { float3(x, y, 0), 0.5, float3(0, 0, 1), 100 }; }

void put<each T : __BuiltinArithmeticType>(expand each T values)
{
    int next = 0;
    expand found[next++] = float(each values);
}

// RUN: %{query} -dispatch nearest -expect found=1,2,0,0.5,0.25,0,0.5,1,3,1
// RUN: %{query} -dispatch nearest -O0 -expect found=1,2,0,0.5,0.25,0,0.5,1,3,1
[shader("compute")]
void nearest()
{
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
    query.TraceRayInline(scene, RAY_FLAG_NONE, 0xFF, alongZ(3, 1));
    query.Proceed();
    let weights = query.CommittedTriangleBarycentrics();
    put(query.CommittedStatus(), query.CommittedRayT(), query.CommittedPrimitiveIndex(), weights.x, weights.y,
        uint(query.CommittedTriangleFrontFace()), query.RayTMin(), query.RayFlags(), query.WorldRayOrigin().x,
        query.WorldRayDirection().z);
}

// RUN: %{query} -dispatch candidates -expect found=2,7,5,3
[shader("compute")]
void candidates()
{
    RayQuery query;
    query.TraceRayInline(scene, RAY_FLAG_FORCE_NON_OPAQUE, 0xFF, alongZ(3, 1));
    int count = 0;
    float sum = 0;
    while (query.Proceed())
    {
        count += int(query.CandidateType() == CANDIDATE_NON_OPAQUE_TRIANGLE);
        sum += query.CandidateTriangleRayT();
        if (query.CandidateTriangleFrontFace())
            query.CommitNonOpaqueTriangleHit();
    }
    put(count, sum, query.CommittedRayT(), query.CommittedPrimitiveIndex());
}

// RUN: %{query} -dispatch procedural scene.boxes=9,9,9,10,10,10,2,0,1,4,2,3 -expect found=2,1.5,1,0
[shader("compute")]
void procedural()
{
    RayQuery<RAY_FLAG_SKIP_TRIANGLES> query;
    query.TraceRayInline(scene, 0, 0xFF, alongZ(3, 1));
    bool isTransparent = true;
    while (query.Proceed())
    {
        isTransparent = query.CandidateProceduralPrimitiveNonOpaque();
        query.CommitProceduralPrimitiveHit(1.5);
    }
    put(query.CommittedStatus(), query.CommittedRayT(), query.CommittedPrimitiveIndex(), uint(isTransparent));
}

// The second copy is twice as wide, and 10 further along x.
// RUN: %{query} -dispatch placed scene.instances=1,0,0,0,0,1,0,0,0,0,1,0,2,0,0,10,0,1,0,0,0,0,1,0 \
// RUN:   -expect found=1,1,3,10,10,0.5,-5,4
[shader("compute")]
void placed()
{
    RayQuery query;
    query.TraceRayInline(scene, 0, 0xFF, alongZ(16, 1));
    query.Proceed();
    put(query.CommittedInstanceID(), query.CommittedInstanceIndex(), query.CommittedObjectRayOrigin().x,
        query.CommittedObjectToWorld3x4()[0][3], query.CommittedObjectToWorld4x3()[3][0],
        query.CommittedWorldToObject3x4()[0][0], query.CommittedWorldToObject3x4()[0][3],
        query.CommittedGetIntersectionTriangleVertexPositions()[2].y);
}

struct Tracer
{
    RayQuery<0> query;
    int count;
    [mutating] void begin(float x) { query.TraceRayInline(scene, 0, 0xFF, alongZ(x, 1)); count++; }
}

RayQuery<0> begun(float x)
{
    RayQuery<0> query;
    query.TraceRayInline(scene, 0, 0xFF, alongZ(x, 1));
    return query;
}

uint finish(inout RayQuery<0> query)
{
    query.Proceed();
    return query.CommittedStatus();
}

static RayQuery<0> shared;

// A query may be a field, a result or a global, and may begin in a branch or a loop.
// RUN: %{query} -dispatch held -expect found=4,6,1,0,1
// RUN: %{query} -dispatch held -O0 -expect found=4,6,1,0,1
[shader("compute")]
void held(uint zero : SV_GroupID)
{
    Tracer tracer;
    tracer.count = 0;
    uint hits = 0;
    for (uint x = zero; x < 6; x++)
    {
        tracer.begin(x + 0.5);
        hits += finish(tracer.query);
    }
    var inside = begun(3), chosen = begun(2);
    if (zero == 0)
        chosen = begun(7);
    shared = begun(3);
    put(hits, tracer.count, finish(inside), finish(chosen), finish(shared));
}

// RUN: shader-run -validate -target spirv,glsl %s found=zeros:2 -dispatch addressed -expect found=2,7 \
// RUN:   address=scene:%S/Inputs/walls.obj handle=scene:0,0,7,9,0,7,0,9,7
[shader("compute")]
void addressed(uniform uint64_t address, uniform RaytracingAccelerationStructure.Handle handle)
{
    for (int i = 0; i < 2; i++)
    {
        RaytracingAccelerationStructure chosen = handle;
        if (i == 0)
            chosen = RaytracingAccelerationStructure(address);
        RayQuery query;
        query.TraceRayInline(chosen, 0, 0xFF, alongZ(3, 1));
        query.Proceed();
        found[i] = query.CommittedRayT();
    }
}

[Differentiable]
float absorbed(float density)
{
    float light = 1;
    RayQuery query;
    no_diff query.TraceRayInline(scene, RAY_FLAG_FORCE_NON_OPAQUE, 0xFF, alongZ(3, 1));
    [MaxIters(4)]
    while (no_diff query.Proceed())
        light *= density * no_diff query.CandidateTriangleRayT();
    return light;
}

// That is 10 times the square of the density. A query cannot be replayed, so its results are kept.
// RUN: %{query} -dispatch derivatives -expect found=90,60,60
// RUN: %{query} -dispatch derivatives -O0 -expect found=90,60,60
[shader("compute")]
void derivatives()
{
    var density = diffPair(3.0);
    bwd_diff(absorbed)(density, 1);
    put(absorbed(3), fwd_diff(absorbed)(diffPair(3.0, 1.0)).d, density.d);
}
