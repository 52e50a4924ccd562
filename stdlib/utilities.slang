// Casts between any types, questions about types, strings, and hints to the compiler.

__intrinsic_op(bitcast) To __bitcast<To, From>(From value);
__intrinsic_op(reinterpret) To reinterpret<To, From>([__readsBytes] From value);

// slangc lets two scalars differ in size.
__intrinsic_op(bitcast) To bit_cast<To : __BuiltinType, From : __BuiltinType>(From value);

[Differentiable] [OverloadRank(-1)] To bit_cast<To, From>([__readsBytes] From value) {
  static_assert(sizeof(To, ScalarDataLayout) == sizeof(From, ScalarDataLayout),
                "bit_cast needs two types of the same size");
  return __bitcast<To>(value);
}

__intrinsic_op(identity) To __slang_noop_cast<To, From>(From value);

[Differentiable] __intrinsic_op(cast)
To __realCast<To : __BuiltinFloatingPointType, From : __BuiltinFloatingPointType>(From value);
[OverloadRank(-1)] __intrinsic_op(cast)
To __realCast<To : __BuiltinArithmeticType, From : __BuiltinArithmeticType>(From value);
__intrinsic_op(cast) To __intCast<To : __BuiltinType, From : __BuiltinType>(From value);
__intrinsic_op(cast) To __int_cast<To : __BuiltinType, From : __BuiltinType>(From value);
__intrinsic_op(cast) To __arithmetic_cast<To : __BuiltinType, From : __BuiltinType>(From value);
__intrinsic_op(bitcast) int __floatAsInt(float value);

bool __type_equals<T, U>() { return T is U; }
bool __isHalf<T>() { return T is half; }
bool __isFloat<T>() { return T is half || T is float || T is double; }
bool __isSignedInt<T>() { return T is int8_t || T is int16_t || T is int || T is int64_t; }
bool __isUnsignedInt<T>() { return T is uint8_t || T is uint16_t || T is uint || T is uint64_t; }
bool __isInt<T>() { return __isSignedInt<T>() || __isUnsignedInt<T>(); }
bool __isBool<T>() { return T is bool; }
int __sizeOf<T>() { return sizeof(T, ScalarDataLayout); }
int __alignOf<T>() { return alignof(T, ScalarDataLayout); }
int __naturalStrideOf<T>() { return sizeof(T[2], ScalarDataLayout) - __sizeOf<T>(); }
__intrinsic_op(zero) T __default<T>();

// The leading components, and zeros after the last.
[Differentiable] vector<T, N> __vectorReshape<let N : int, T : __BuiltinType, let M : int>(vector<T, M> v) {
  vector<T, N> result = {};
  [ForceUnroll] for (int i = 0; i < min(N, M); ++i)
    result[i] = v[i];
  return result;
}

__intrinsic_op(create_existential) I createDynamicObject<I, Bytes>(uint typeId, [__readsBytes] Bytes value);

[Differentiable] __intrinsic_op(select) T select<T>(bool condition, T ifTrue, T ifFalse);
[Differentiable] Optional<T> select<T>(bool condition, T ifTrue, __none_t ifFalse) {
  return __makeOptional(ifTrue, condition);
}
[Differentiable] Optional<T> select<T>(bool condition, __none_t ifTrue, T ifFalse) {
  return __makeOptional(ifFalse, !condition);
}

// The accessors of bit fields call these.
T __getBitField<T : __BuiltinIntegerType, Word : __BuiltinIntegerType>(Word word, uint offset,
                                                                       uint width) {
  return bitfieldExtract(T(word >> Word(offset)), 0, width);
}

Word __setBitField<T : __BuiltinIntegerType, Word : __BuiltinIntegerType>(Word word, uint offset,
                                                                          uint width, T value) {
  return bitfieldInsert(word, Word(value), offset, width);
}

struct String {}
typealias string = String;
typealias NativeString = String;

__intrinsic_op(string_hash) int getStringHash(constexpr String literal);
__intrinsic_op(printf) void printf<each T>(String format, expand each T arguments);
__intrinsic_op(abort) void abort<each T>(String format, expand each T arguments);

__intrinsic_op(prelude) void __requirePrelude(String text);
__intrinsic_op(extension) void __requireTargetExtension(String name);
__intrinsic_op(extension) void __requireGLSLExtension(String name);

__intrinsic_op(non_uniform) T NonUniformResourceIndex<T>(T index);
__intrinsic_op(non_uniform) T nonuniform<T>(T index);
__intrinsic_op(identity) T asDynamicUniform<T>(T value);

__intrinsic_op(GetAttributeAtVertex) T GetAttributeAtVertex<T>(T input, uint vertexIndex);
__target_intrinsic(hlsl) uint GetRenderTargetSampleCount();
__target_intrinsic(hlsl) float2 GetRenderTargetSamplePosition(int index);

__intrinsic_op(WorkgroupCount) uint3 WorkgroupCount();
// The low half, then the high one.
__intrinsic_op(getRealtimeClock) uint2 __getRealtimeClock();
uint2 getRealtimeClock() {
  __target_switch {
  case hlsl:
    __requirePrelude("#include \"nvHLSLExtns.h\"");
    __intrinsic_asm "uint2(NvGetSpecial(NV_SPECIALOP_GLOBAL_TIMER_LO), "
                    "NvGetSpecial(NV_SPECIALOP_GLOBAL_TIMER_HI))";
  default:
    return __getRealtimeClock();
  }
}
uint getRealtimeClockLow() { return getRealtimeClock().x; }
// A clock of the wave's own.
__intrinsic_op(getWaveClock) uint2 clock2x32ARB();
uint64_t clockARB() { return __bitcast<uint64_t>(clock2x32ARB()); }

// These silence the warnings about values that are not read, or not assigned.
void unused<T>(T value) {}
void unmodified<T>(__ref T place) {}

// The targets of a user-defined attribute, for `[__AttributeUsage(...)]`.
enum _AttributeTargets { Struct, Var, Function, Param }
