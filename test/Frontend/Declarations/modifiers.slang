// Modifiers in the wrong place, and the rules of visibility.
// RUN: not shader-translate %s 2>&1 | FileCheck %s --implicit-check-not=error: \
// RUN:   --implicit-check-not=warning:

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the modifier 'out' does not apply to a function
out void result() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the modifier 'override' does not apply to a function
override void free() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the modifiers 'row_major' and 'column_major' exclude each other
row_major column_major float2x2 both;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: only a member of a struct or an extension can be private
private int hidden;

struct Inner {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'field' cannot be more visible than 'Inner', which contains it
  public int field;
}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'leak' is public, but refers to the type 'Inner', which is not
public void leak(Optional<Inner> value) {}

void locals() {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the modifier 'uniform' does not apply to a local variable
  uniform int cache;
}
