// Choosing entry points.
// RUN: not shader-translate %s -target spirv-asm -entry absent -entry overloaded -entry scaled \
// RUN:   -entry helper -entry traced -entry painted -stage vertex -conformance Plain:IShape=1 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:
// RUN: not shader-translate %s -entry 'shaped<Plain>' -target spirv-asm 2>&1 | FileCheck %s --check-prefix=UNMET
// RUN: shader-translate %s -entry 'scaled<2 * two>' -target spirv-asm | FileCheck %s --check-prefix=GENERIC

interface IShape {}
struct Plain {}
static const int two = 2;

// UNMET: [[@LINE+1]]:28: error: the entry point 'shaped' needs arguments {{.*}}: 'Plain' does not conform to 'IShape'
[numthreads(1, 1, 1)] void shaped<T : IShape>() {}

// CHECK: error: no function named 'absent' to use as an entry point
void overloaded(int x) {}
// CHECK: [[@LINE+1]]:6: error: more than one function matches the entry point 'overloaded'
void overloaded(float x) {}

// CHECK: [[@LINE+3]]:6: error: the entry point 'scaled' needs arguments that suit its generic parameters, as in -entry 'scaled<...>'
// GENERIC: LocalSize 8 1 1
[numthreads(2 * N, 1, 1)]
void scaled<let N : int>() {}

// CHECK: [[@LINE+1]]:6: error: the entry point 'helper' needs a [shader(...)] attribute or -stage
void helper() {}

// CHECK: [[@LINE+1]]:26: error: the stage 'node' is not supported; use vertex, fragment, compute, geometry
[shader("node")]    void traced() {}

// CHECK: [[@LINE+1]]:27: warning: 'painted' is declared for the stage 'fragment', but is compiled for 'vertex'
[shader("fragment")] void painted() {}

// CHECK: error: -conformance names 'Plain', which does not conform to 'IShape'
