// RUN: shader-translate -import-slang %s | shader-opt --slangir-autodiff=target=ptx --slangir-optimize \
// RUN:   --slangir-settle-flags --slangir-simplify | FileCheck %s
// RUN: %run %s -target spirv,cpu results=zeros:8 -dispatch settles -expect results=1,9,33,41,1,0,0,0

RWStructuredBuffer<float> results;

[ForceInline]
float mix(float x, bool flag) {
  [ForceUnroll]
  for (uint k = 0; k < 8; k++)
    x = select(flag, x + 2, x + 1);
  return x;
}

// CHECK-LABEL: func @settles(
// CHECK: slangir.loop
// CHECK-COUNT-8: slangir.select
// CHECK: slangir.loop
// CHECK-NOT: slangir.select
// CHECK: slangir.continue
[shader("compute"), numthreads(4, 1, 1)]
void settles(uint thread : SV_DispatchThreadID) {
  float x = 1;
  bool flag = thread == 2;
  for (uint i = 0; i < thread; i++) {
    x = mix(x, flag);
    flag = true;
  }
  results[thread] = x;
  results[4 + thread] = !flag;
}

// CHECK-LABEL: func @writes(
// CHECK: slangir.loop
// CHECK-NOT: slangir.loop
[shader("compute"), numthreads(4, 1, 1)]
void writes(uint thread : SV_DispatchThreadID) {
  bool flag = false;
  for (uint i = 0; i < thread; i++) {
    results[i] = mix(results[i], flag);
    flag = true;
  }
}
