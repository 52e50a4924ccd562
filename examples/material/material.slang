// Recovers a ball's color and roughness maps from how it looks under several lights.
// The picture shows it under a light that the fit never saw.
import adam;
import differentiable_buffer;

static const uint kSize = 160; // The ball is fitted at this size, and shown at kPanelSize.
static const uint kPanelSize = 256;
static const uint kMapSize = 96;
static const uint kLights = 32;
static const float kPi = 3.14159265;

DifferentiableBuffer maps; // Four logits a texel: color and roughness.
RWStructuredBuffer<Adam> optimizer;
RWStructuredBuffer<float> loss;
RWStructuredBuffer<float3> picture;

struct Surface : IDifferentiable
{
    float3 color;
    float roughness;
}

interface IMaterial
{
    [Differentiable]
    Surface at(no_diff float3 normal);
}

// What is to be recovered: glazed blue veins in rough clay.
struct Ceramic : IMaterial
{
    [Differentiable]
    Surface at(no_diff float3 normal)
    {
        let swirl = sin(7.0 * normal.y + 2.5 * sin(4.0 * normal.x + 3.0 * normal.z));
        let glaze = smoothstep(-0.3, 0.3, swirl);
        let color = lerp(float3(0.8, 0.33, 0.1), float3(0.03, 0.16, 0.45), float3(glaze));
        return { color, lerp(0.75, 0.35, glaze) };
    }
}

struct Mapped : IMaterial
{
    [Differentiable]
    Surface at(no_diff float3 normal)
    {
        // Stereographic coordinates give the rim as many texels as the middle.
        let uv = 0.5 + 0.5 * normal.xy / (1.0 + normal.z);
        let texel = 1.0 / (1.0 + exp(-maps.sampleBilinear<4>(uint2(kMapSize), uv)));
        return { texel.rgb, lerp(0.3, 0.9, texel.a) };
    }
}

// Diffuse reflection under a GGX highlight, seen along z.
[Differentiable]
float3 shade(Surface surface, no_diff float3 normal, no_diff float3 toLight)
{
    let lit = saturate(dot(normal, toLight));
    let cosine = dot(normal, normalize(toLight + float3(0.0, 0.0, 1.0)));
    let alpha = surface.roughness * surface.roughness;
    let spread = alpha / (1.0 + (alpha * alpha - 1.0) * cosine * cosine);
    let masking = 0.5 / lerp(2.0 * lit * normal.z, lit + normal.z, alpha);
    return (surface.color + 0.08 * spread * spread * masking) * lit + 0.04 * surface.color;
}

[Differentiable]
float mismatch<M : IMaterial>(M material, no_diff float3 normal)
{
    let guess = material.at(normal);
    let truth = Ceramic().at(normal);
    var sum = 0.0;
    for (uint light = 0; light < kLights; light++)
    {
        // A spiral of lights, from above the ball to its side.
        let tilt = 0.5 * kPi * sqrt((light + 0.5) / kLights);
        let toLight = float3(sin(tilt) * float2(cos(2.4 * light), sin(2.4 * light)), cos(tilt));
        let error = shade(guess, normal, toLight) - shade(truth, normal, toLight);
        sum += dot(error, error);
    }
    return sum / (kLights * kSize * kSize);
}

// The ball's normal at a pixel; z is zero beside the ball.
float3 normalAt(uint2 pixel, uint size)
{
    let xy = 1.08 * (2.0 * (float2(pixel) + 0.5) / size - 1.0);
    return float3(xy, sqrt(saturate(1.0 - dot(xy, xy))));
}

[shader("compute")]
[numthreads(8, 8, 1)]
void differentiate(uint2 pixel : SV_DispatchThreadID)
{
    let normal = normalAt(pixel, kSize);
    if (normal.z > 0.0)
        loss[pixel.y * kSize + pixel.x] = value_and_bwd_diff(mismatch<Mapped>)(Mapped(), normal, 1.0);
}

[shader("compute")]
[numthreads(64, 1, 1)]
void descend(uint i : SV_DispatchThreadID)
{
    maps.values[i] += optimizer[i].step(maps.gradients[i], 0.2, 80.0);
    maps.gradients[i] = 0.0;
}

// The picture has three panels: the start, the result and the target.
void show<M : IMaterial>(M material, uint panel, uint2 pixel)
{
    let normal = normalAt(pixel, kPanelSize);
    var color = float3(0.012);
    if (normal.z > 0.0)
    {
        let ball = shade(material.at(normal), normal, normalize(float3(-0.5, -0.6, 0.7)));
        color = lerp(color, ball, float3(saturate(60.0 * normal.z * normal.z)));
    }
    picture[(3 * pixel.y + panel) * kPanelSize + pixel.x] = pow(color, float3(1.0 / 2.2));
}

[shader("compute")]
[numthreads(8, 8, 1)]
void showStart(uint2 pixel : SV_DispatchThreadID) { show(Mapped(), 0, pixel); }

[shader("compute")]
[numthreads(8, 8, 1)]
void showResultAndTarget(uint2 pixel : SV_DispatchThreadID)
{
    show(Mapped(), 1, pixel);
    show(Ceramic(), 2, pixel);
}
