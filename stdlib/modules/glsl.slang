// GLSL's types, functions and variables, for `import glsl;` and for a file with `#version`.
// A GLSL matrix is indexed by columns, so its columns are the rows of Slang's.

module glsl;

__exported import glsl_textures;

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

#define VECTORS(PREFIX, T)                                                     \
  public typealias PREFIX##2 = vector<T, 2>;                                   \
  public typealias PREFIX##3 = vector<T, 3>;                                   \
  public typealias PREFIX##4 = vector<T, 4>;
#define MATRICES_OF(PREFIX, T, COLUMNS)                                        \
  public typealias PREFIX##COLUMNS = matrix<T, COLUMNS, COLUMNS>;              \
  public typealias PREFIX##COLUMNS##x2 = matrix<T, COLUMNS, 2>;                \
  public typealias PREFIX##COLUMNS##x3 = matrix<T, COLUMNS, 3>;                \
  public typealias PREFIX##COLUMNS##x4 = matrix<T, COLUMNS, 4>;
#define REALS(PREFIX, T)                                                       \
  VECTORS(PREFIX##vec, T)                                                      \
  MATRICES_OF(PREFIX##mat, T, 2) MATRICES_OF(PREFIX##mat, T, 3) MATRICES_OF(PREFIX##mat, T, 4)
#define INTEGERS(BITS) VECTORS(i##BITS##vec, int##BITS##_t) VECTORS(u##BITS##vec, uint##BITS##_t)

REALS(, float) REALS(d, double) REALS(f16, half) REALS(f32, float) REALS(f64, double)
VECTORS(ivec, int) VECTORS(uvec, uint) VECTORS(bvec, bool)
INTEGERS(8) INTEGERS(16) INTEGERS(32) INTEGERS(64)

//===----------------------------------------------------------------------===//
// Operators that mean something else than in Slang
//===----------------------------------------------------------------------===//

#define REAL T : __BuiltinFloatingPointType
#define PURE [ForceInline] [Differentiable] public

PURE vector<T, R> operator*<REAL, let C : int, let R : int>(matrix<T, C, R> m, vector<T, C> v) {
  return mul(v, m);
}
PURE vector<T, C> operator*<REAL, let C : int, let R : int>(vector<T, R> v, matrix<T, C, R> m) {
  return mul(m, v);
}
PURE matrix<T, C, R> operator*<REAL, let K : int, let R : int, let C : int>(matrix<T, K, R> a,
                                                                           matrix<T, C, K> b) {
  return mul(b, a);
}

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

// `COMPONENTWISE` is written once, for scalars and for vectors, with the macros of elementwise.slang.
#define V LIKE(T)
#define ANY T : __BuiltinType MORE_SIZES
#define NUMBER T : __BuiltinArithmeticType MORE_SIZES
#define INTEGER T : __BuiltinIntegerType MORE_SIZES
#define FLOAT REAL MORE_SIZES

#define SMOOTH(NAME, SLANG) PURE V NAME<FLOAT>(V x) { return SLANG(x); }
#define SLOPE(NAME, SLANG)                                                     \
  public V NAME<FLOAT>(V x) { return SLANG(x); }                               \
  public V NAME##Fine<FLOAT>(V x) { return SLANG##_fine(x); }                  \
  public V NAME##Coarse<FLOAT>(V x) { return SLANG##_coarse(x); }
#define COUNT(NAME, SLANG) public LIKE(int) NAME<INTEGER>(V x) { return LIKE(int)(SLANG(x)); }
#define EXTENDED(NAME, E, WIDE)                                                \
  public void NAME SIZES(LIKE(E) x, LIKE(E) y, out LIKE(E) high, out LIKE(E) low) { \
    high = LIKE(E)(LIKE(WIDE)(x) * LIKE(WIDE)(y) >> 32);                       \
    low = x * y;                                                               \
  }
#define FOLDS(NAME, SLANG, ...)                                                \
  public V subgroup##NAME<__VA_ARGS__>(V x) { return WaveActive##SLANG(x); }   \
  public V subgroupExclusive##NAME<__VA_ARGS__>(V x) { return WavePrefix##SLANG(x); } \
  public V subgroupInclusive##NAME<__VA_ARGS__>(V x) {                         \
    return WaveMultiPrefixInclusive##SLANG(x, uint4(~0u));                     \
  }                                                                            \
  public V subgroupClustered##NAME<__VA_ARGS__>(V x, uint size) {              \
    return WaveMulti##SLANG(x, getCluster(size));                              \
  }                                                                            \
  public V subgroupPartitioned##NAME##NV<__VA_ARGS__>(V x, uint4 lanes) {      \
    return WaveMulti##SLANG(x, lanes);                                         \
  }                                                                            \
  public V subgroupPartitionedInclusive##NAME##NV<__VA_ARGS__>(V x, uint4 lanes) { \
    return WaveMultiPrefixInclusive##SLANG(x, lanes);                          \
  }                                                                            \
  public V subgroupPartitionedExclusive##NAME##NV<__VA_ARGS__>(V x, uint4 lanes) { \
    return WaveMultiPrefixExclusive##SLANG(x, lanes);                          \
  }
