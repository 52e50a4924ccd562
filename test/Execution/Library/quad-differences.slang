// `ddx` and its kin in compute shaders, where the CPU arranges the quads itself.
// RUN: %run %s -target %{native} report=zeros:4 visits=zeros:48 -dispatch square:1,2 -dispatch linear \
// RUN:   -expect report=0,1

#include "Inputs/expect.slangh"

RWStructuredBuffer<uint> visits;

[numthreads(6, 4, 1)]
void square(uint2 id : SV_DispatchThreadID, uint2 local : SV_GroupThreadID,
            uint index : SV_GroupIndex) {
  EXPECT(local == id % uint2(6, 4) && index == local.y * 6 + local.x);
  EXPECT(visits[id.y * 6 + id.x]++ == 0);
  float2 at = id, corner = id & ~1;
  float value = at.x * at.y + 100 * at.y;
  EXPECT(float2(ddx_fine(value), ddy_fine(value)) == float2(at.y, at.x + 100));
  EXPECT(float2(ddx_coarse(value), ddy_coarse(value)) == float2(corner.y, corner.x + 100));
  EXPECT(fwidth(half2(at.x, -3 * at.y)) == half2(1, 3));
  EXPECT(QuadReadAcrossDiagonal(id) == (id ^ 1));
}

[numthreads(8, 1, 1)]
void linear(uint id : SV_DispatchThreadID) {
  EXPECT(double2(ddx(double(id)), ddy(double(id))) == double2(1, 2));
}
