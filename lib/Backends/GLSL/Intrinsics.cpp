// How GLSL spells each intrinsic.

#include "GLSL.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

ArrayRef<IntrinsicSpelling> GLSL::getIntrinsics() {
  using enum Intrinsic::ID;
  static constexpr StringLiteral basic = "GL_KHR_shader_subgroup_basic",
                                 vote = "GL_KHR_shader_subgroup_vote",
                                 ballot = "GL_KHR_shader_subgroup_ballot",
                                 shuffle = "GL_KHR_shader_subgroup_shuffle",
                                 quad = "GL_KHR_shader_subgroup_quad",
                                 arithmetic =
                                     "GL_KHR_shader_subgroup_arithmetic";
  static constexpr IntrinsicSpelling table[] = {
      // clang-format off
      {sin}, {cos}, {tan}, {asin}, {acos}, {atan}, {sinh}, {cosh}, {tanh},
      {asinh}, {acosh}, {atanh}, {exp}, {exp2}, {log}, {log2}, {pow}, {sqrt},
      {floor}, {ceil}, {trunc}, {abs}, {sign}, {min}, {max}, {clamp}, {step},
      {smoothstep}, {fma}, {isnan}, {isinf}, {ldexp},
      {atan2, "atan"},
      {rsqrt, "inversesqrt"},
      {round, "roundEven"},
      {frac, "fract"},
      {lerp, "mix"},

      {any}, {all}, {dot}, {length}, {distance}, {normalize}, {cross},
      {reflect}, {refract}, {faceforward}, {determinant}, {transpose},

      {reversebits, "bitfieldReverse"},
      {countbits, "$TR(bitCount($0))"},
      {firstbitlow, "$TR(findLSB($0))"},
      {firstbithigh, "$TR(findMSB($0))"},
      {packHalf2x16}, {unpackHalf2x16},

      {ddx, "dFdx"}, {ddx_coarse, "dFdxCoarse"}, {ddx_fine, "dFdxFine"},
      {ddy, "dFdy"}, {ddy_coarse, "dFdyCoarse"}, {ddy_fine, "dFdyFine"},
      {fwidth},
      {IsHelperLane, "helperInvocationEXT()",
       "GL_EXT_demote_to_helper_invocation"},
      {EvaluateAttributeCentroid, "interpolateAtCentroid"},
      {EvaluateAttributeAtSample, "interpolateAtSample($0, int($1))"},
      {EvaluateAttributeAtOffset, "interpolateAtOffset"},
      {CheckAccessFullyMapped, "sparseTexelsResidentARB(int($0))",
       "GL_ARB_sparse_texture2"},

      {EmitVertex, "EmitVertex()"}, {EndPrimitive, "EndPrimitive()"},
      {PatchBarrier, "barrier()"},
      {SetMeshOutputCounts, "SetMeshOutputsEXT"},
      {DispatchMesh, "EmitMeshTasksEXT($0, $1, $2)"},

      {GroupMemoryBarrier, "memoryBarrierShared()"},
      {GroupMemoryBarrierWithGroupSync, "memoryBarrierShared(); barrier()"},
      {DeviceMemoryBarrier, "memoryBarrierBuffer(); memoryBarrierImage()"},
      {DeviceMemoryBarrierWithGroupSync,
       "memoryBarrierBuffer(); memoryBarrierImage(); barrier()"},
      {AllMemoryBarrier, "memoryBarrier()"},
      {AllMemoryBarrierWithGroupSync, "memoryBarrier(); barrier()"},
      {beginInvocationInterlock, "beginInvocationInterlockARB()", "GL_ARB_fragment_shader_interlock"},
      {endInvocationInterlock, "endInvocationInterlockARB()", "GL_ARB_fragment_shader_interlock"},
      {WorkgroupCount, "gl_NumWorkGroups"},
      {getRealtimeClock, "clockRealtime2x32EXT()", "GL_EXT_shader_realtime_clock"},
      {getWaveClock, "clock2x32ARB()", "GL_ARB_shader_clock"},

      {WaveGetLaneCount, "gl_SubgroupSize", basic},
      {WaveGetLaneIndex, "gl_SubgroupInvocationID", basic},
      {WaveGetWaveIndex, "gl_SubgroupID", basic},
      {WaveGetNumWaves, "gl_NumSubgroups", basic},
      {WaveBarrier, "subgroupBarrier()", basic},
      {WaveIsFirstLane, "subgroupElect()", basic},
      {WaveActiveAllTrue, "subgroupAll", vote},
      {WaveActiveAnyTrue, "subgroupAny", vote},
      {WaveActiveAllEqual, "subgroupAllEqual", vote},
      {WaveActiveBallot, "subgroupBallot", ballot},
      {WaveReadLaneFirst, "subgroupBroadcastFirst", ballot},
      {WaveReadLaneAt, "subgroupShuffle", shuffle},
      {WaveActiveSum, "subgroupAdd", arithmetic},
      {WaveActiveProduct, "subgroupMul", arithmetic},
      {WaveActiveMin, "subgroupMin", arithmetic},
      {WaveActiveMax, "subgroupMax", arithmetic},
      {WaveActiveBitAnd, "subgroupAnd", arithmetic},
      {WaveActiveBitOr, "subgroupOr", arithmetic},
      {WaveActiveBitXor, "subgroupXor", arithmetic},
      {WavePrefixSum, "subgroupExclusiveAdd", arithmetic},
      {WavePrefixProduct, "subgroupExclusiveMul", arithmetic},
      {QuadReadAcrossX, "subgroupQuadSwapHorizontal", quad},
      {QuadReadAcrossY, "subgroupQuadSwapVertical", quad},
      {QuadReadAcrossDiagonal, "subgroupQuadSwapDiagonal", quad},
      // clang-format on
  };
  return table;
}
