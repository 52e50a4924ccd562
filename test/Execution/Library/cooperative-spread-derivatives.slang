// Matrices that are spread over a subgroup have the derivatives of whole ones.
// DEFINE: %{job} = shader-run -validate %s -capability cooperative_matrix report=zeros:4 numbers=zeros:2048 \
// DEFINE:   bytes=zeros:2048 -expect report=0,1
// RUN: %{job} -target %{native} -DLANES=32 -DTILE=16 -DSIZES=16,8,24 -DTOLERANCE=1e-6 -DSEED=1e-12
// RUN: %if current-driver %{ %{job} -target spirv -DLANES=8 -DTILE=8 -DTOLERANCE=1e-3 -DSEED=0.01 -DBOUNDED %}

#include "Inputs/spread.slangh"

// Lanes take different branches, and some get no derivative.
[Differentiable] float weigh(uint row, uint column, float x) {
  if (x < 0)
    return 0;
  return x * x * (1.1 + row - 0.3 * column);
}
[Differentiable] float add(float a, float b) { return a + b; }

// The factors come from floats, whose derivatives keep their range.
typealias Floats<SCOPE, let Rows : int, let Columns : int> =
    CoopMat<float, S, Rows, Columns, Use.MatrixAccumulator>;
#define A Floats<S, M, K>
#define B Floats<S, K, N>
#define MAKE_A make<float, S, M, K, Use.MatrixAccumulator>(0)
#define MAKE_B make<float, S, K, N, Use.MatrixAccumulator>(50)

[Differentiable] SUM(float) layer<SCOPE>(A a, B b, float bias) {
  return coopMatMulAdd<float, false>(LEFT(half)(a), RIGHT(half)(b), SUM(float)(bias)).MapElement(weigh);
}
[Differentiable] float loss<SCOPE>(A a, B b, float bias) {
  return (bias * layer(a, b, bias)).ReduceRowAndColumn<1, 1>(add)[0];
}

struct Gradients<SCOPE> : IDifferentiable {
  A a;
  B b;
  float bias;
}

[Differentiable] Gradients<S> descend<SCOPE>(A start) {
  var a = diffPair(start);
  var b = diffPair(no_diff MAKE_B);
  var bias = diffPair(2.0);
  bwd_diff(loss<S>)(a, b, bias, SEED);
  return {a.d, b.d, bias.d};
}

B ofFactors<SCOPE>(out A ofA, out float ofBias) {
  let all = descend<S>(MAKE_A);
  ofA = all.a;
  ofBias = all.bias;
  return all.b;
}

SUM(float) forward<SCOPE>() {
  return fwd_diff(layer<S>)(diffPair(MAKE_A, MAKE_A * MAKE_A * SEED), diffPair(MAKE_B, MAKE_B * SEED),
                            diffPair(2.0, SEED)).d;
}

B second<SCOPE>() { return fwd_diff(descend<S>)(diffPair(MAKE_A, MAKE_A)).d.b; }

// On SPIR-V a load depends on the other lanes, so the loop cannot be replayed.
[Differentiable] SUM(float) repeat<SCOPE>(A a, int count) {
  var sum = SUM(float)(0);
#ifdef BOUNDED
  [MaxIters(4)]
#endif
  for (int i = 0; i < count; ++i)
    sum = coopMatMulAdd<float, false>(LEFT(half)(a), RIGHT(half).Load<Order.RowMajor>(bytes, 2048 + 16 * i, N), sum);
  return sum;
}
A looped<SCOPE>() {
  var a = diffPair(MAKE_A);
  bwd_diff(repeat<S>)(a, opaque(3), MAKE_SUM(float) * SEED);
  return a.d;
}

[Differentiable] A same<SCOPE>(A a) { return a; }
A passed<SCOPE>() {
  var a = diffPair(MAKE_A);
  bwd_diff(same<S>)(a, MAKE_A);
  return a.d;
}

ENTRY void main(uint thread : SV_GroupIndex) {
  fillNumbers(thread);
  make<half, MemoryScope.Workgroup, 32, 32, Use.MatrixB>(0).Store<Order.RowMajor>(bytes, 2048, 32);
  Floats<MemoryScope.Subgroup, M, K> spreadA;
  Floats<MemoryScope.Workgroup, M, K> wholeA;
  float spreadBias, wholeBias;
  compare(__LINE__, ofFactors(spreadA, spreadBias), ofFactors(wholeA, wholeBias));
  compare(__LINE__, spreadA, wholeA);
  NEAR(spreadBias / wholeBias, 1);
  SAME(forward);
  SAME(second);
  SAME(looped);
  SAME(passed);
}
