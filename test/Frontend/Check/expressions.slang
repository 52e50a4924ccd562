// Operands of the wrong type or category.
// RUN: not shader-translate %s 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=error: --implicit-check-not=warning:

interface IShape {}
struct Plain {
  int a;
  property int twice { get { return 2 * a; } }
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot assign to 'this' in a method that is not [mutating]
  void change() { a = 1; }
}
struct Other : IShape {}
enum Color { Red }
uniform float scale;

void types(Plain p, float f, float3 v, IShape shape) {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: expected 'int', found a value of type 'Plain'
  int a = p;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: expected 'Color', found a value of type 'int'; that needs a cast
  Color c = 1;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Plain' does not conform to 'IShape'
  IShape s = p;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: expected 'int', found the type 'int'
  int b = int;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: expected a value, found the type 'Plain'
  -Plain;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: there is no operator '+' for (Plain, int)
  p + 1;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: operator '&' needs integers, not (float, int)
  f & 1;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: integer division by zero
  1 / 0;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'float' is not a pointer
  *f;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Plain' cannot be indexed with (int)
  p[0];
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: index 3 is outside 'float3'
  v[3];
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: '.w' reaches outside 'float3'
  v.w;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the sides of '?:' have no common type: a value of type 'Plain' and a value of type 'int'
  f > 0 ? p : 1;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the left side of ?? must be an Optional, not 'float'
  f ?? 1;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'is' needs a concrete type; the interface 'IShape' can only be tested with 'is' under a 'where optional'
  shape is IShape;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a 'Plain' can never be a 'Other'
  p as Other;
}

void writes(Plain p, float3 v, StructuredBuffer<int> buffer) {
  let fixed = 1;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot assign to the constant 'fixed'
  fixed = 2;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot change the shader parameter 'scale'
  scale *= 2;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot change the read-only property 'twice'
  p.twice++;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot assign to a swizzle that repeats a component
  v.xx = 1;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot assign to the result of a read-only subscript
  buffer[0] = 1;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot assign to a temporary value
  (p.a + 1) = 2;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot assign to a variable that a lambda captures
  let lambda = () => { v = 0; };
}

interface IStream { associatedtype Item; Item next(); }
void captures(IStream stream) {
  let item = stream.next();
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a lambda cannot carry a 'stream.This.Item', whose type is only known at run time
  let lambda = () => { item; };
}

void lists<let N : int>() {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: too many initializers for 'float2'
  float2 v = {1, 2, 3};
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the size of 'int[N]' is not known here, so only '{}' can initialize it
  int array[N] = {1, 2};
}

struct Range {
  int size;
  __init(int first, int last) { size = last - first; }
}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: every constructor of 'Range' needs arguments
static Range empty = {};

struct NeedsArgument { int value; __init(int given) { value = given + 1; } }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: every constructor of 'NeedsArgument' needs arguments
static NeedsArgument cleared = (NeedsArgument)0;

struct ChangesInInitializer {
  int first = 0;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot change 'this' in the initializer of a field
  int second = first++;
}
