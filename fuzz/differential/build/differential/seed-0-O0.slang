// O0: error: cannot start Vulkan: there is no Vulkan driver; install your GPU's, or me
// error: cannot start Vulkan: there is no Vulkan driver; install your GPU's, or mesa-vulkan-drivers to run on the CPU

typealias Real = float;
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

struct S1_0 : IStage {
    Real m2;
    Real m3;
    [Differentiable] Real apply(in Real x) {
        int n = 2;
        Real state = x;
        return (Real(1.0) + detach(x)) + 0 / 2 + 0 / 2 + 0 / 2;
    }
    [Differentiable] [mutating] Real step4(in int n) {
        Real state = twice(this, this.apply(this.m3));
        [MaxIters(3)] for (int i5 = 0; i5 < (n + 8) % 4; i5++) {
            state += cos(max(state, state));
            bool v6 = (state < state);
            state = state / 2 + cos(state);
        }
        return this.apply(this.m2) + this.m3 / 2 + state / 2;
    }
}
struct S7_0 : IStage {
    Real m8;
    Real m9;
    Real m10;
    [Differentiable] Real apply(in Real x) {
        int n = 2;
        Real state = exp(-lifted((Real((-2) & 3) * this.m8)));
        return (Real(4 & 3) * state) + 0 / 2 + 0 / 2 + 0 / 2;
    }
}
[Differentiable] Real root_0(in Real4 x, in int n) {
    Real state = sin(dot(Real2(x[1], x[1]), Real2(x[0], x[0])));
    IStage v17 = S7_0(state, state, state);
    return v17.apply(x[uint(7) % 4u]) + 0 / 2 + 0 / 2;
}
void check_0(uint lane) {
    uint slot = 0 + lane, i = 5 * slot, o = 7 * slot;
    Real4 x = Real4(inputs[i], inputs[i + 1], inputs[i + 2], inputs[i + 3]);
    int n = int(inputs[i + 4]);
    outputs[o] = root_0(x, n);
    let pair = fwd_diff(root_0)(diffPair(x, Real4(0.5, -1.0, 0.75, 0.25)), n);
    outputs[o + 1] = pair.p; outputs[o + 2] = pair.d;
    var p = diffPair(x); bwd_diff(root_0)(p, n, 1);
    for (int k = 0; k < 4; k++) outputs[o + 3 + k] = p.d[k];
}

[shader("compute")] [numthreads(2, 1, 1)]
void main(uint lane : SV_DispatchThreadID) {
    check_0(lane);
}
