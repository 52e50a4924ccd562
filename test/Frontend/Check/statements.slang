// Statements in the wrong place, or with the wrong operand.
// RUN: not shader-translate %s 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=error: --implicit-check-not=warning:

[NoDiscard] int status() { return 0; }
float risky() throws float { throw 1.0; }

int jumps(float f) {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'break' must be inside a loop or a switch
  break;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'continue' must be inside a loop
  continue;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a label must stand directly inside a switch
  case 1:
  for (;;) {
    // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: no enclosing loop or switch has the label 'outer'
    break outer;
    // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'continue' cannot leave a deferred statement
    defer { continue; }
  }
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'switch' needs an integer or an enum, not 'float'
  switch (f) {}
  switch (1) {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: the first is here
  case 1:
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: this switch already has 'case 1'
  case 2 - 1:
    break;
  }
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'if (let ...)' needs an Optional, not 'float'
  if (let x = f) {}
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the result of 'status' is [NoDiscard]; use it or cast it to void
  status();
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: nothing catches this 'float', and the function does not throw
  try risky();
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'return' needs a value of type 'int'
  return;
}

void mismatch() throws int {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: nothing catches this 'float', and the function throws 'int'
  try risky();
}
