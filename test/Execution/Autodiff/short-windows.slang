// A loop with a large state tapes that state. Its window shrinks until the tape
// fits the cache, as far as the budget has room for the snapshots.
// DEFINE: %{report} = shader-translate %s -target spirv -o %t.spv -report-checkpoint-intermediates
// RUN: %{report} 2>&1 | FileCheck %s --check-prefix=TIGHT
// RUN: %{report} -tape-budget 4096 2>&1 | FileCheck %s --check-prefix=ROOMY
// TIGHT: float4[6]
// TIGHT: float4[10]) {{.*}} snapshots
// ROOMY: float4[4]
// ROOMY: float4[15]) {{.*}} snapshots

// A replay stops one step short of its window's end, and then only writes the tape.
// RUN: shader-translate -import-slang %s | shader-opt --slangir-autodiff=target=spirv | FileCheck %s
// CHECK: slangir.compare gt %[[END:[^ ,]+]], %
// CHECK: %[[STOP:[^ ]+]] = slangir.sub %[[END]], %
// CHECK: slangir.loop
// CHECK-NEXT: slangir.compare lt %{{[^ ,]+}}, %[[STOP]]

// DEFINE: %{check} = %run %s -target spirv,cpu report=zeros:4 -dispatch main:65 -expect report=0,1
// RUN: %{check}
// RUN: %{check} -tape-budget 4096

#include "../Library/Inputs/expect.slangh"

[Differentiable]
float simulate(float start, uint steps) {
  float4 state[8];
  [ForceUnroll]
  for (int i = 0; i < 8; i++)
    state[i] = start * (i + float4(1, 2, 3, 4));
  for (uint step = 0; step < 64 && step < steps; step++) {
    [ForceUnroll]
    for (int i = 0; i < 8; i++)
      state[i] += 0.02 * sin(state[i]) * cos(state[(i + 1) % 8]);
  }
  return dot(state[0], state[5]) / 10;
}

[shader("compute"), numthreads(1, 1, 1)]
void main(uint steps : SV_DispatchThreadID) {
  var start = diffPair(0.1);
  bwd_diff(simulate)(start, steps, 1);
  EXPECT(abs(start.d / fwd_diff(simulate)(diffPair(0.1, 1), steps).d - 1) < 1e-3);
}
