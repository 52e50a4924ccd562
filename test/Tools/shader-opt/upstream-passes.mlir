// MLIR's general clean-up passes are available beside ours.
// RUN: shader-opt %s --canonicalize --cse --symbol-dce | FileCheck %s

// CHECK: module @kept
// CHECK-NOT: @unused
module @kept {
  module @unused attributes {sym_visibility = "private"} {}
}
