// How WGSL spells each intrinsic.

#include "WGSL.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

ArrayRef<IntrinsicSpelling> WGSL::getIntrinsics() {
  using enum Intrinsic::ID;
  static constexpr StringLiteral waves = "subgroups";
  static constexpr IntrinsicSpelling table[] = {
      // clang-format off
      {sin}, {cos}, {tan}, {asin}, {acos}, {atan}, {atan2}, {sinh}, {cosh},
      {tanh}, {asinh}, {acosh}, {atanh}, {exp}, {exp2}, {log}, {log2}, {pow},
      {sqrt}, {floor}, {ceil}, {trunc}, {round}, {abs}, {sign}, {min}, {max},
      {clamp}, {saturate}, {step}, {smoothstep}, {fma}, {ldexp},
      {rsqrt, "inverseSqrt"},
      {frac, "fract"},
      {lerp, "mix"},

      {any}, {all}, {dot}, {length}, {distance}, {normalize}, {cross},
      {reflect}, {refract}, {determinant}, {transpose},
      {faceforward, "faceForward"},

      {reversebits, "reverseBits"},
      {countbits, "$TR(countOneBits($0))"},
      {firstbitlow, "$TR(firstTrailingBit($0))"},
      {firstbithigh, "$TR(firstLeadingBit($0))"},
      {packHalf2x16, "pack2x16float"}, {unpackHalf2x16, "unpack2x16float"},

      {ddx, "dpdx"}, {ddx_coarse, "dpdxCoarse"}, {ddx_fine, "dpdxFine"},
      {ddy, "dpdy"}, {ddy_coarse, "dpdyCoarse"}, {ddy_fine, "dpdyFine"},
      {fwidth},

      // Each of WGSL's barriers also makes the workgroup wait.
      {GroupMemoryBarrier, "workgroupBarrier()"},
      {GroupMemoryBarrierWithGroupSync, "workgroupBarrier()"},
      {DeviceMemoryBarrier, "storageBarrier()"},
      {DeviceMemoryBarrierWithGroupSync, "storageBarrier()"},
      {AllMemoryBarrier, "storageBarrier(); workgroupBarrier()"},
      {AllMemoryBarrierWithGroupSync, "storageBarrier(); workgroupBarrier()"},

      // wgpu lacks `subgroupElect`.
      {WaveIsFirstLane, "(subgroupExclusiveAdd(1u) == 0u)", waves},
      {WaveActiveAllTrue, "subgroupAll", waves},
      {WaveActiveAnyTrue, "subgroupAny", waves},
      {WaveActiveAllEqual, "subgroupAll($0 == subgroupBroadcastFirst($0))", waves},
      {WaveActiveBallot, "subgroupBallot", waves},
      {WaveReadLaneFirst, "subgroupBroadcastFirst", waves},
      {WaveReadLaneAt, "subgroupShuffle($0, u32($1))", waves},
      {WaveActiveSum, "subgroupAdd", waves},
      {WaveActiveProduct, "subgroupMul", waves},
      {WaveActiveMin, "subgroupMin", waves},
      {WaveActiveMax, "subgroupMax", waves},
      {WaveActiveBitAnd, "subgroupAnd", waves},
      {WaveActiveBitOr, "subgroupOr", waves},
      {WaveActiveBitXor, "subgroupXor", waves},
      {WavePrefixSum, "subgroupExclusiveAdd", waves},
      {WavePrefixProduct, "subgroupExclusiveMul", waves},
      {QuadReadAcrossX, "quadSwapX", waves},
      {QuadReadAcrossY, "quadSwapY", waves},
      {QuadReadAcrossDiagonal, "quadSwapDiagonal", waves},
      // clang-format on
  };
  return table;
}

bool WGSL::ordersResources(Intrinsic::ID intrinsic) {
  using enum Intrinsic::ID;
  return llvm::is_contained({DeviceMemoryBarrier,
                             DeviceMemoryBarrierWithGroupSync, AllMemoryBarrier,
                             AllMemoryBarrierWithGroupSync},
                            intrinsic);
}
