// A search that would never end is cut short.
// RUN: not shader-translate %s 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=error: --implicit-check-not=warning:

interface IEndless {}
struct Wrapper<T> {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: declarations and expressions depend on each other more than 1024 deep
extension<T> T : IEndless where Wrapper<T> : IEndless {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'int' does not conform to 'IEndless'
IEndless value = 1;
