// Expressions that are well typed, but cannot mean what they say.
// RUN: not shader-translate %s 2>&1 | FileCheck %s --implicit-check-not=error: \
// RUN:   --implicit-check-not=warning:

enum Side { Left }

float plain(float x) {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'no_diff' means nothing in a function that is not differentiable
  return no_diff sin(x);
}

[Differentiable]
float smooth(float x) {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'no_diff' applies to a call or a subscript; use 'detach' on a value
  return no_diff(x + x);
}

void values(Side side) {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'ByteAddressBuffer' is a resource, so only a shader parameter can supply it
  ByteAddressBuffer bytes = {};
  switch (side) {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: expected 'Side'
  case 0: break;
  }
  let pick = (bool first) => {
    if (first)
      return 1;
    // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: this returns 'float', but the lambda's first 'return' gives 'int'
    return 0.5;
  };
}
