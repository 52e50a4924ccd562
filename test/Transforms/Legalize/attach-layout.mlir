// RUN: shader-opt %s --slangir-attach-layout="target=glsl packing=scalar row-major shifts=t:16,u:32:1 shader-model=606" | FileCheck %s
// RUN: not shader-opt %s --slangir-attach-layout="shifts=x:1" 2>&1 | FileCheck %s --check-prefix=BAD

// CHECK:      slangir.layout = {packing = "scalar", row_major,
// CHECK-SAME: shifts = [{amount = 16 : i64, class = "t"}, {amount = 32 : i64, class = "u", space = 1 : i64}]
// CHECK-SAME: slangir.target = #slangir.target<glsl, shader_model = 606>
// BAD: error: 'x:1' is no shift
module {}
