// RUN: shader-opt %s --slangir-simplify | FileCheck %s

!V = !slangir.vector<f32, 2>

// CHECK-LABEL: func @integers(
// CHECK-DAG: %[[QUOTIENT:[^ ,:)]+]] = slangir.constant -3 : si32
// CHECK-DAG: %[[TOP:[^ ,:)]+]] = slangir.constant 15 : ui32
// CHECK-DAG: %[[REMAINDER:[^ ,:)]+]] = slangir.constant -1 : si32
// CHECK-DAG: %[[WRAPPED:[^ ,:)]+]] = slangir.constant -56 : si8
// CHECK-DAG: %[[TRUE:[^ ,:)]+]] = slangir.constant true
// CHECK: return %[[QUOTIENT]], %[[TOP]], %[[REMAINDER]], %[[WRAPPED]], %[[TRUE]]
slangir.func @integers() -> (si32, ui32, si32, si8, i1) {
  %minus = slangir.constant -7 : si32
  %two = slangir.constant 2 : si32
  %quotient = slangir.div %minus, %two : si32
  %unsigned = slangir.cast %minus : si32 to ui32
  %many = slangir.constant 28 : ui32
  %top = slangir.shr %unsigned, %many : ui32
  %remainder = slangir.rem %minus, %two : si32
  %big = slangir.constant 100 : si8
  %wrapped = slangir.add %big, %big : si8
  %greater = slangir.compare gt %unsigned, %many : ui32 -> i1
  slangir.return %quotient, %top, %remainder, %wrapped, %greater : si32, ui32, si32, si8, i1
}

// CHECK-LABEL: func @floats(
// CHECK-DAG: %[[LENGTH:[^ ,:)]+]] = slangir.constant 5.0 : f32
// CHECK-DAG: %[[BITS:[^ ,:)]+]] = slangir.constant 1084227584 : ui32
// CHECK-DAG: %[[TRUE:[^ ,:)]+]] = slangir.constant true
// CHECK: return %[[LENGTH]], %[[BITS]], %[[TRUE]]
slangir.func @floats() -> (f32, ui32, i1) {
  %v = slangir.constant [1.5, 2.0] : !V
  %twice = slangir.add %v, %v : !V
  %length = slangir.intrinsic length(%twice) : (!V) -> f32
  %bits = slangir.bitcast %length : f32 to ui32
  %nan = slangir.constant nan : f32
  %differs = slangir.compare ne %nan, %nan : f32 -> i1
  slangir.return %length, %bits, %differs : f32, ui32, i1
}

// CHECK-LABEL: func @leftToTheDevice(
// CHECK: slangir.div
// CHECK-NEXT: slangir.cast
// CHECK-NEXT: sqrt
// CHECK-NEXT: slangir.mul
slangir.func @leftToTheDevice(%x: f32) -> (si32, ui32, f32, f32) {
  %one = slangir.constant 1 : si32
  %none = slangir.constant 0 : si32
  %quotient = slangir.div %one, %none : si32
  %minus = slangir.constant -1.0 : f32
  %unsigned = slangir.cast %minus : f32 to ui32
  %root = slangir.intrinsic sqrt(%minus) : (f32) -> f32
  %zero = slangir.constant 0.0 : f32
  %product = slangir.mul %x, %zero : f32
  slangir.return %quotient, %unsigned, %root, %product : si32, ui32, f32, f32
}

// CHECK-LABEL: func @equalOps(
// CHECK-NEXT: %[[SUM:[^ ,:)]+]] = slangir.add %arg0, %arg1
// CHECK-NEXT: return %[[SUM]], %[[SUM]], %[[SUM]]
slangir.func @equalOps(%x: f32, %y: f32) -> (f32, f32, f32) {
  %one = slangir.constant 1.0 : f32
  %same = slangir.mul %one, %x : f32
  %a = slangir.add %same, %y : f32
  %b = slangir.add %y, %x : f32
  %negated = slangir.neg %y : f32
  %c = slangir.sub %x, %negated : f32
  slangir.return %a, %b, %c : f32, f32, f32
}

// Fewer lanes reach the second sum.
// CHECK-LABEL: func @convergent(
// CHECK-NEXT: WaveActiveSum
// CHECK-NEXT: slangir.if
// CHECK-NEXT: WaveActiveSum
slangir.func @convergent(%c: i1, %x: f32) -> f32 {
  %all = slangir.intrinsic WaveActiveSum(%x) : (f32) -> f32
  %some = slangir.if %c -> f32 {
    %sum = slangir.intrinsic WaveActiveSum(%x) : (f32) -> f32
    slangir.yield %sum : f32
  } else {
    slangir.yield %all : f32
  }
  slangir.return %some : f32
}
