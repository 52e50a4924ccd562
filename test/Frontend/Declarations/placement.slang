// Declarations inside others that cannot hold them.
// RUN: not shader-translate %s 2>&1 | FileCheck %s --implicit-check-not=error: \
// RUN:   --implicit-check-not=warning:

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: an associated type cannot be declared in the global scope
associatedtype Loose;

struct Shape {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: an interface cannot be declared in a struct
  interface INested {}
}

extension Shape {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a field cannot be declared in an extension
  int area;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: an extension cannot add a constructor without parameters
  __init() {}
}

interface IShape {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a struct cannot be declared in an interface
  struct Part {}
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: an interface cannot have fields; declare 'sides' as a property or as 'static const'
  int sides;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'corners' is a requirement, so it cannot have a value
  static const int corners = 3;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a constructor cannot have a default implementation
  __init(int size) {}
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: either all accessors have a default implementation, or none
  property int size { get { return 1; } set; }
}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: '__BuiltinType' is sealed, so only its own module may conform to it
struct Quarter : __BuiltinType {}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'T' could be any type; give it a constraint to extend it
extension<T> T {}
