// Names that are declared twice, beside overloads and prototypes that are fine.
// RUN: not shader-translate %s 2>&1 | FileCheck %s --implicit-check-not=error: \
// RUN:   --implicit-check-not=warning:

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: the earlier declaration is here
int total;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'total' is already declared
void total() {}

int area(int side);
int area(int side) { return side * side; }
int area(float side) { return 0; }
int area(out int side) { side = 0; return 0; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'area' already has a body
int area(int length) { return length; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'area' returns 'float' here, but was declared to return 'int'
float area(float side);

T same<T : IFloat>(T x) { return x; }
T same<T : IInteger>(T x) { return x; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'same' already has a body
U same<U : IFloat>(U y) { return y; }

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'a' is already declared
void twice(int a, float a) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Left' is already declared
enum Side { Left, Left }

struct Box<T> {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: 'T' hides a generic parameter of an enclosing declaration
  void put<T>() {}
}

namespace Geometry { static const int sides = 3; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'sides' is already declared
namespace Geometry { static const int sides = 4; }
