// What Slang 2026 has removed.
// RUN: not shader-translate %s 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=error: --implicit-check-not=warning:

#language slang 2026
struct Base {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: since Slang 2026 a struct inherits only from interfaces
struct Derived : Base {}
interface IShape {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: since Slang 2026, '{}' is no value of the interface 'IShape'
void shapeless() { IShape shape = {}; }
