// Parameters and results that a function or an accessor cannot have.
// RUN: not shader-translate %s 2>&1 | FileCheck %s --implicit-check-not=error: \
// RUN:   --implicit-check-not=warning:

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: an 'out' or 'inout' parameter cannot have a default value
void reset(out int x = 0) { x = 0; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'b' needs a default value, as an earlier parameter has one
void blend(float a = 1, float b) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'act' is [NoDiscard], but has no result
[NoDiscard] void act() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a '__constref' parameter cannot carry a derivative
[Differentiable] float peek(__constref float x) { return x; }

interface IShape {}

struct Holder {
  IShape stored;
  property IShape shape {
    // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a 'ref' accessor cannot give 'IShape'
    ref { return stored; }
  }
}

uniform uint stride;
ByteAddressBuffer bytes;

void arguments() {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'alignment' must be known at compile time, but this depends on 'stride'
  bytes.LoadAligned<float4>(0, 2 * stride);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'alignment' must be a power of two, but this is 12
  bytes.LoadAligned<float3>(0, sizeof(float3));
}

struct Counter {
  property int count {
    // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: only 'set' takes a parameter: the new value
    get(int extra) { return 0; }
    // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the new value must have type 'int', not 'float'
    set(float value) {}
  }
}
