// RUN: shader-opt %s --slangir-lower-printf --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @kinds(
// CHECK: printf "%.1f, %.1f 100%%", {{.*}} : f64, f64
// CHECK: printf "%u %#llx %d %f", {{.*}} : ui32, ui64, si32, f64
// CHECK: printf "[  5%%]"{{$}}
module attributes {slangir.hashed_strings = {"5%" = 3476784 : i32}} {
slangir.func @kinds(%v: !slangir.vector<f16, 2>, %u: ui8, %l: si64, %s: si16) {
  slangir.printf "%.1v2f 100%%", %v : !slangir.vector<f16, 2>
  slangir.printf "%d %#x %ld %f", %u, %l, %s, %s : ui8, si64, si16, si16
  %text = slangir.constant 3476784 : ui32
  slangir.printf "[%4s]", %text : ui32
  slangir.return
}
}

// -----

slangir.func @wrong(%x: f32, %all: !slangir.array<f32, 2>) {
  // expected-error @+1 {{cannot print "%d": %d cannot show a value of type 'float'}}
  slangir.printf "%d", %x : f32
  // expected-error @+1 {{cannot print "%f %f": %f has no argument}}
  slangir.printf "%f %f", %x : f32
  // expected-error @+1 {{cannot print a value of type 'float[2]'}}
  slangir.printf "%f", %all : !slangir.array<f32, 2>
  slangir.return
}
