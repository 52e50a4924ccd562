// `__intrinsic_asm` that calls CUDA's built-ins, on the CPU.
// RUN: %run %s -target %{native} report=zeros:4 counters=zeros:8 total=zeros:1 -dispatch main:2 \
// RUN:   -expect report=0,1 -expect counters=16,1,15,100,2 -expect total=8

#include "Inputs/expect.slangh"

#define CUDA(SIGNATURE, TEXT)                                                  \
  SIGNATURE {                                                                  \
    __target_switch {                                                          \
    case cuda: __intrinsic_asm TEXT;                                           \
    }                                                                          \
  }

CUDA(uint thread(), "threadIdx.x")
CUDA(uint3 block(), "(blockIdx)")
CUDA(uint blockSize(), "blockDim.x")
CUDA(uint gridSize(), "gridDim.x")
CUDA(void sync(), "__syncthreads();")
CUDA(float down(float x, int n), "__shfl_down_sync(0xffffffff, $0, $1, 4)")
CUDA(float up(float x), "__shfl_up_sync(0xFFFFFFFFu, $0, 1)")
CUDA(int across(int x, int n), "__shfl_xor_sync(__activemask(), $*0)")
CUDA(int pick(uint mask, int x, int lane, int width), "__shfl_sync")
CUDA(uint ballot(bool bit), "__ballot_sync(__activemask(), $0)")
CUDA(float add(inout float place, float x), "atomicAdd($0, $1)")
CUDA(uint count(__ref uint place), "atomicAdd(&$0, 1)")
CUDA(uint wrap(__ref uint place), "atomicInc($0, 4)")
CUDA(uint raise(__ref uint place, uint x), "atomicMax")
CUDA(uint claim(__ref uint place), "atomicCAS($0, 0, 100)")
CUDA(int bits(float x), "__float_as_int")
CUDA(int3 counts(uint x), "make_int3(__popc($0), __clz($0), __ffs($0))")
CUDA(int nearest(float x), "__float2int_rn")
CUDA(uint permute(uint x, uint y), "__byte_perm($0, $1, 0x7430)")
CUDA(double scaled(double x), "fma($0, 0.1, -1e-3)")
CUDA(void both(float x, out float s, out float c), "$P_sincos($0, $1, $2)")
CUDA(float unit(float x), "__saturatef(__fdividef($0, 4.0f))")

T exponential<T : __BuiltinFloatingPointType>(T x) { __intrinsic_asm "$P_exp($0)"; }

RWStructuredBuffer<uint> counters;
RWStructuredBuffer<float> total;
groupshared uint values[8];

[numthreads(8, 1, 1)]
void main(uint id : SV_DispatchThreadID, int lane : SV_GroupThreadID) {
  EXPECT(block().x * blockSize() + thread() == id && gridSize() == 2);
  values[lane] = id;
  sync();
  EXPECT(values[7 - lane] == (id ^ 7));

  EXPECT(down(lane, 1) == (lane % 4 == 3 ? lane : lane + 1));
  EXPECT(up(lane) == max(lane - 1, 0));
  EXPECT(across(lane, 5) == (lane ^ 5));
  EXPECT(pick(~0u, lane, 3, 2) == (lane | 1));
  if (lane > 0)
    EXPECT(ballot(lane % 2 == 0) == 0x54);

  add(total[0], 0.5);
  count(counters[0]);
  wrap(counters[1]);
  raise(counters[2], id);
  if (claim(counters[3]) == 0)
    counters[4] += 2;

  EXPECT(bits(opaque(1.0)) == 0x3f800000);
  EXPECT(counts(opaque(0x30u)) == int3(2, 26, 5) && counts(opaque(0u)) == int3(0, 32, 0));
  EXPECT(int3(nearest(opaque(2.5)), nearest(opaque(1e20)), nearest(opaque(-1e20))) ==
         int3(2, int.maxValue, int.minValue));
  EXPECT(permute(opaque(0x44332211u), 0x88776655u) == 0x88554411u);
  EXPECT(abs(scaled(opaque(3.0l)) - 0.299l) < 1e-15l);
  float sine, cosine;
  both(opaque(1.0), sine, cosine);
  NEAR(float2(sine, cosine), float2(0.8415, 0.5403));
  EXPECT(unit(lane) == min(lane / 4.0, 1));
  NEAR(exponential(opaque(1.0)), exponential(opaque(1.0l)));
}
