// Mistakes that lose the rest of a file get one error, and no more follow.
// RUN: rm -rf %t && split-file --leading-lines %s %t
// RUN: not shader-translate %t/if.slang %t/include.slang %t/count.slang %t/call.slang 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:

//--- if.slang
// CHECK: [[@LINE+1]]:2: error: this '#ifdef' has no '#endif'
#ifdef A
//--- include.slang
// CHECK: [[@LINE+1]]:10: error: cannot find the include file 'absent.h'
#include "absent.h"
Undeclared variable;
//--- count.slang
#define PAIR(a, b) a
// CHECK: [[@LINE+1]]:11: error: the macro 'PAIR' takes 2 argument(s), but is given 1
int PAIR(x);
//--- call.slang
#define ONE(a) a
// CHECK: [[@LINE+1]]:5: error: the arguments of the macro 'ONE' have no closing ')'
int ONE(x;
