// RUN: %compile-spirv && FileCheck %s < %t.json

// CHECK:      "hashedStrings": {
// CHECK-NEXT:   "\"miss\"": 736694148
RWStructuredBuffer<int> hashes;

[shader("compute")]
void computeMain() { hashes[0] = getStringHash("\"miss\""); }