#define SWAP(NAME, AXIS) public V subgroupQuadSwap##NAME<ANY>(V x) { return QuadReadAcross##AXIS(x); }
#define SHUFFLE(NAME, LANE) public V subgroup##NAME<ANY>(V x, uint i) { return WaveReadLaneAt(x, LANE); }

#define COMPONENTWISE                                                          \
  SMOOTH(inversesqrt, rsqrt) SMOOTH(roundEven, round)                          \
  SLOPE(dFdx, ddx) SLOPE(dFdy, ddy)                                            \
  public V fwidthFine<FLOAT>(V x) { return fwidth_fine(x); }                   \
  public V fwidthCoarse<FLOAT>(V x) { return fwidth_coarse(x); }               \
  [ForceInline] public V interpolateAtCentroid<FLOAT>(V x) { return EvaluateAttributeAtCentroid(x); } \
  [ForceInline] public V interpolateAtSample<FLOAT>(V x, int index) {          \
    return EvaluateAttributeAtSample(x, uint(index));                          \
  }                                                                            \
  [ForceInline] public V interpolateAtOffset<FLOAT>(V x, float2 pixels) {      \
    return __evaluateAtOffset(x, pixels);                                      \
  }                                                                            \
  PURE V atan<FLOAT>(V y, V x) { return atan2(y, x); }                         \
  PURE V mod<FLOAT>(V x, V y) { return x - y * floor(x / y); }                 \
  PURE V mix<FLOAT>(V x, V y, V a) { return lerp(x, y, a); }                   \
  PURE V mix<FLOAT>(V x, V y, LIKE(bool) a) { return select(a, y, x); }        \
  public V mix<INTEGER>(V x, V y, LIKE(bool) a) { return select(a, y, x); }    \
  public LIKE(int) floatBitsToInt SIZES(LIKE(float) x) { return asint(x); }    \
  public LIKE(uint) floatBitsToUint SIZES(LIKE(float) x) { return asuint(x); } \
  public LIKE(float) intBitsToFloat SIZES(LIKE(int) x) { return asfloat(x); }  \
  public LIKE(float) uintBitsToFloat SIZES(LIKE(uint) x) { return asfloat(x); } \
  COUNT(bitCount, countbits) COUNT(findLSB, firstbitlow) COUNT(findMSB, firstbithigh) \
  public V bitfieldReverse<INTEGER>(V x) { return reversebits(x); }            \
  public LIKE(uint) uaddCarry SIZES(LIKE(uint) x, LIKE(uint) y, out LIKE(uint) carry) { \
    carry = LIKE(uint)(x + y < x);                                             \
    return x + y;                                                              \
  }                                                                            \
  public LIKE(uint) usubBorrow SIZES(LIKE(uint) x, LIKE(uint) y, out LIKE(uint) borrow) { \
    borrow = LIKE(uint)(y > x);                                                \
    return x - y;                                                              \
  }                                                                            \
  EXTENDED(umulExtended, uint, uint64_t) EXTENDED(imulExtended, int, int64_t)  \
  FOLDS(Add, Sum, NUMBER) FOLDS(Mul, Product, NUMBER)                          \
  FOLDS(Min, Min, NUMBER) FOLDS(Max, Max, NUMBER)                              \
  FOLDS(And, BitAnd, INTEGER) FOLDS(Or, BitOr, INTEGER) FOLDS(Xor, BitXor, INTEGER) \
  SHUFFLE(Broadcast, i) SHUFFLE(Shuffle, i) SHUFFLE(ShuffleXor, WaveGetLaneIndex() ^ i) \
  SHUFFLE(ShuffleUp, WaveGetLaneIndex() - i) SHUFFLE(ShuffleDown, WaveGetLaneIndex() + i) \
  SWAP(Horizontal, X) SWAP(Vertical, Y) SWAP(Diagonal, Diagonal)               \
  public V subgroupQuadBroadcast<ANY>(V x, uint i) { return QuadReadLaneAt(x, i); } \
  public V subgroupRotate<ANY>(V x, uint delta) { return WaveRotate(x, delta); } \
  public V subgroupClusteredRotate<ANY>(V x, uint delta, uint size) {          \
    return WaveClusteredRotate(x, delta, size);                                \
  }                                                                            \
  public uint4 subgroupPartitionNV<ANY>(V x) { return WaveMatch(x); }          \
  public V subgroupBroadcastFirst<ANY>(V x) { return WaveReadLaneFirst(x); }   \
  public bool subgroupAllEqual<ANY>(V x) { return WaveActiveAllEqual(x); }

