// Paints a picture with 2D Gaussians, by gradient descent on their positions, shapes and colors.
import adam;
import differentiable_buffer;

static const uint kSize = 96; // The picture is fitted at this size, and shown at kPanelSize.
static const uint kPanelSize = 256;
static const uint kSplats = 144;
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

// The parameters are offsets from a grid of round splats, so any values near zero can start.
[Differentiable]
float distanceSquared(uint splat, no_diff float2 position)
{
    let at = splat * kFloatsPerSplat;
    let home = (float2(splat % 12, splat / 12) + 0.5) / 12.0;
    let offset = position - home - 0.1 * splats.loadVector<2>(at);
    let sheared = float2(offset.x + splats.load(at + 2) * offset.y, offset.y);
    let local = 24.0 * exp(splats.loadVector<2>(at + 3)) * sheared;
    return dot(local, local);
}

[Differentiable]
float3 render<F : IFalloff>(no_diff float2 position)
{
    var color = float3(0.5);
    for (uint splat = 0; splat < kSplats; splat++)
    {
        let distance2 = distanceSquared(splat, position);
        if (!F.reaches(distance2))
            continue;
        let rgba = splats.loadVector<4>(splat * kFloatsPerSplat + 5);
        let opacity = 1.0 - exp(-exp(rgba.a) * F.weight(distance2));
        color += opacity * (0.5 + 0.4 * rgba.rgb - color);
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
