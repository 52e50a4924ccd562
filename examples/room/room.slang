// Recovers the colors of a room's tiles from one picture, by differentiating a path tracer.
// Rays are traced with queries, whose results the backward pass keeps on its tape.
import adam;
import differentiable_buffer;

static const uint kSize = 256;
static const uint kTiles = 8; // Along each edge of a face.
static const uint kBounces = 3;
static const float3 kLamp = float3(0.0, 0.55, 0.45);

RaytracingAccelerationStructure scene;
StructuredBuffer<float3> corners; // Three a triangle, and two triangles a face.
DifferentiableBuffer tiles;       // Three logits a tile.
RWStructuredBuffer<Adam> optimizer;
RWStructuredBuffer<uint> steps;
RWStructuredBuffer<float> loss;
RWStructuredBuffer<float3> picture;
uniform uint samples;

interface IMaterial
{
    [Differentiable]
    float3 colorOf(uint tile);
}

// What is to be recovered.
struct Glazed : IMaterial
{
    [Differentiable]
    float3 colorOf(uint tile)
    {
        let face = tile / (kTiles * kTiles);
        let x = tile % kTiles, y = tile / kTiles % kTiles;
        let white = float3(0.75), blue = float3(0.1, 0.25, 0.7);
        switch (face)
        {
        case 0: return (x + y) % 2 == 0 ? white : float3(0.15);
        case 1: return white;
        case 2: return (min(x, 7 - x) + min(y, 7 - y)) % 3 == 0 ? blue : white;
        case 3: return float3(0.75, 0.1, 0.08);
        case 4: return float3(0.12, 0.6, 0.15);
        default: return face < 10 ? float3(0.8, 0.55, 0.1) : y % 4 < 2 ? blue : white;
        }
    }
}

struct Fitted : IMaterial
{
    [Differentiable]
    float3 colorOf(uint tile) { return 1.0 / (1.0 + exp(-tiles.loadVector<3>(tile))); }
}

float random(inout uint state)
{
    state = state * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737u;
    return float(word >> 8) * 0x1p-24;
}

struct Hit
{
    float3 position;
    float3 normal;
    uint tile;
}

Optional<Hit> trace(float3 origin, float3 direction, float reach)
{
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
    query.TraceRayInline(scene, RAY_FLAG_NONE, 0xFF, { origin, 1e-3, direction, reach });
    query.Proceed();
    if (query.CommittedStatus() == COMMITTED_NOTHING)
        return none;
    let triangle = query.CommittedPrimitiveIndex();
    let first = corners[3 * triangle];
    let normal = normalize(cross(corners[3 * triangle + 1] - first, corners[3 * triangle + 2] - first));
    let b = query.CommittedTriangleBarycentrics();
    let uv = triangle % 2 == 0 ? float2(b.x + b.y, b.y) : float2(b.x, b.x + b.y);
    let cell = min(uint2(uv * kTiles), kTiles - 1);
    return Hit(origin + query.CommittedRayT() * direction, faceforward(normal, direction, normal),
               (triangle / 2 * kTiles + cell.y) * kTiles + cell.x);
}

float lampLight(Hit hit)
{
    let toLamp = kLamp - hit.position;
    if (trace(hit.position, toLamp, 1.0).hasValue)
        return 0.0;
    return 1.6 * saturate(dot(hit.normal, normalize(toLamp))) / (0.8 + dot(toLamp, toLamp));
}

// A direction in which a matte surface scatters light.
float3 scatter(float3 normal, inout uint seed)
{
    let z = 2.0 * random(seed) - 1.0, angle = 6.2831853 * random(seed);
    return normalize(1.001 * normal + float3(sqrt(1.0 - z * z) * float2(cos(angle), sin(angle)), z));
}

// The light along one random path through a pixel.
[Differentiable]
float3 follow<M : IMaterial>(M material, uint2 pixel, uint sample)
{
    var seed = (sample * kSize + pixel.y) * kSize + pixel.x;
    seed *= 2654435761u + 2 * seed;
    let spot = (float2(pixel) + no_diff float2(random(seed), random(seed))) / kSize - 0.5;
    var origin = float3(0.0, 0.0, 3.6), direction = float3(spot.x, -spot.y, -1.32);
    var tint = float3(1.0), light = float3(0.0);
    for (uint bounce = 0; bounce < kBounces; bounce++)
    {
        let found = no_diff trace(origin, direction, 10.0);
        if (!found.hasValue)
            break;
        tint *= material.colorOf(found.value.tile);
        light += tint * no_diff lampLight(found.value);
        origin = found.value.position;
        direction = no_diff scatter(found.value.normal, seed);
    }
    return light;
}

// The picture has three panels: the start, the result and the target.
uint place(uint panel, uint2 pixel) { return (3 * pixel.y + panel) * kSize + pixel.x; }

[shader("compute")]
[numthreads(8, 8, 1)]
void differentiate(uint2 thread : SV_DispatchThreadID)
{
    // Each step takes a quarter of the pixels.
    let step = steps[0];
    let pixel = 2 * thread + uint2(step % 2, step / 2 % 2);
    // The error and its derivative take different paths, or their noise would bias the product.
    let target = pow(picture[place(2, pixel)], 2.2);
    let error = follow(Fitted(), pixel, samples + 2 * step) - target;
    let other = value_and_bwd_diff(follow<Fitted>)(Fitted(), pixel, samples + 2 * step + 1, error);
    loss[thread.y * kSize / 2 + thread.x] = dot(error, other - target) / (kSize * kSize / 4);
}

[shader("compute")]
[numthreads(64, 1, 1)]
void descend(uint i : SV_DispatchThreadID)
{
    tiles.values[i] += optimizer[i].step(tiles.gradients[i], 0.15, 40.0);
    tiles.gradients[i] = 0.0;
    if (i == 0)
        steps[0]++;
}

void show<M : IMaterial>(M material, uint panel, uint2 pixel)
{
    var sum = float3(0.0);
    for (uint sample = 0; sample < samples; sample++)
        sum += follow(material, pixel, sample);
    picture[place(panel, pixel)] = pow(sum / samples, 1.0 / 2.2);
}

[shader("compute")]
[numthreads(8, 8, 1)]
void showStartAndTarget(uint2 pixel : SV_DispatchThreadID)
{
    show(Fitted(), 0, pixel);
    show(Glazed(), 2, pixel);
}

[shader("compute")]
[numthreads(8, 8, 1)]
void showResult(uint2 pixel : SV_DispatchThreadID) { show(Fitted(), 1, pixel); }