// The group of `size` neighbours that this lane is in.
uint4 getCluster(uint size) {
  uint first = WaveGetLaneIndex() & ~(size - 1);
  return __getLanesBelow(first + size) & ~__getLanesBelow(first);
}

#define LIKE(E) E
#define SIZES
#define MORE_SIZES
COMPONENTWISE
#undef LIKE
#undef SIZES
#undef MORE_SIZES

#define LIKE(E) vector<E, N>
#define SIZES <let N : int>
#define MORE_SIZES , let N : int
COMPONENTWISE

PURE V mod<FLOAT>(V x, T y) { return mod(x, V(y)); }
PURE V mix<FLOAT>(V x, V y, T a) { return lerp(x, y, V(a)); }

// Slang's own `==` gives a vector, but is out of reach once the one below is declared.
public LIKE(bool) equal<ANY>(V x, V y) {
  LIKE(bool) result = {};
  [ForceUnroll] for (int i = 0; i < N; ++i)
    result[i] = x[i] == y[i];
  return result;
}
public LIKE(bool) notEqual<ANY>(V x, V y) { return !equal(x, y); }
public LIKE(bool) lessThan<NUMBER>(V x, V y) { return y > x; }
public LIKE(bool) lessThanEqual<NUMBER>(V x, V y) { return x <= y; }
public LIKE(bool) greaterThan<NUMBER>(V x, V y) { return x > y; }
public LIKE(bool) greaterThanEqual<NUMBER>(V x, V y) { return x >= y; }
public LIKE(bool) not SIZES(LIKE(bool) x) { return !x; }
public bool operator==<ANY>(V x, V y) { return all(equal(x, y)); }
public bool operator!=<ANY>(V x, V y) { return !all(equal(x, y)); }

#define MATRIX REAL, let C : int, let R : int
#define BY_COLUMNS(COLUMN)                                                     \
  matrix<T, C, R> result = {};                                                 \
  [ForceUnroll] for (int i = 0; i < C; ++i)                                    \
    result[i] = COLUMN;                                                        \
  return result;

PURE matrix<T, C, R> matrixCompMult<MATRIX>(matrix<T, C, R> a, matrix<T, C, R> b) {
  BY_COLUMNS(a[i] * b[i])
}
PURE matrix<T, C, R> outerProduct<MATRIX>(vector<T, R> column, vector<T, C> row) {
  BY_COLUMNS(column * row[i])
}

PURE matrix<T, 2, 2> inverse<REAL>(matrix<T, 2, 2> m) {
  return matrix<T, 2, 2>(m[1][1], -m[0][1], -m[1][0], m[0][0]) / determinant(m);
}

