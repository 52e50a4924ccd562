// RUN: not shader-translate %s -target spirv -o %t 2>&1 | FileCheck %s --implicit-check-not=error:

interface ILight { float power(); }

struct Interpolated {
  float4 position : SV_Position;
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: 'lights' holds an interface value, which cannot pass between stages
  Optional<ILight> lights[2];
}

[shader("fragment")]
// CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: 'main' holds an interface value
ILight main(Interpolated input, uniform ILight sun) : SV_Target { return sun; }
