// An `extern` declaration needs one definition, of its own type.
// RUN: rm -rf %t && split-file --leading-lines %s %t
// RUN: not shader-translate %t/main.slang 2>&1 | FileCheck %s --implicit-check-not=error:

//--- main.slang
import first;
import second;
// CHECK: first.slang:{{.*}} error: 'count' is exported with type 'float', but is declared 'extern' with type 'int'
// CHECK: main.slang:[[@LINE+1]]:25: note: the other declaration is here
extern static const int count;
// CHECK: first.slang:{{.*}} error: 'scale' is exported with type 'float', but is declared 'extern' with type 'int'
extern int scale(int x);
// CHECK: second.slang:{{.*}} error: more than one module exports a definition of 'limit'
// CHECK: first.slang:{{.*}} note: the other declaration is here
extern static const int limit;
//--- first.slang
export static const float count = 2.5;
export float scale(int x) { return x; }
export static const int limit = 1;
//--- second.slang
export static const int limit = 2;