// Each entry is a cofactor over the determinant.
#define INVERSE(N, LESS)                                                       \
  PURE matrix<T, N, N> inverse<REAL>(matrix<T, N, N> m) {                      \
    matrix<T, N, N> adjugate = {};                                             \
    [ForceUnroll] for (int i = 0; i < N * N; ++i) {                            \
      matrix<T, LESS, LESS> minor = {};                                        \
      [ForceUnroll] for (int row = 0; row < LESS; ++row)                       \
        [ForceUnroll] for (int column = 0; column < LESS; ++column)            \
          minor[row][column] = m[row + int(row >= i / N)][column + int(column >= i % N)]; \
      adjugate[i % N][i / N] = T((i / N + i % N) % 2 == 0 ? 1 : -1) * determinant(minor); \
    }                                                                          \
    return adjugate / determinant(m);                                          \
  }
INVERSE(3, 2)
INVERSE(4, 3)

public float4 unpackUnorm4x8(uint word) { return unpackUnorm4x8ToFloat(word); }
public float4 unpackSnorm4x8(uint word) { return unpackSnorm4x8ToFloat(word); }
public float2 unpackUnorm2x16(uint word) { return unpackUnorm2x16ToFloat(word); }
public float2 unpackSnorm2x16(uint word) { return unpackSnorm2x16ToFloat(word); }
public float2 unpackHalf2x16(uint word) { return unpackHalf2x16ToFloat(word); }
public double packDouble2x32(uint2 words) { return bit_cast<double>(words); }
public uint2 unpackDouble2x32(double x) { return bit_cast<uint2>(x); }

#define PACKING(WHOLE, PART, COUNT, U)                                         \
  public U##int##WHOLE##_t pack##WHOLE(vector<U##int##PART##_t, COUNT> parts) { \
    return bit_cast<U##int##WHOLE##_t>(parts);                                 \
  }                                                                            \
  public vector<U##int##PART##_t, COUNT> unpack##PART(U##int##WHOLE##_t whole) { \
    return bit_cast<vector<U##int##PART##_t, COUNT>>(whole);                   \
  }
#define PACKINGS(U) PACKING(16, 8, 2, U) PACKING(32, 8, 4, U) PACKING(32, 16, 2, U) PACKING(64, 16, 4, U) PACKING(64, 32, 2, U)
PACKINGS() PACKINGS(u)

public void barrier() { GroupMemoryBarrierWithGroupSync(); }
public void memoryBarrier() { AllMemoryBarrier(); }
public void groupMemoryBarrier() { AllMemoryBarrier(); }
public void memoryBarrierShared() { GroupMemoryBarrier(); }
public void memoryBarrierBuffer() { DeviceMemoryBarrier(); }
public void memoryBarrierImage() { DeviceMemoryBarrier(); }
public void subgroupBarrier() { AllMemoryBarrierWithWaveSync(); }
public void subgroupMemoryBarrier() { AllMemoryBarrier(); }
public void subgroupMemoryBarrierShared() { GroupMemoryBarrier(); }
public void subgroupMemoryBarrierBuffer() { DeviceMemoryBarrier(); }
public void subgroupMemoryBarrierImage() { DeviceMemoryBarrier(); }
public bool subgroupElect() { return WaveIsFirstLane(); }
public bool subgroupAll(bool x) { return WaveActiveAllTrue(x); }
public bool subgroupAny(bool x) { return WaveActiveAnyTrue(x); }
public uint4 subgroupBallot(bool x) { return WaveActiveBallot(x); }
public uint subgroupBallotBitCount(uint4 lanes) { return _WaveCountBits(lanes); }
public uint subgroupBallotInclusiveBitCount(uint4 lanes) { return __countLanes(lanes & WaveGetLaneLeMask()); }
public uint subgroupBallotExclusiveBitCount(uint4 lanes) { return __countLanes(lanes & WaveGetLaneLtMask()); }
public bool subgroupBallotBitExtract(uint4 lanes, uint lane) { return __hasLane(lanes, lane); }
public bool subgroupInverseBallot(uint4 lanes) { return __hasLane(lanes, WaveGetLaneIndex()); }
public uint subgroupBallotFindLSB(uint4 lanes) { return __takeLane(lanes); }
public uint subgroupBallotFindMSB(uint4 lanes) {
  // An empty word gives -1.
  int4 lasts = int4(firstbithigh(lanes & __getLanesBelow(WaveGetLaneCount()))) | int4(0, 32, 64, 96);
  return uint(max(max(lasts.x, lasts.y), max(lasts.z, lasts.w)));
}
public bool anyInvocation(bool x) { return WaveActiveAnyTrue(x); }
public bool allInvocations(bool x) { return WaveActiveAllTrue(x); }
public bool allInvocationsEqual(bool x) { return WaveActiveAllEqual(x); }
public T nonuniformEXT<T>(T index) { return NonUniformResourceIndex(index); }

