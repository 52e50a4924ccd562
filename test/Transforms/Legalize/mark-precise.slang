// Only what a `precise` declaration depends on is marked, in derivatives too.
// RUN: shader-translate %s -entry main -target spirv-asm | FileCheck %s --check-prefix=SPIRV
// RUN: shader-translate %s -entry main -target hlsl | FileCheck %s --check-prefix=TEXT
// RUN: shader-translate %s -entry main -target glsl | FileCheck %s --check-prefix=TEXT
// RUN: shader-translate %s -entry back -target glsl | FileCheck %s --check-prefix=BACK
// RUN: shader-translate %s -entry zero -target glsl | FileCheck %s --check-prefix=ZERO
// RUN: shader-translate --import-slang %s | shader-opt --slangir-specialize --slangir-mark-precise \
// RUN:   | FileCheck %s --check-prefix=IR
// RUN: not shader-translate %s -fp-mode sloppy 2>&1 | FileCheck %s --check-prefix=MODE

// SPIRV-COUNT-2: NoContraction
// SPIRV-NOT: NoContraction
// MODE: error: unsupported value 'sloppy' for -fp-mode

RWStructuredBuffer<float> data;

float same(float x) { return x; }

[Differentiable]
float square(float x) {
  // BACK: precise float {{.*}} * {{.*}};
  precise float y = x * x;
  return y;
}

// Adding zero changes the sign of -0, so it stays.
// ZERO: precise float {{.*}} + 0.0;
precise float positive(float x) { return x + 0; }
[shader("compute")] void zero() { data[1] = positive(data[0]); }

[shader("compute")]
void back() {
  var x = diffPair(data[0]);
  bwd_diff(square)(x, data[1]);
  data[2] = x.d;
}

[shader("compute")]
void main() {
  // IR-LABEL: slangir.func @main
  // IR: slangir.mul {{.*}} {slangir.precise}
  // IR: slangir.add {{.*}} {slangir.precise}
  // IR: slangir.var {slangir.precise}
  // TEXT: precise float {{.*}} * {{.*}} + {{.*}};
  precise float exact = same(data[0] * data[1] + data[2]);
  // Another call of the function that it passed through is unaffected.
  // IR-NOT: slangir.precise
  // IR: slangir.return
  // TEXT-NOT: precise
  data[3] = same(exact / data[4]) - data[5];
}
