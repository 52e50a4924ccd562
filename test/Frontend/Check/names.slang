// Names that mean nothing, too much, or something out of reach.
// RUN: not shader-translate %s -I %S/Inputs 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=error: --implicit-check-not=warning:

import library;

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: 'twin' is declared here
namespace a { static int twin; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: 'twin' is declared here
namespace b { static int twin; }
using a;
using b;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'using' needs a namespace, not the type 'Light'
using namespace Light;

struct Light {
  float intensity;
  float scaled() { return intensity; }
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'intensity' is not static, so it needs an object
  static float total() { return intensity; }
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the method 'scaled' is not static, so it needs an object
  static float call() { return scaled(); }
}

interface IStream { associatedtype Item; }
static IStream stream;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'This' is only meaningful inside a type
This outside();
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'A' is used in its own definition
enum Cycle { A = A }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the value of 'C' depends on itself
enum Forward { B = C, C }

void use(Light light, Handle handle, float radius) {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'nothing' is not declared
  nothing;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'radios' is not declared; did you mean 'radius'?
  radios;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Light' has no member 'color'
  light.color;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Light' has no member 'intensty'; did you mean 'intensity'?
  light.intensty;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the function 'use' has no members
  use.x;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'twin' is ambiguous
  twin;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'hidden' is internal to its module; mark it 'public' to use it here
  hidden();
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'index' is private
  handle.index;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: there is no 'this' here
  this;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Item' depends on a value that may change; name it through a 'let' variable
  stream.Item item;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the variable 'radius' has no value here
  struct Local { float get() { return radius; } }
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: the first is here
  int twice;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'twice' is already declared in this block
  int twice;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'unknown' needs a type or an initial value
  var unknown;
}

int outsideBlock() { return 1; }
__file_decl {
int insideBlock() { return outsideBlock(); }
int alsoInside() { return insideBlock(); }
}
int useBlock() { return insideBlock(); }
__file_decl {
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'insideBlock' is not declared
int alsoInside() { return insideBlock(); }
}