#define ATOMIC(NAME, CLASS)                                                    \
  [ForceInline] public T atomic##NAME<T : CLASS>(__ref T place, T value) {     \
    T original;                                                                \
    Interlocked##NAME(place, value, original);                                 \
    return original;                                                           \
  }
ATOMIC(Add, IArithmeticAtomicable) ATOMIC(Min, IArithmeticAtomicable)
ATOMIC(Max, IArithmeticAtomicable) ATOMIC(Exchange, IAtomicable)
ATOMIC(And, IBitAtomicable) ATOMIC(Or, IBitAtomicable) ATOMIC(Xor, IBitAtomicable)

[ForceInline] public T atomicCompSwap<T : IAtomicable>(__ref T place, T expected, T value) {
  return __atomic_compare_exchange(place, expected, value);
}

//===----------------------------------------------------------------------===//
// Variables
//===----------------------------------------------------------------------===//

public in uint3 gl_GlobalInvocationID : SV_DispatchThreadID;
public in uint3 gl_LocalInvocationID : SV_GroupThreadID;
public in uint gl_LocalInvocationIndex : SV_GroupIndex;
public in uint3 gl_WorkGroupID : SV_GroupID;
public in int gl_VertexIndex : SV_VulkanVertexID;
public in int gl_InstanceIndex : SV_VulkanInstanceID;
public in int gl_BaseVertex : SV_StartVertexLocation;
public in int gl_BaseInstance : SV_StartInstanceLocation;
public in int gl_DrawID : SV_DrawIndex;
public in int gl_ViewIndex : SV_ViewID;
public in int gl_DeviceIndex : SV_DeviceIndex;
public in float4 gl_FragCoord : SV_Position;
public in bool gl_FrontFacing : SV_IsFrontFace;
public in float2 gl_PointCoord : SV_PointCoord;
public in int gl_PrimitiveID : SV_PrimitiveID;
public in int gl_SampleID : SV_SampleIndex;
public in float2 gl_SamplePosition : SV_VulkanSamplePosition;
public in int2 gl_FragSizeEXT : SV_FragSize;
public in int gl_FragInvocationCountEXT : SV_FragInvocationCount;
public in int gl_Layer : SV_RenderTargetArrayIndex;
public in int gl_ViewportIndex : SV_ViewportArrayIndex;
public out float4 gl_Position : SV_Position;
public out float gl_PointSize : SV_PointSize;
public out float gl_FragDepth : SV_Depth;

public property uint3 gl_WorkGroupSize { get { return uint3(WorkgroupSize()); } }
public property uint3 gl_NumWorkGroups { get { return WorkgroupCount(); } }
public property uint gl_SubgroupSize { get { return WaveGetLaneCount(); } }
public property uint gl_SubgroupInvocationID { get { return WaveGetLaneIndex(); } }
public property uint gl_SubgroupID { get { return WaveGetWaveIndex(); } }
public property uint gl_NumSubgroups { get { return WaveGetNumWaves(); } }
public property bool gl_HelperInvocation { get { return IsHelperLane(); } }

#define LANES(ORDER) public property uint4 gl_Subgroup##ORDER##Mask { get { return WaveGetLane##ORDER##Mask(); } }
LANES(Eq) LANES(Lt) LANES(Le) LANES(Gt) LANES(Ge)
