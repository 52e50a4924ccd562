// The negative log-likelihood of points under a mixture of 24 axis-aligned Gaussians in four
// dimensions. A running maximum keeps the sum of exponentials finite.
//
//BUFFER: points 2097152 uniform -1 1
//BUFFER: components 216 uniform -1 1
//BUFFER: loss 524288 zero
//BUFFER: componentsGrad 216 zero
//KERNEL: primal 8192
//KERNEL: gradient 8192

static const uint kDimensions = 4;
static const uint kComponents = 24;
static const uint kStride = 2 * kDimensions + 1;

StructuredBuffer<float> points;
StructuredBuffer<float> components; // the means, the logarithms of the precisions, and that of the weight
RWStructuredBuffer<float> loss;
RWByteAddressBuffer componentsGrad;

[BackwardDerivative(loadParameterBackward)]
float loadParameter(uint index) { return components[index]; }

void loadParameterBackward(uint index, float d) { componentsGrad.InterlockedAddF32(4 * index, d); }

[Differentiable]
float logDensity(uint point, uint first)
{
    float sum = loadParameter(first + 2 * kDimensions);
    for (uint axis = 0; axis < kDimensions; axis++)
    {
        let logPrecision = loadParameter(first + kDimensions + axis);
        let deviation = (no_diff points[kDimensions * point + axis] - loadParameter(first + axis)) * exp(logPrecision);
        sum += logPrecision - 0.5 * deviation * deviation;
    }
    return sum;
}

[Differentiable]
float pointLoss(uint point)
{
    float largest = -1e30;
    float sum = 0.0;
    for (uint component = 0; component < kComponents; component++)
    {
        let term = logDensity(point, component * kStride);
        let next = max(largest, term);
        sum = sum * exp(largest - next) + exp(term - next);
        largest = next;
    }
    return -largest - log(sum);
}

[shader("compute")]
[numthreads(64, 1, 1)]
void primal(uint point : SV_DispatchThreadID)
{
    loss[point] = pointLoss(point);
}

[shader("compute")]
[numthreads(64, 1, 1)]
void gradient(uint point : SV_DispatchThreadID)
{
    bwd_diff(pointLoss)(point, 1.0);
}
