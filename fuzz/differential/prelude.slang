// What every random program may call. The text before this defines `Real`.

typealias Real2 = vector<Real, 2>;
typealias Real4 = vector<Real, 4>;
typealias Real2x2 = matrix<Real, 2, 2>;

[Differentiable] Array<T, 2> arrayOf<T : IDifferentiable>(T a, T b) { return { a, b }; }
[Differentiable] Array<T, 3> arrayOf<T : IDifferentiable>(T a, T b, T c) { return { a, b, c }; }
[Differentiable] Real lifted(Real x) { return 1 + x * x; }
[Differentiable] Real scaled(Real x, no_diff Real factor) { return x * factor; }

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

// Custom rules. Each gives its function's true derivative.

typealias Pair = DifferentialPair<Real>;

[ForwardDerivative(squaredForward)] Real squared(Real x) { return x * x; }
[Differentiable] Pair squaredForward(Pair x) { return diffPair(x.p * x.p, 2 * x.p * x.d); }

[ForwardDerivative(testedForward)] Real tested(Real x, Real y) { return x * y; }
[Differentiable] Pair testedForward(Pair x, Pair y) {
    Real slope = 0;
    if (x.d != 0)
        slope += x.d * y.p;
    return diffPair(x.p * y.p, y.d > 0 ? slope + x.p * y.d : slope - x.p * abs(y.d));
}

[ForwardDerivative(halvedForward)] Real halved(Real x) { return x / 2; }
[Differentiable] Pair halvedForward(Pair x) { return diffPair(halved(x.p), halved(x.d)); }

[ForwardDerivative(bentForward)] Real bent(Real x) { return x / sqrt(1 + x * x); }
[Differentiable] Pair bentForward(Pair x) {
    Real y = bent(x.p), rest = 1 - y * y;
    return diffPair(y, rest * sqrt(rest) * x.d);
}

static Real scratch;
[ForwardDerivative(spilledForward)] Real spilled(Real x) { return x * x / 2; }
Pair spilledForward(Pair x) {
    scratch = x.p * x.d;
    return diffPair(x.p * x.p / 2, scratch);
}

[Differentiable] [BackwardDerivative(productBackward)]
Real product(Real x, Real y) { return x * y; }
[Differentiable] void productBackward(inout Pair x, inout Pair y, Real d) {
    x = diffPair(x.p, y.p * d);
    y = diffPair(y.p, d < 0 ? -x.p * abs(d) : x.p * d);
}

[ForwardDerivative(shearedForward)] [BackwardDerivative(shearedBackward)]
Real2 sheared(Real2 v, Real s) { return Real2(v.x + s * v.y, v.y); }
[Differentiable] DifferentialPair<Real2> shearedForward(DifferentialPair<Real2> v, Pair s) {
    return diffPair(sheared(v.p, s.p), sheared(v.d, s.p) + Real2(s.d * v.p.y, 0));
}
[Differentiable] void shearedBackward(inout DifferentialPair<Real2> v, inout Pair s, Real2 d) {
    v = diffPair(v.p, Real2(d.x, s.p * d.x + d.y));
    s = diffPair(s.p, v.p.y * d.x);
}

// Ways not to choose `risky`, which may be a NaN or an infinity.

[Differentiable] Real gap(Real x) { return x < 0 ? x - 0.5 : x + 0.5; }

[Differentiable] Real byChoice(bool keep, Real risky, Real other) { return keep ? risky : other; }
[Differentiable] [noinline] Real byCall(bool keep, Real risky, Real other) {
    return keep ? risky : other;
}
[Differentiable] Real byElement(bool keep, Real risky, Real other) {
    Real both[2] = { other, risky };
    return both[int(keep)];
}
[Differentiable] Real byOverwriting(bool keep, Real risky, Real other) {
    Real2 both = Real2(risky, other) * other;
    if (!keep)
        both.x = other;
    return both.x + both.y;
}
[Differentiable] Real byLoop(bool keep, Real risky, Real other) {
    for (int i = 0; i < 2 * int(keep); i++)
        other += risky * risky / 4;
    return other;
}
[Differentiable] [noinline] Real2 roots(Real2 x) { return sqrt(x); }

// Narrow types. They hold only values that they hold exactly, whatever the device's rounding.

#ifdef ONLY_32_BITS
typealias Half = float;
typealias Brain = float;
int signed8(int x) { return x << 24 >> 24; }
int unsignedSum8(int x, int y) { return (x + y) & 0xff; }
int signedProduct16(int x, int y) { return x * y << 16 >> 16; }
int unsignedShift16(int x) { return (x & 0xffff) >> 13; }
#else
typealias Half = half;
typealias Brain = BFloat16;
int signed8(int x) { return int8_t(x); }
int unsignedSum8(int x, int y) { return uint8_t(uint8_t(x) + uint8_t(y)); }
int signedProduct16(int x, int y) { return int16_t(int16_t(x) * int16_t(y)); }
int unsignedShift16(int x) { return uint16_t(x) >> uint16_t(13); }
#endif

[ForwardDerivative(snappedForward)] float snapped(Real x) { return floor(4 * float(x) + 0.3) / 4; }
[Differentiable] DifferentialPair<float> snappedForward(Pair x) {
    return diffPair(snapped(x.p), float(x.d));
}

[Differentiable] Real halfProduct(Real x, Real y) { return Half(snapped(x)) * Half(snapped(y)); }
[Differentiable] Real halfSum(Real x, int n) {
    Half term = Half(snapped(x)), sum = Half(0);
    for (int i = 0; i < n; i++)
        sum += term * Half(0.25);
    return sum;
}
[Differentiable] Real viaBrain(Real x) { return float(Brain(snapped(x))); }

// Buffers. Each lane has four elements of those that are written, from `base` on.

StructuredBuffer<Real> table;
RWStructuredBuffer<Real> cells, spare;
RWStructuredBuffer<float> gridValues, gridGradients;
static uint base;

uint own(int index) { return base + (index & 3); }
// This is always `cells`, but only the device knows.
RWStructuredBuffer<Real> alias() { return table[0] > 9 ? spare : cells; }
[noinline] void copyCell(RWStructuredBuffer<Real> from, RWStructuredBuffer<Real> to, int index) {
    to[own(index + 1)] = from[own(index)] / 2;
}
DifferentiableBuffer grid() { return { gridValues, gridGradients }; }

// Gives the buffers their first values, and the grid the weights in `table` as derivatives.
void reset(float seed) {
    [ForceUnroll] for (int i = 0; i < 4; i++) {
        cells[own(i)] = table[3 - i];
        gridValues[own(i)] = float(table[i ^ 1]);
        gridGradients[own(i)] = seed * float(table[i]);
    }
}

Real weighed<T : __BuiltinFloatingPointType>(RWStructuredBuffer<T> buffer) {
    Real sum = 0;
    [ForceUnroll] for (int i = 0; i < 4; i++)
        sum += table[i] * __realCast<Real>(buffer[own(i)]);
    return sum;
}
