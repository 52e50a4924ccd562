// One mistake gives one error, however much depends on it.
// RUN: not shader-translate %s 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=error: --implicit-check-not=warning:

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Missing' is not declared
Missing make();
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Absent' is not declared
struct Holder { Absent field; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Unknown' is not declared
struct Derived : Unknown {
  override int get() { return inherited; }
}
interface IShape { float area(); }

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Nowhere' is not declared
void bounded<T : Nowhere>(T x) {
  x.method();
  T.Element element = x + 1;
}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Nothing' is not declared
struct Bounded<T : Nothing> {}

float measure<T : IShape>(T shape) { return shape.area(); }

void use(Holder holder, Derived derived) {
  let value = make();
  value.member[0](1) += holder.field * 2;
  float3 v = {value, 1, 2};
  measure(derived);
  IShape shape = derived;
  bounded(derived.member);
}
