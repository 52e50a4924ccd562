// Volume rendering of a grid of densities and colors, as in a radiance field without a network.
// Each step interpolates eight voxels, so its derivative is a trilinear scatter into the grid.
//
//BUFFER: voxels 1048576 uniform -1 1
//BUFFER: photo 196608 uniform 0 1
//BUFFER: loss 65536 zero
//BUFFER: voxelsGrad 1048576 zero
//KERNEL: primal 32 32
//KERNEL: gradient 32 32

static const uint kSize = 256;
static const int kResolution = 64;
static const int kSteps = 48;

StructuredBuffer<float> voxels; // red, green, blue and density
StructuredBuffer<float> photo;
RWStructuredBuffer<float> loss;
RWByteAddressBuffer voxelsGrad;

int voxelIndex(int3 at) { return 4 * ((at.z * kResolution + at.y) * kResolution + at.x); }

[BackwardDerivative(loadVoxelBackward)]
float4 loadVoxel(int3 at)
{
    let first = voxelIndex(at);
    return float4(voxels[first], voxels[first + 1], voxels[first + 2], voxels[first + 3]);
}

void loadVoxelBackward(int3 at, float4 d)
{
    for (int i = 0; i < 4; i++)
        voxelsGrad.InterlockedAddF32(4 * (voxelIndex(at) + i), d[i]);
}

// The grid fills the unit cube.
[Differentiable]
float4 interpolate(no_diff float3 position)
{
    let scaled = saturate(position) * (kResolution - 1.001);
    let cell = int3(scaled);
    let t = scaled - float3(cell);
    float4 sum = 0.0;
    for (int corner = 0; corner < 8; corner++)
    {
        let side = int3(corner & 1, corner >> 1 & 1, corner >> 2);
        let weight = lerp(1.0 - t, t, float3(side));
        sum += weight.x * weight.y * weight.z * loadVoxel(cell + side);
    }
    return sum;
}

[Differentiable]
float pixelLoss(uint2 pixel)
{
    let uv = (float2(pixel) + 0.5) / kSize;
    let origin = float3(0.15 + 0.7 * uv, 0.0);
    let step = float3(0.3 * (uv - 0.5), 1.0) / kSteps;

    float3 color = 0.0;
    float transmittance = 1.0;
    for (int i = 0; i < kSteps; i++)
    {
        let voxel = interpolate(origin + (i + 0.5) * step);
        let alpha = 1.0 - exp(-3.0 * exp(voxel.w) / kSteps);
        color += transmittance * alpha / (1.0 + exp(-voxel.rgb));
        transmittance *= 1.0 - alpha;
    }
    let at = 3 * (pixel.y * kSize + pixel.x);
    let residual = color - no_diff float3(photo[at], photo[at + 1], photo[at + 2]);
    return dot(residual, residual);
}

[shader("compute")]
[numthreads(8, 8, 1)]
void primal(uint2 pixel : SV_DispatchThreadID)
{
    loss[pixel.y * kSize + pixel.x] = pixelLoss(pixel);
}

[shader("compute")]
[numthreads(8, 8, 1)]
void gradient(uint2 pixel : SV_DispatchThreadID)
{
    bwd_diff(pixelLoss)(pixel, 1.0);
}
