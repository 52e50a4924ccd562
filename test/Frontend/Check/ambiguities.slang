// Names and calls that could mean two things.
// RUN: not shader-translate %s 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=error: --implicit-check-not=warning:

cbuffer First { int shared; }
cbuffer Second { int shared; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'shared' is ambiguous
int fromBuffers() { return shared; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'First' is not declared
int byBufferName() { return First.shared; }

struct Plain {}
extension Plain { static const int size = 1; typealias Same = int; }
extension Plain { static const int size = 2; typealias Same = int; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'size' is ambiguous
Plain.Same fromExtensions() { return Plain.size; }

interface ILeft { associatedtype Item; }
interface IRight { associatedtype Item; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Item' is ambiguous
void fromInterfaces<T : ILeft & IRight>(T.Item item) {}

void defaulted(int a) {}
void defaulted(int a, int b = 0) {}
void directed(int a) {}
void directed(out int a) { a = 0; }
void calls(int x) {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the call of 'defaulted' with (int) is ambiguous
  defaulted(1);
  directed(1);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the call of 'directed' with (int) is ambiguous
  directed(x);
}
