// Types that cannot be formed.
// RUN: not shader-translate %s 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=error: --implicit-check-not=warning:

interface IShape {}
struct Box<T> { T value; }
void function() {}

void use(int n) {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: expected a type, found the function 'function'
  function notAType;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: an array cannot have -1 elements; it may have 0 to 16777216
  float negative[-1];
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: this must be a compile-time constant
  float varying[n];
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: expected an integer, found a value of type 'float'
  float fractional[1.5];
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: write each size of an array in its own brackets
  float[2, 3] grid;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: an array cannot hold 'void'
  void nothing[2];
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: '&' joins interfaces, and 'int' is none
  IShape & int mixed;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Box' is generic and needs arguments in '<>'
  Box bare;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the type 'int' takes no generic arguments
  int<3> applied;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the function 'function' has no size
  sizeof(function);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'float' is not a layout such as 'Std430DataLayout'
  sizeof(int, float);
}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the type of 'Endless' depends on itself
typealias Endless = Optional<Endless>;
static const int forever = Runaway<0>.value;
struct Runaway<let N : int> {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the value of 'value' depends on more than 512 other constants in a row
  static const int value = Runaway<N + 1>.value;
}
