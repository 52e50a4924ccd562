// A later format is refused as such, before its unknown syntax is.
// RUN: not shader-opt %s 2>&1 | FileCheck %s
// RUN: not shader-translate %s -target spirv -o %t.spv 2>&1 | FileCheck %s
// CHECK: later.mlir:1:1: error: this IR has format 3, but this release reads formats up to 2
// CHECK-NOT: error

!Ray = !slangir.future<f32>
module attributes {slangir.version = 3 : i32} {
}
