// The output file is replaced only after success, so it may be the input.
// RUN: cp %s %t.mlir && shader-opt %t.mlir --symbol-dce -o %t.mlir
// RUN: echo nonsense | not shader-opt -o %t.mlir
// RUN: FileCheck %s --input-file %t.mlir --match-full-lines
// CHECK: module attributes {slangir.note = "kept", slangir.version = 2 : i32} {

// RUN: not shader-opt %s -o %t.absent/a.mlir 2>&1 | FileCheck %s --check-prefix WRITE
// RUN: not shader-opt %t.absent.mlir -o %t.mlir 2>&1 | FileCheck %s --check-prefix READ
// WRITE: error: cannot write '{{.*}}a.mlir': No such file
// READ: error: cannot open input file '{{.*}}absent.mlir'

module   attributes {slangir.note = "kept"} {}
