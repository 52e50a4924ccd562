// RUN: not shader-translate %s 2>&1 | FileCheck %s --implicit-check-not=error:

// CHECK: error: the file ends before a '{' is closed
// CHECK: [[@LINE+1]]:15: note: it is opened here
void f(int x) {
  if (x > 0) {
    x = 1;
}
