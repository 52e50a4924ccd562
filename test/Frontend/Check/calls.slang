// Calls that fit no function, or several.
// RUN: not shader-translate %s 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=error: --implicit-check-not=warning:

interface IShape {}
struct Plain { int a, b; }

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: 'void one(int)' is declared here
void one(int x) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: 'void writes(out int)' is declared here
void writes(out int x) { x = 0; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: 'void same<T>(T, T)' is declared here
void same<T>(T a, T b) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: 'void shaped<T>(T)' is declared here
void shaped<T : IShape>(T shape) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: 'T made<T>()' is declared here
T made<T>() { return T(); }

// CHECK-DAG: :[[@LINE+2]]:{{[0-9]+}}: note: not 'void several(int, float)': argument 1 is a value of type 'Plain', which does not convert to 'int'
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: 'void several(int, float)' fits
void several(int a, float b) {}
// CHECK-DAG: :[[@LINE+2]]:{{[0-9]+}}: note: not 'void several(float, int)': argument 1 is a value of type 'Plain', which does not convert to 'float'
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: 'void several(float, int)' fits
void several(float a, int b) {}

int risky() throws int { throw 1; }
float plain(float x) { return x; }
[ForwardDifferentiable] float forward(float x) { return x; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: static assertion failed: arithmetic is broken
static_assert(1 > 2, "arithmetic is broken");

void use(Plain p, float f) {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot call 'one': it takes 1 argument, not 2
  one(1, 2);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot call 'one': argument 1 is a value of type 'Plain', which does not convert to 'int'
  one(p);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot call 'one': it takes no generic arguments
  one<int>(1);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot call 'writes': argument 1 is a value of type 'float', but the call writes a 'int' to it
  writes(f);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot let a call change a temporary value
  writes(1);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot call 'same': 'T' cannot be both 'Plain' and 'int'
  same(p, 1);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot call 'shaped': 'Plain' does not conform to 'IShape'
  shaped(p);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot call 'made': 'T' cannot be inferred
  made();
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: no overload of 'several' takes (Plain, int)
  several(p, 1);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the call of 'several' with (int, int) is ambiguous
  several(1, 1);
  // CHECK-DAG: :[[@LINE+2]]:{{[0-9]+}}: error: no overload of 'mul' takes (Plain)
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: 13 more overloads are not shown
  mul(p);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a value of type 'float' cannot be called
  f(1);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot make 'float3' from (int, int)
  float3(1, 2);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot make 'IShape' from ()
  IShape();
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: one scalar fills two components of this 'float4'
  float4(float2(1), 2);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'risky' may throw, so its call needs 'try'
  risky();
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'try' must be followed by a call
  try 1;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'try' is applied to a call that does not throw
  try one(1);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'static_assert' takes a condition and a string literal
  static_assert(true, 1);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: only a function can be differentiated, not a value of type 'float'
  fwd_diff(f);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'plain' is not marked [Differentiable]
  fwd_diff(plain)(diffPair(f));
  var pair = diffPair(f);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'forward' is only forward differentiable; mark it [Differentiable]
  bwd_diff(forward)(pair, 1);
}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: 'int rank()' fits
interface ILeft { int rank() { return 1; } }
interface IRight { int rank() { return 2; } }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the call of 'rank' with () is ambiguous
int torn<T : ILeft & IRight>(T x) { return x.rank(); }
