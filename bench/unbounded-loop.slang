// A damped pendulum, simulated for a number of steps that only the host knows.
uniform uint steps;
RWStructuredBuffer<float> result;

[Differentiable]
float swing(float stiffness)
{
    var state = float2(1.0, 0.0);
    for (uint step = 0; step < steps; step++)
    {
        state.y -= 0.01 * (stiffness * sin(state.x) + 0.01 * state.y);
        state.x += 0.01 * state.y;
    }
    return state.x;
}

[shader("compute")]
[numthreads(64, 1, 1)]
void primal(uint id : SV_DispatchThreadID) { result[id] = swing(1.0 + 1e-6 * id); }

[shader("compute")]
[numthreads(64, 1, 1)]
void gradient(uint id : SV_DispatchThreadID)
{
    var stiffness = diffPair(1.0 + 1e-6 * id);
    bwd_diff(swing)(stiffness, 1.0);
    result[id] = stiffness.d;
}

[shader("compute")]
[numthreads(64, 1, 1)]
void tangent(uint id : SV_DispatchThreadID)
{
    result[id] = fwd_diff(swing)(diffPair(1.0 + 1e-6 * id, 1.0)).d;
}
