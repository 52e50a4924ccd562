// The kernels of a stable fluid (Stam, 1999), on a grid whose edges wrap around.
import tensor;

[Differentiable]
T at<T : IFloatTensorElement>(Tensor<T, 2> field, int2 cell, int down, int right)
{
    int2 size = int2(field.shape[0], field.shape[1]);
    int2 index = cell + int2(down, right);
    return field[select(index < 0, size - 1, select(index == size, int2(0), index))];
}

// What the flow carries into the cell in one step.
[Differentiable]
T advect<T : IFloatTensorElement>(int2 cell, Tensor<T, 2> field, float2 velocity)
{
    return field.sample(float2(cell) - velocity);
}

[Differentiable]
float divergence(int2 cell, Tensor<float2, 2> velocity)
{
    return at(velocity, cell, 1, 0).x + at(velocity, cell, 0, 1).y - dot(velocity[cell], float2(1));
}

// One Jacobi step towards the pressure that cancels the divergence.
[Differentiable]
float relax(int2 cell, Tensor<float, 2> pressure, float divergence)
{
    float neighbours = at(pressure, cell, -1, 0) + at(pressure, cell, 1, 0) +
                       at(pressure, cell, 0, -1) + at(pressure, cell, 0, 1);
    return (neighbours - divergence) / 4;
}

[Differentiable]
float2 subtractGradient(int2 cell, Tensor<float, 2> pressure, float2 velocity)
{
    return velocity - pressure[cell] + float2(at(pressure, cell, -1, 0), at(pressure, cell, 0, -1));
}

// A coarse field, stretched over a grid of `size` cells each way.
[Differentiable]
float2 stretch(int2 cell, int size, Tensor<float2, 2> coarse)
{
    return coarse.sample((float2(cell) + 0.5) * coarse.shape[0] / size - 0.5);
}
