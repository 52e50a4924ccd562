// The parser reports each syntax error once, and resumes behind it.
// RUN: not shader-translate %s 2>&1 | FileCheck %s --implicit-check-not=error:

// CHECK: [[@LINE+1]]:15: error: expected a name, but found ';'
struct A { int; }
// CHECK: [[@LINE+1]]:1: error: '__generic_value_param' is not supported
__generic_value_param B;
// CHECK: [[@LINE+1]]:12: error: a subscript needs '-> Type' after its parameters
struct C { __subscript(int i) { get; } }
// CHECK: [[@LINE+1]]:13: error: '=' is not an operator that can be overloaded
int operator=(A a, A b);
// CHECK: [[@LINE+1]]:8: error: only a function can be named as an operator
int x, operator+;
namespace N {
// CHECK: [[@LINE+1]]:1: error: 'import' is only allowed at the top level of a file
import other;
}
// CHECK: [[@LINE+1]]:16: error: this declaration cannot be generic
__generic<T> T notGeneric;
// CHECK: [[@LINE+1]]:8: error: the modifier 'static' is repeated
static static int twice;

void f(int x) {
  // CHECK: [[@LINE+1]]:11: error: expected an expression, but found ';'
  x = 1 + ;
  x = 2
  // CHECK: [[@LINE+1]]:3: error: expected ';', but found 'x'
  x = 3;
  // CHECK: [[@LINE+1]]:7: error: a function cannot be declared inside another; use a lambda
  int g() { return 0; }
  // CHECK: [[@LINE+1]]:3: error: 'interface' cannot be declared inside a function
  interface I {}
  // CHECK: [[@LINE+1]]:13: warning: this ';' is the whole branch; write '{}' if that is meant
  if (x > 0);
}
