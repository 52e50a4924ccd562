// A small convolutional network, with one thread for each pixel: a 3 x 3 convolution from four
// channels to eight, a leaky ReLU, and a 1 x 1 convolution to one. All threads share every weight,
// and neighboring threads share the pixels that they read.
//
//BUFFER: image 1048576 uniform 0 1
//BUFFER: weights 305 uniform -0.4 0.4
//BUFFER: target 262144 uniform 0 1
//BUFFER: loss 262144 zero
//BUFFER: imageGrad 1048576 zero
//BUFFER: weightsGrad 305 zero
//KERNEL: primal 32 64
//KERNEL: gradient 32 64

static const int kSize = 512;
static const int kInputs = 4;
static const int kFilters = 8;
static const int kBiases = kFilters * kInputs * 9;
static const int kHead = kBiases + kFilters;

StructuredBuffer<float> image; // one plane for each channel
StructuredBuffer<float> weights;
StructuredBuffer<float> target;
RWStructuredBuffer<float> loss;
RWStructuredBuffer<Atomic<float>> imageGrad;
RWStructuredBuffer<Atomic<float>> weightsGrad;

[BackwardDerivative(loadPixelBackward)]
float loadPixel(int index) { return image[index]; }

void loadPixelBackward(int index, float d) { imageGrad[index].add(d); }

[BackwardDerivative(loadWeightBackward)]
float loadWeight(int index) { return weights[index]; }

void loadWeightBackward(int index, float d) { weightsGrad[index].add(d); }

[Differentiable]
float pixelLoss(int2 pixel)
{
    float sums[kFilters];
    for (int filter = 0; filter < kFilters; filter++)
        sums[filter] = loadWeight(kBiases + filter);

    for (int channel = 0; channel < kInputs; channel++)
        for (int tap = 0; tap < 9; tap++)
        {
            let at = clamp(pixel + int2(tap % 3, tap / 3) - 1, 0, kSize - 1);
            let value = loadPixel((channel * kSize + at.y) * kSize + at.x);
            for (int filter = 0; filter < kFilters; filter++)
                sums[filter] += value * loadWeight((channel * 9 + tap) * kFilters + filter);
        }

    float output = loadWeight(kHead + kFilters);
    for (int filter = 0; filter < kFilters; filter++)
        output += loadWeight(kHead + filter) * max(sums[filter], 0.1 * sums[filter]);
    let residual = output - no_diff target[pixel.y * kSize + pixel.x];
    return residual * residual;
}

[shader("compute")]
[numthreads(16, 8, 1)]
void primal(uint2 pixel : SV_DispatchThreadID)
{
    loss[pixel.y * kSize + pixel.x] = pixelLoss(int2(pixel));
}

[shader("compute")]
[numthreads(16, 8, 1)]
void gradient(uint2 pixel : SV_DispatchThreadID)
{
    bwd_diff(pixelLoss)(int2(pixel), 1.0);
}
