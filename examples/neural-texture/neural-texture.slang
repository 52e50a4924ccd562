// A picture as two small grids of features, and a network that decodes them.
import tensor;

// Its fields are those of torch.nn.Linear.
struct Linear<let Inputs : int, let Outputs : int> : IDifferentiable
{
    float weight[Outputs][Inputs];
    float bias[Outputs];

    [Differentiable]
    float[Outputs] apply(float input[Inputs])
    {
        float output[Outputs] = bias;
        [ForceUnroll] for (int row = 0; row < Outputs; ++row)
            [ForceUnroll] for (int column = 0; column < Inputs; ++column)
                output[row] += weight[row][column] * input[column];
        return output;
    }
}

[Differentiable]
float4 lookUp(Tensor<float4, 2> grid, no_diff float2 uv)
{
    return grid.sample(uv * float2(grid.shape[0], grid.shape[1]) - 0.5);
}

[Differentiable]
float3 decode(no_diff float2 uv, Tensor<float4, 2> coarse, Tensor<float4, 2> fine,
              Linear<8, 12> hidden, Linear<12, 3> last)
{
    float4 a = lookUp(coarse, uv), b = lookUp(fine, uv);
    var activations = hidden.apply({a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w});
    [ForceUnroll] for (int i = 0; i < 12; ++i)
        activations[i] = max(activations[i], 0.1 * activations[i]);
    let color = last.apply(activations);
    return 1 / (1 + exp(-float3(color[0], color[1], color[2])));
}
