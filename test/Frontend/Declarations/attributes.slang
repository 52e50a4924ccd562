// Attributes in the wrong place, or with the wrong arguments.
// RUN: not shader-translate %s 2>&1 | FileCheck %s --implicit-check-not=error: \
// RUN:   --implicit-check-not=warning:

[__AttributeUsage(_AttributeTargets.Var)]
struct RangeAttribute { float low; float high; }

[Range(0, 1)] float roughness;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the attribute 'Range' takes 2 arguments, but has 1
[Range(0)] float metalness;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: unknown attribute 'Rnage'
[Rnage(0, 1)] float sheen;

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the attribute 'unroll' does not apply to a function
[unroll] void notALoop() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the attribute 'numthreads' takes 1 to 3 arguments, but has 0
[numthreads] void noSize() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: this argument of 'numthreads' must be at least 1, but is 0
[numthreads(1, 0, 1)] void emptyGroup() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the attribute 'numthreads' is repeated
[numthreads(1, 1, 1)] [numthreads(2, 1, 1)] void twoSizes() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: this argument of 'shader' must be a string literal
[shader(compute)] void bareStage() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'computer' is not a shader stage
[shader("computer")] void wrongStage() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a wave size must be a power of two from 4 to 128, but this is 24
[WaveSize(24)] void oddWave() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the attribute 'MaybeDifferentiable' does not apply to anything but an interface requirement
[MaybeDifferentiable] void maybe() {}

[deprecated("use two")] int one() { return 1; }
[RemovedSince(2018, "use two")] int three() { return 3; }
[RemovedSince(2099, "use two")] int four() { return 4; }

void statements() {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the attribute 'branch' does not apply to a loop
  [branch] for (;;) {}
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: 'one' is deprecated: use two
  one();
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'three' has been removed from this version of the language: use two
  three();
  four();
}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'rgb8' is not an image format
[format("rgb8")] int image;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'anyValueSize' can be at most 32767 bytes
[anyValueSize(1 << 20)] interface IHuge {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the attribute 'UnscopedEnum' does not apply to an 'enum class'
[UnscopedEnum] enum class Mode { Fast }
