// How HLSL spells each intrinsic.

#include "HLSL.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

ArrayRef<IntrinsicSpelling> HLSL::getIntrinsics() {
  using enum Intrinsic::ID;
  static constexpr IntrinsicSpelling table[] = {
      // clang-format off
      {sin}, {cos}, {tan}, {asin}, {acos}, {atan}, {atan2}, {sinh}, {cosh},
      {tanh}, {exp}, {exp2}, {log}, {log2}, {pow}, {sqrt}, {rsqrt}, {floor},
      {ceil}, {trunc}, {round}, {frac}, {abs}, {min}, {max}, {clamp},
      {saturate}, {step}, {smoothstep}, {lerp}, {isnan}, {isinf}, {ldexp},
      {sign, "$TR(sign($0))"},
      // HLSL's own `fma` takes only doubles.
      {fma, "mad"},

      {any}, {all}, {dot}, {length}, {distance}, {normalize}, {cross},
      {reflect}, {refract}, {faceforward}, {determinant}, {transpose},
      {mul_matrix_vector, "mul"},
      {mul_vector_matrix, "mul"},
      {mul_matrix_matrix, "mul"},

      {countbits}, {reversebits}, {firstbitlow}, {firstbithigh},
      {packHalf2x16, "(f32tof16($0.x) | (f32tof16($0.y) << 16))"},
      {unpackHalf2x16, "float2(f16tof32($0), f16tof32($0 >> 16))"},

      {ddx}, {ddy}, {ddx_coarse}, {ddy_coarse}, {ddx_fine}, {ddy_fine},
      {fwidth}, {IsHelperLane}, {CheckAccessFullyMapped},
      {EvaluateAttributeCentroid}, {EvaluateAttributeAtSample},
      {EvaluateAttributeAtOffset, "EvaluateAttributeSnapped($0, int2($1 * 16))"},
      {GetAttributeAtVertex},

      {AppendVertex, "$0.Append($1)"}, {RestartStrip, "$0.RestartStrip()"},
      {SetMeshOutputCounts}, {DispatchMesh, "DispatchMesh($0, $1, $2, $3)"},

      {GroupMemoryBarrier}, {GroupMemoryBarrierWithGroupSync},
      {DeviceMemoryBarrier}, {DeviceMemoryBarrierWithGroupSync},
      {AllMemoryBarrier}, {AllMemoryBarrierWithGroupSync},
      {WaveBarrier, "AllMemoryBarrier()"},

      {WaveGetLaneCount}, {WaveGetLaneIndex}, {WaveIsFirstLane},
      {WaveActiveAllTrue}, {WaveActiveAnyTrue}, {WaveActiveAllEqual},
      {WaveActiveBallot}, {WaveReadLaneFirst}, {WaveReadLaneAt},
      {WaveActiveSum}, {WaveActiveProduct}, {WaveActiveMin}, {WaveActiveMax},
      {WaveActiveBitAnd}, {WaveActiveBitOr}, {WaveActiveBitXor},
      {WavePrefixSum}, {WavePrefixProduct},
      {QuadReadAcrossX}, {QuadReadAcrossY}, {QuadReadAcrossDiagonal},
      // clang-format on
  };
  return table;
}
