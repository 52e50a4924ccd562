// RUN: shader-opt %s --slangir-reflect=mark-use -o /dev/null | FileCheck %s

// CHECK:      "name": "linear",
// CHECK-NEXT: "binding": {
// CHECK-NEXT:   "kind": "descriptorTableSlot",
// CHECK-NEXT:   "space": 2,
// CHECK-NEXT:   "index": 3
slangir.global @linear "linear" uniform {decorations = #slangir.decorations<binding<index = 3, set = 2>>} : !slangir.sampler<>

// CHECK: "stage": "compute",
// CHECK: "used": 0
slangir.func @main() attributes {value_form, stage = #slangir.stage<compute>} {
  slangir.return
}
