// Interface values in memory have slangc's layout: two words that are not read,
// the type's id, another word, and the value.
// RUN: %run %s -conformance Scale:IFilter=5 -conformance Shift:IFilter=9 \
// RUN:   words=0,0,9,0,20,0,0,0,5,0,3,4 filters=0,0,5,0,2,1,0,0,9,0,7,0 \
// RUN:   result=zeros:5 | FileCheck %s --match-full-lines

[anyValueSize(8)]
interface IFilter {
  int apply(int x);
  [mutating] void strengthen();
}

struct Scale : IFilter {
  int numerator, offset;
  int apply(int x) { return x * numerator + offset; }
  [mutating] void strengthen() { numerator *= 2; }
}

struct Shift : IFilter {
  uint16_t low, high;
  int apply(int x) { return x + low + 1000 * high; }
  [mutating] void strengthen() { high += 1; }
}

RWStructuredBuffer<IFilter> filters;
ByteAddressBuffer words;
RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
  result[0] = filters[0].apply(10);
  result[1] = filters[1].apply(10);
  result[2] = words.Load<IFilter>(24).apply(10);
  result[3] = createDynamicObject<IFilter>(words.Load(8), 0x20001).apply(10);
  result[4] = reinterpret<Shift>(Scale(0x30000, 0)).high;
  // CHECK-DAG: result[0] = 21
  // CHECK-DAG: result[1] = 17
  // CHECK-DAG: result[2] = 34
  // CHECK-DAG: result[3] = 2011
  // CHECK-DAG: result[4] = 3

  filters[1].strengthen();
  filters[0] = Shift(1, 0);
  // CHECK-DAG: filters[0] = 0, 0, 9, 0, 1, 0
  // CHECK-DAG: filters[1] = 0, 0, 9, 0, 65543, 0
}
