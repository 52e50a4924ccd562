// Recovers 32 point lights from a picture of a surface whose normals are known. Every pixel visits
// every light, and skips those behind its surface, so the lanes of a subgroup diverge.
//
//BUFFER: lights 192 uniform 0 1
//BUFFER: slopes 524288 uniform -1 1
//BUFFER: photo 786432 uniform 0 1
//BUFFER: loss 262144 zero
//BUFFER: lightsGrad 192 zero
//KERNEL: primal 32 32
//KERNEL: gradient 32 32

static const uint kSize = 512;
static const uint kLights = 32;

StructuredBuffer<float> lights; // a position and a color each
StructuredBuffer<float> slopes;
StructuredBuffer<float> photo;
RWStructuredBuffer<float> loss;
RWStructuredBuffer<Atomic<float>> lightsGrad;

[BackwardDerivative(loadTripleBackward)]
float3 loadTriple(uint first) { return float3(lights[first], lights[first + 1], lights[first + 2]); }

void loadTripleBackward(uint first, float3 d)
{
    for (uint i = 0; i < 3; i++)
        lightsGrad[first + i].add(d[i]);
}

[Differentiable]
float pixelLoss(uint2 pixel)
{
    let index = pixel.y * kSize + pixel.x;
    let position = float3((float2(pixel) + 0.5) / kSize, -0.1);
    let normal = no_diff normalize(float3(slopes[2 * index], slopes[2 * index + 1], 1.0));

    float3 radiance = 0.0;
    for (uint light = 0; light < kLights; light++)
    {
        let toLight = loadTriple(6 * light) - position;
        let direction = normalize(toLight);
        let cosine = dot(normal, direction);
        if (cosine <= 0.0)
            continue;
        let highlight = pow(max(dot(normal, normalize(direction + float3(0.0, 0.0, 1.0))), 0.01), 24.0);
        radiance += loadTriple(6 * light + 3) * (cosine + highlight) / dot(toLight, toLight);
    }
    let residual = radiance / (radiance + 20.0) - no_diff float3(photo[3 * index], photo[3 * index + 1], photo[3 * index + 2]);
    return dot(residual, residual);
}

[shader("compute")]
[numthreads(16, 16, 1)]
void primal(uint2 pixel : SV_DispatchThreadID)
{
    loss[pixel.y * kSize + pixel.x] = pixelLoss(pixel);
}

[shader("compute")]
[numthreads(16, 16, 1)]
void gradient(uint2 pixel : SV_DispatchThreadID)
{
    bwd_diff(pixelLoss)(pixel, 1.0);
}
