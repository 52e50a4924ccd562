// glsl: error: cannot start Vulkan: there is no Vulkan driver; install your GPU's, or me
// error: cannot start Vulkan: there is no Vulkan driver; install your GPU's, or mesa-vulkan-drivers to run on the CPU

typealias Real = double;
typealias Real2 = vector<Real, 2>;
typealias Real4 = vector<Real, 4>;
typealias Real2x2 = matrix<Real, 2, 2>;

[Differentiable] Array<T, 2> arrayOf<T : IDifferentiable>(T a, T b) { return { a, b }; }
[Differentiable] Array<T, 3> arrayOf<T : IDifferentiable>(T a, T b, T c) { return { a, b, c }; }
[Differentiable] Real lifted(Real x) { return 1 + x * x; }
[Differentiable] Real scaled(Real x, no_diff Real factor) { return x * factor; }

[ForwardDerivative(squaredForward)] Real squared(Real x) { return x * x; }
[Differentiable] DifferentialPair<Real> squaredForward(DifferentialPair<Real> x) {
    return diffPair(x.p * x.p, 2 * x.p * x.d);
}

struct Thrown { int code; }
void throwIf(bool condition) throws Thrown { if (condition) throw Thrown(1); }

interface IStage : IDifferentiable {
    [Differentiable] Real apply(Real x);
}

[Differentiable] Real twice<S : IStage>(S stage, Real x) { return stage.apply(stage.apply(x)); }

[Differentiable] Real mean<let N : int>(Array<Real, N> values) {
    Real sum = 0;
    for (int i = 0; i < N; i++)
        sum += values[i];
    return sum / N;
}

StructuredBuffer<Real> inputs;
RWStructuredBuffer<Real> outputs;

[Differentiable] Real root_10(in Real4 x, in int n) {
    Real state = squared((-x[3]));
    Array<Real2, 2> v13 = arrayOf(Real2(state, x[uint(n) % 4u]), Real2(state, state));
    return abs(v13[1][uint(n) % 2u]) + 0 / 2 + 0 / 2 + 0 / 2;
}
[Differentiable] Real slope_10(Real4 x, int n) { var p = diffPair(x); bwd_diff(root_10)(p, n, 1); return dot(p.d, Real4(0.5, -1.0, 0.75, 0.25)); }
void check_10(uint lane) {
    uint slot = 0 + lane, i = 5 * slot, o = 7 * slot;
    Real4 x = Real4(inputs[i], inputs[i + 1], inputs[i + 2], inputs[i + 3]);
    int n = int(inputs[i + 4]);
    outputs[o] = slope_10(x, n);
    let pair = fwd_diff(slope_10)(diffPair(x, Real4(0.5, -1.0, 0.75, 0.25)), n);
    outputs[o + 1] = pair.p; outputs[o + 2] = pair.d;
    var p = diffPair(x); bwd_diff(slope_10)(p, n, 1);
    for (int k = 0; k < 4; k++) outputs[o + 3 + k] = p.d[k];
}

[shader("compute")] [numthreads(2, 1, 1)]
void main(uint lane : SV_DispatchThreadID) {
    check_10(lane);
}
