// Paints a picture with 2D Gaussians, by gradient descent on their positions, shapes and colors.
import adam;
import differentiable_buffer;

static const uint kSize = 96; // The picture is fitted at this size, and shown at kPanelSize.
static const uint kPanelSize = 256;
static const uint kGrid = 12; // There are 12 by 12 splats.
static const uint kFloatsPerSplat = 9;

Sampler2D target;
DifferentiableBuffer splats;
RWStructuredBuffer<Adam> optimizer;
RWStructuredBuffer<float> loss;
RWStructuredBuffer<float3> picture;

// How a splat fades with the squared distance from its center, in units of its own size.
interface IFalloff
{
    static bool reaches(float distance2);

    [Differentiable]
    static float weight(float distance2);
}

struct Gaussian : IFalloff
{
    static bool reaches(float distance2) { return distance2 < 9.0; }

    // Lowered to end at zero, so that the cut leaves no rim.
    [Differentiable]
    static float weight(float distance2) { return exp(-0.5 * distance2) - exp(-4.5); }
}

// The parameters are offsets from a grid of round gray splats, so any small values can start.
struct Shape : IDifferentiable
{
    float2 center;
    float shear;
    float2 logSharpness;
    float logDensity;
}

[Differentiable]
Shape loadShape(uint splat)
{
    let home = (float2(splat % kGrid, splat / kGrid) + 0.5) / kGrid;
    let first = splats.loadVector<3>(3 * splat);
    let second = splats.loadVector<3>(3 * splat + 1);
    return { home + 0.1 * first.xy, first.z, second.xy, second.z };
}

[Differentiable]
float3 loadColor(uint splat) { return 0.5 + 0.4 * splats.loadVector<3>(3 * splat + 2); }

[Differentiable]
float3 render<F : IFalloff>(no_diff float2 position)
{
    var color = float3(0.5);
    for (uint splat = 0; splat < kGrid * kGrid; splat++)
    {
        let shape = loadShape(splat);
        let offset = 2.0 * kGrid * (position - shape.center);
        let local = exp(shape.logSharpness) * float2(offset.x + shape.shear * offset.y, offset.y);
        let distance2 = dot(local, local);
        if (!F.reaches(distance2))
            continue;
        let opacity = 1.0 - exp(-exp(shape.logDensity) * F.weight(distance2));
        color += opacity * (loadColor(splat) - color);
    }
    return color;
}

[Differentiable]
float pixelLoss(no_diff float2 position, no_diff float3 wanted)
{
    let error = render<Gaussian>(position) - wanted;
    return dot(error, error) / (kSize * kSize);
}

[shader("compute")]
[numthreads(8, 8, 1)]
void differentiate(uint2 pixel : SV_DispatchThreadID)
{
    let position = (float2(pixel) + 0.5) / kSize;
    let wanted = target.SampleLevel(position, 0).rgb;
    loss[pixel.y * kSize + pixel.x] = value_and_bwd_diff(pixelLoss)(position, wanted, 1.0);
}

[shader("compute")]
[numthreads(kFloatsPerSplat, 1, 1)]
void descend(uint i : SV_DispatchThreadID)
{
    splats.values[i] += optimizer[i].step(splats.gradients[i], 0.12, 80.0);
    splats.gradients[i] = 0.0;
}

// The picture has three panels: the start, the result and the target.
void show(uint panel, uint2 pixel)
{
    let position = (float2(pixel) + 0.5) / kPanelSize;
    picture[(3 * pixel.y + panel) * kPanelSize + pixel.x] =
        panel == 2 ? target.SampleLevel(position, 0).rgb : render<Gaussian>(position);
}

[shader("compute")]
[numthreads(8, 8, 1)]
void showStart(uint2 pixel : SV_DispatchThreadID) { show(0, pixel); }

[shader("compute")]
[numthreads(8, 8, 1)]
void showResultAndTarget(uint3 id : SV_DispatchThreadID) { show(1 + id.z, id.xy); }
