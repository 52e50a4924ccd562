// Small numbers packed into a word. The first component is in the lowest bits.

uint __packBytes(uint4 x) {
  uint4 placed = (x & 0xffu) << uint4(0, 8, 16, 24);
  return placed.x | placed.y | placed.z | placed.w;
}

uint __packShorts(uint2 x) { return (x.x & 0xffffu) | (x.y << 16); }

// Integers

uint4 unpackUint4x8ToUint32(uint word) { return (uint4(word) >> uint4(0, 8, 16, 24)) & 0xffu; }
int4 unpackInt4x8ToInt32(uint word) { return (int4(int(word)) << int4(24, 16, 8, 0)) >> 24; }
uint16_t4 unpackUint4x8ToUint16(uint word) { return uint16_t4(unpackUint4x8ToUint32(word)); }
int16_t4 unpackInt4x8ToInt16(uint word) { return int16_t4(unpackInt4x8ToInt32(word)); }

typealias uint8_t4_packed = uint;
typealias int8_t4_packed = uint;

uint4 unpack_u8u32(uint word) { return unpackUint4x8ToUint32(word); }
int4 unpack_s8s32(uint word) { return unpackInt4x8ToInt32(word); }
uint16_t4 unpack_u8u16(uint word) { return unpackUint4x8ToUint16(word); }
int16_t4 unpack_s8s16(uint word) { return unpackInt4x8ToInt16(word); }

#define PACK(NAME, HLSL_NAME, WIDE, NARROW, VALUE)                             \
  uint NAME(WIDE x) { return __packBytes(uint4(VALUE)); }                      \
  uint NAME(NARROW x) { return NAME(WIDE(x)); }                                \
  uint HLSL_NAME(WIDE x) { return NAME(x); }                                   \
  uint HLSL_NAME(NARROW x) { return NAME(x); }

PACK(packUint4x8, pack_u8, uint4, uint16_t4, x)
PACK(packInt4x8, pack_s8, int4, int16_t4, x)
PACK(packUint4x8Clamp, pack_clamp_u8, int4, int16_t4, clamp(x, int4(0), int4(255)))
PACK(packInt4x8Clamp, pack_clamp_s8, int4, int16_t4, clamp(x, int4(-128), int4(127)))

uint dot4add_u8packed(uint a, uint b, uint sum) {
  return sum + dot(unpack_u8u32(a), unpack_u8u32(b));
}

int dot4add_i8packed(uint a, uint b, int sum) {
  return sum + dot(unpack_s8s32(a), unpack_s8s32(b));
}

// Adds the differences between `reference` and each of the four windows of
// `source`, leaving out the bytes of `reference` that are zero.
uint4 msad4(uint reference, uint2 source, uint4 sums) {
  int4 wanted = int4(unpack_u8u32(reference));
  uint3 later = (source.xxx >> uint3(8, 16, 24)) | (source.yyy << uint3(24, 16, 8));
  uint4 windows = uint4(source.x, later);
  [ForceUnroll] for (int i = 0; i < 4; ++i)
    sums[i] += uint(dot(abs(wanted - int4(unpack_u8u32(windows[i]))), int4(wanted != 0)));
  return sums;
}

int4 D3DCOLORtoUBYTE4(float4 color) { return int4(color.zyxw * 255.001953); }

// Fractions

uint packUnorm4x8(float4 x) { return __packBytes(uint4(round(saturate(x) * 255.0))); }
uint packUnorm2x16(float2 x) { return __packShorts(uint2(round(saturate(x) * 65535.0))); }
uint packSnorm4x8(float4 x) { return packInt4x8(int4(round(clamp(x, -1.0, 1.0) * 127.0))); }
uint packSnorm2x16(float2 x) {
  return __packShorts(uint2(int2(round(clamp(x, -1.0, 1.0) * 32767.0))));
}
__intrinsic_op(packHalf2x16) uint packHalf2x16(float2 x);

float4 unpackUnorm4x8ToFloat(uint word) { return float4(unpack_u8u32(word)) / 255.0; }
float2 unpackUnorm2x16ToFloat(uint word) { return float2(word & 0xffffu, word >> 16) / 65535.0; }
float4 unpackSnorm4x8ToFloat(uint word) { return max(float4(unpack_s8s32(word)) / 127.0, -1.0); }
float2 unpackSnorm2x16ToFloat(uint word) {
  return max(float2(int2(int(word << 16), int(word)) >> 16) / 32767.0, -1.0);
}
__intrinsic_op(unpackHalf2x16) float2 unpackHalf2x16ToFloat(uint word);

#define WITH_HALVES(FORMAT, N)                                                 \
  uint pack##FORMAT(half##N x) { return pack##FORMAT(float##N(x)); }           \
  half##N unpack##FORMAT##ToHalf(uint word) { return half##N(unpack##FORMAT##ToFloat(word)); }

WITH_HALVES(Unorm4x8, 4)
WITH_HALVES(Snorm4x8, 4)
WITH_HALVES(Unorm2x16, 2)
WITH_HALVES(Snorm2x16, 2)
WITH_HALVES(Half2x16, 2)
