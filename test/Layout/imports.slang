// A file's own parameters come first, then its namespaces', then its imports'. The values are slangc's.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines

RWStructuredBuffer<float> first;
import Inputs.outer;
import Inputs.sibling;
namespace Scoped { StructuredBuffer<float> scoped; }
StructuredBuffer<float> second;

[shader("compute")]
void computeMain() { first[0] = second[0] + Scoped::scoped[0] + readOuter() + siblingValues[0]; }

// CHECK: compute: storage 0.0 {0[4]}, storage 0.1 {0[4]}, storage 0.2 {0[4]}, storage 0.3 {0[4]}, storage 0.4 {0[4]}, storage 0.5 {0[4]}
// CHECK-NEXT: first descriptorTableSlot:0
// CHECK-NEXT: second descriptorTableSlot:1
// CHECK-NEXT: scoped descriptorTableSlot:2
// CHECK-NEXT: outerValues descriptorTableSlot:3
// CHECK-NEXT: siblingValues descriptorTableSlot:4
// CHECK-NEXT: innerValues descriptorTableSlot:5
