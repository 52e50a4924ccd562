// Arguments of the right type that a parameter or an attribute cannot take.
// RUN: not shader-translate %s 2>&1 | FileCheck %s --implicit-check-not=error:

interface IShape {}
struct Scene { IShape shapes[2]; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'scene' holds a value of interface type
void visit(__constref Scene scene) {}
void take(constexpr uint count) {}

uniform int limit;
static int counter;

[__AttributeUsage(_AttributeTargets.Var)]
struct RangeAttribute { int most; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the attribute 'Range' does not apply to a function
[Range(1)] void ranged() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'most' must be known at compile time, but this depends on 'limit'
[Range(limit)] uniform int chosen;

[numthreads(1, 1, 1)]
void main(uint3 thread : SV_DispatchThreadID) {
  Scene scene;
  visit(scene);

  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'count' must be known at compile time, but this depends on 'thread'
  uint first = thread.x;
  uint second = first + 1;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: the value is passed here
  take(second);
  second = 4;
  take(second);

  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a 'String' has no bytes
  reinterpret<int>("text");
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'first' is in neither device nor shared memory
  __getAddress(first);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'counter' is in neither device nor shared memory
  __getAddress(counter);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a matrix's layout must be the constant
  matrix<float, 2, 2, 3> skewed;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the modifier 'groupshared' does not apply to a local variable
  groupshared int local;
}
