// Files that do not form modules.
// RUN: rm -rf %t && split-file --leading-lines %s %t
// RUN: not shader-translate %t/main.slang 2>&1 | FileCheck %s --implicit-check-not=error:

//--- main.slang
module main;
// CHECK: main.slang:[[@LINE+1]]:11: error: '{{.*}}plain.slang' must begin with 'implementing' to be part of a module
__include plain;
__include part;
// CHECK: part.slang:{{.*}} error: this file implements 'other', but 'main' includes it
// CHECK: main.slang:[[@LINE+1]]:8: error: cannot find 'lights/absent.slang' beside this file or on the include path
import lights.absent;
// CHECK: main.slang:[[@LINE+1]]:8: error: 'part' is only a part of the module 'other'; import that instead
import part;
import first;
//--- plain.slang
int a;
//--- part.slang
implementing other;
//--- first.slang
import second;
//--- second.slang
// CHECK: second.slang:[[@LINE+2]]:8: error: the module 'first' imports itself
// CHECK: first.slang:[[@LINE-3]]:8: note: by way of this import of 'second'
import first;
