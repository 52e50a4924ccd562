// The other tests of this folder can fail.
// RUN: %run %s outcome=zeros:4 | FileCheck %s

#include "Inputs/expect.slangh"

void test() {
  EXPECT(opaque(1), 1);
  // CHECK: outcome[0] = [[#@LINE+2]]
  // CHECK: outcome[1] = 7
  EXPECT(opaque(7), 8);
}
