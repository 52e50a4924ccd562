// Operators, members and initializers that do not suit what they are given.
// RUN: not shader-translate %s 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=error: --implicit-check-not=warning:

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: there is no operator '&' for (T, T)
T masked<T : __BuiltinArithmeticType>(T a) { return a & a; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: there is no operator '+' for (T, T)
T summed<T : __BuiltinLogicalType>(T a) { return a + a; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: there is no operator '-' for (vector<T, 2>)
vector<T, 2> negated<T>(vector<T, 2> a) { return -a; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: '.w' may reach outside 'vector<float, N>'; use a subscript
float last<let N : int>(vector<float, N> v) { return v.w; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot make 'T' from (int)
T zero<T>() { return (T)0; }
int whole<T : IInteger>(T a) { return 0; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: expected 'int[]', found a value of type 'int[2]'
int[] unsized() { int a[2] = {}; return a; }

struct Sized {
  const int size;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot assign to the constant 'size'
  __init(int count) { size = count; }
  property int next { [mutating] get { return 1; } }
}
struct Holder { int tag; Sized parts[2]; }
__postfix Holder operator-(Holder a) { return a; }
enum Color { Red }

static const int nothing = 0;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: integer division by zero
int divided(int x) { return x / nothing; }
int guarded(int x) { return nothing > 0 ? x / nothing : 0; }

void uses(bool flag, Holder holder, const Sized sized, float2x2 m, int none_[0]) {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: arithmetic cannot change a 'bool' in place
  flag++;
  flag |= true;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot call 'whole': 'float' does not conform to 'IInteger'
  whole(1.5);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: every constructor of 'Sized' needs arguments
  Holder empty = {};
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: every constructor of 'Sized' needs arguments
  Holder partial = { 1 };
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: there is no operator '-' for (Holder)
  holder = -holder;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot call a mutating 'get' on the constant 'sized'
  int next = sized.next;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'tag' is not static, so it follows '.', not '::'
  int tag = holder::tag;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a constructor is called by the name of its type, not as '__init'
  sized.__init(1);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'float2x2' has no member '_m00_11'
  float2 mixed = m._m00_11;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: index 0 is outside 'int[0]'
  int first = none_[0];
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: expected 'uint', found a value of type 'Color'; that needs a cast
  switch (1u) { case Color.Red: break; }
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot assign to the constant 'i'
  $for (i in Range(2)) { i = 0; }
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'break' must be inside a loop or a switch
  $for (i in Range(2)) { break; }
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot assign to the constant 'error'
  do {} catch (error : int) { error = 1; }
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'x' is already declared
  let twice = (int x, int x) => x;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a parameter cannot have type 'void'
  let empties = (void x) => 1;
}

interface IJob {
  void run();
  void fill(out int x);
}
struct Job : IJob {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'run' does not match 'void run()', which 'IJob' requires: it is 'int run()'
  int run() { return 0; }
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'fill' does not match 'void fill(out int)', which 'IJob' requires: it is 'void fill(inout int)'
  void fill(inout int x) {}
}
