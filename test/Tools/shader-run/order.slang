// Each step appends a digit to `trace`, which so tells what ran in what order.
// DEFINE: %{trace} = shader-run %s trace=0
// DEFINE: %{go} = -dispatch append

// RUN: %{trace} digit=1 -repeat 2 -repeat 3 %{go} -end -end -expect trace=111111
// RUN: %{trace} digit=1 -repeat 2 -repeat 3 %{go} -expect trace=111111
// RUN: %{trace} -repeat 2 digit=1 %{go} -repeat 2 digit=2 %{go} -end digit=3 %{go} -end \
// RUN:   -expect trace=12231223 -target %{no-hlsl}
// RUN: %{trace} digit=1 -repeat 2 %{go} digit=2 %{go} -end -expect trace=1222
// RUN: %{trace} digit=1 -repeat 0 digit=2 %{go} -end %{go} -expect trace=1

// Constants, samplers and buffers change between steps as uniforms do.
// RUN: %{trace} digit=1 extra=0 %{go} extra=5 %{go} -expect trace=16
// RUN: %{trace} digit=1 %{go} trace=7 %{go} -expect trace=71
// RUN: %{trace} ramp=0,8 filtering=nearest -dispatch sample filtering=linear -dispatch sample \
// RUN:   -expect trace=86

// A name's only value holds throughout, and one after the last step replaces it.
// RUN: shader-run %s -repeat 2 trace=0 %{go} digit=1 %{go} -end -expect trace=1111
// RUN: %{trace} digit=1 %{go} %{go} digit=2 -expect trace=22

// Progress is that of the outer loop.
// RUN: %{trace} digit=1 -repeat 2 -repeat 2 %{go} -progress trace \
// RUN:   | FileCheck %s --check-prefix PROGRESS --implicit-check-not step
// PROGRESS: step 1/2 trace 11
// PROGRESS: step 2/2 trace 1111

// RUN: not %{trace} digit=1 %{go} digit=2 %{go} digit=3 2> %t
// RUN: not %{trace} digit=1 %{go} trace=1,2 %{go} 2>> %t
// RUN: not %{trace} digit=1 -repeat 2 %{go} -repeat 3 %{go} -end 2>> %t
// RUN: not %{trace} digit=1 -repeat 2 -end %{go} 2>> %t
// RUN: not %{trace} digit=1 %{go} -end 2>> %t
// RUN: FileCheck %s --input-file %t
// CHECK: error: 'digit' is set among the steps and again after the last
// CHECK: error: cannot bind 'trace': a later value must keep its size
// CHECK: error: -repeat 2 needs an -end
// CHECK: error: -repeat 2 has no step
// CHECK: error: an -end has no -repeat

RWStructuredBuffer<uint> trace;
uniform uint digit;
[vk::constant_id(0)] const uint extra = 0;
Texture1D<float> ramp;
SamplerState filtering;

[numthreads(1, 1, 1)]
void append() { trace[0] = 10 * trace[0] + digit + extra; }

[numthreads(1, 1, 1)]
void sample() { trace[0] = 10 * trace[0] + uint(ramp.SampleLevel(filtering, 0.625, 0) + 0.5); }
