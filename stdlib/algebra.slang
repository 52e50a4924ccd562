// Linear algebra and geometry.

#define FLOAT T : __BuiltinFloatingPointType
#define V vector<T, N>
#define M matrix<T, R, C>

#define PRODUCTS(ATTRIBUTE, NUMBER)                                             \
  ATTRIBUTE __intrinsic_op(mul) T dot<NUMBER>(T a, T b);                        \
  ATTRIBUTE __intrinsic_op(dot) T dot<NUMBER, let N : int>(V a, V b);           \
  ATTRIBUTE __intrinsic_op(mul) T mul<NUMBER>(T a, T b);                        \
  ATTRIBUTE V mul<NUMBER, let N : int>(V a, T b) { return a * b; }              \
  ATTRIBUTE V mul<NUMBER, let N : int>(T a, V b) { return a * b; }              \
  ATTRIBUTE M mul<NUMBER, let R : int, let C : int>(M a, T b) { return a * b; } \
  ATTRIBUTE M mul<NUMBER, let R : int, let C : int>(T a, M b) { return a * b; } \
  ATTRIBUTE __intrinsic_op(dot) T mul<NUMBER, let N : int>(V a, V b);           \
  ATTRIBUTE __intrinsic_op(mul_vector_matrix)                                   \
  vector<T, C> mul<NUMBER, let R : int, let C : int>(vector<T, R> a, M b);      \
  ATTRIBUTE __intrinsic_op(mul_matrix_vector)                                   \
  vector<T, R> mul<NUMBER, let R : int, let C : int>(M a, vector<T, C> b);      \
  ATTRIBUTE __intrinsic_op(mul_matrix_matrix)                                   \
  M mul<NUMBER, let R : int, let K : int, let C : int>(matrix<T, R, K> a, matrix<T, K, C> b);

PRODUCTS([Differentiable], FLOAT)
PRODUCTS([OverloadRank(-1)], T : __BuiltinArithmeticType)

// Of truth values, a product is `and` and a sum is `or`.
vector<bool, C> mul<let R : int, let C : int>(vector<bool, R> a, matrix<bool, R, C> b) {
  return mul(vector<uint, R>(a), matrix<uint, R, C>(b)) != 0;
}
vector<bool, R> mul<let R : int, let C : int>(matrix<bool, R, C> a, vector<bool, C> b) {
  return mul(matrix<uint, R, C>(a), vector<uint, C>(b)) != 0;
}
matrix<bool, R, C> mul<let R : int, let K : int, let C : int>(matrix<bool, R, K> a,
                                                              matrix<bool, K, C> b) {
  return mul(matrix<uint, R, K>(a), matrix<uint, K, C>(b)) != 0;
}

[Differentiable] __intrinsic_op(transpose)
matrix<T, C, R> transpose<FLOAT, let R : int, let C : int>(M m);
[OverloadRank(-1)] __intrinsic_op(transpose)
matrix<T, C, R> transpose<T : __BuiltinType, let R : int, let C : int>(M m);

[Differentiable] __intrinsic_op(determinant) T determinant<FLOAT, let N : int>(matrix<T, N, N> m);
[OverloadRank(-1)] __intrinsic_op(determinant)
T determinant<T : __BuiltinIntegerType, let N : int>(matrix<T, N, N> m);

[Differentiable] __intrinsic_op(cross) vector<T, 3> cross<FLOAT>(vector<T, 3> a, vector<T, 3> b);
[OverloadRank(-1)] vector<T, 3> cross<T : __BuiltinArithmeticType>(vector<T, 3> a, vector<T, 3> b) {
  return a.yzx * b.zxy - a.zxy * b.yzx;
}

[Differentiable] __intrinsic_op(length) T length<FLOAT, let N : int>(V x);
[Differentiable] __intrinsic_op(distance) T distance<FLOAT, let N : int>(V a, V b);
[Differentiable] __intrinsic_op(normalize) V normalize<FLOAT, let N : int>(V x);
[Differentiable] __intrinsic_op(reflect) V reflect<FLOAT, let N : int>(V incident, V normal);
[Differentiable] __intrinsic_op(refract) V refract<FLOAT, let N : int>(V incident, V normal, T eta);
[Differentiable] __intrinsic_op(faceforward)
V faceforward<FLOAT, let N : int>(V normal, V incident, V reference);

[Differentiable] __intrinsic_op(abs) T length<FLOAT>(T x);
[Differentiable] T distance<FLOAT>(T a, T b) { return abs(a - b); }
[Differentiable] T normalize<FLOAT>(T x) { return x / abs(x); }
[Differentiable] T reflect<FLOAT>(T incident, T normal) {
  return incident - T(2) * normal * incident * normal;
}
[Differentiable] T refract<FLOAT>(T incident, T normal, T eta) {
  return refract(vector<T, 2>(incident, T(0)), vector<T, 2>(normal, T(0)), eta).x;
}

[Differentiable] vector<T, 4> dst<FLOAT>(vector<T, 4> a, vector<T, 4> b) {
  return vector<T, 4>(T(1), a.y * b.y, a.z, b.w);
}

// The ambient, diffuse and specular terms of Blinn-Phong lighting, then one.
[Differentiable] float4 lit(float normalDotLight, float normalDotHalf, float exponent) {
  float specular = normalDotLight < 0 || normalDotHalf < 0 ? 0.0 : pow(normalDotHalf, exponent);
  return float4(1, max(normalDotLight, 0.0), specular, 1);
}

[Differentiable] float dot2add(half2 a, half2 b, float sum) { return sum + float(dot(a, b)); }
