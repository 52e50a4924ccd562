// Each way that a run can fail is explained.
// RUN: not %run %s 2> %t
// RUN: not %run %s points=1,2,3,4 2>> %t
// RUN: not %run %s points=1,two,3 2>> %t
// RUN: not %run %s points=zeros:0 2>> %t
// RUN: not %run %s points=zeros:99999x99999 2>> %t
// RUN: not %run %s points=%t.absent.npy 2>> %t
// RUN: not %run %s points=zeros:1 -print others 2>> %t
// RUN: not %run %s points=zeros:1 -save points=%t.png 2>> %t
// RUN: not %run %s points=zeros:1 -dispatch main:x 2>> %t
// RUN: not %run %s points=zeros:1 -device abacus 2>> %t
// RUN: not env VK_DRIVER_FILES=%t.none VK_ICD_FILENAMES=%t.none %run %s 2>> %t
// RUN: %run %s points=zeros:1 pionts=1 2>> %t
// RUN: shader-translate %s -entry main -target spirv | head -c -4 > %t.spv
// RUN: not shader-run %t.spv 2>> %t
// RUN: FileCheck %s --input-file %t

// A mistake in what to do with the results shows before the steps run.
// DEFINE: %{long} = not %run %s points=zeros:1 -repeat 2 -dispatch main -progress points
// RUN: %{long} -print others | count 0
// RUN: %{long} -expect points=1,two,3 | count 0
// RUN: rm -f %t.npy
// RUN: %{long} -save points=%t.npy -save points=%t.absent/points.npy | count 0
// RUN: not test -e %t.npy

// CHECK: error: 'points' is not bound; add an argument such as points=1,2,3
// CHECK: error: cannot bind 'points': an element holds 3 numbers, but 4 were given
// CHECK: error: cannot bind 'points': 'two' is not a number
// CHECK: error: cannot bind 'points': '0' is not a size
// CHECK: error: cannot bind 'points': the size is over the limit
// CHECK: error: cannot bind 'points': '{{.*}}absent.npy': No such file
// CHECK: error: no shader uses a buffer or an image named 'others'
// CHECK: error: '{{.*}}.png': a picture needs a width, a height
// CHECK: error: unsupported value 'main:x' for -dispatch
// CHECK: error: no Vulkan 1.3 device matches 'abacus'; this machine has:
// CHECK: error: {{.*}}there is no Vulkan driver
// CHECK: warning: no shader uses 'pionts'
// CHECK: error: the SPIR-V of 'main' is cut short

RWStructuredBuffer<float3> points;

[numthreads(1, 1, 1)]
void main() { points[0] = 1; }
