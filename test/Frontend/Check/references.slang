// A `__ref` parameter never gets a copy.
// RUN: not shader-translate %s 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=error: --implicit-check-not=warning:

struct Flags {
  uint low : 4;
  uint word;
  property uint copied { get { return word; } set { word = newValue; } }
  property uint direct { ref { return word; } }
  __subscript(int index) -> uint { get { return word; } set { word = newValue; } }
}

RWStructuredBuffer<Flags> buffer;
void change<T>(__ref T place) {}

void use(inout Flags flags, inout uint3 vector) {
  change(flags.word);
  change(flags.direct);
  change(buffer[0].word);
  change(vector.y);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a '__ref' parameter needs a place in memory, but this is a bit field, or a property without 'ref'
  change(buffer[0].low);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a '__ref' parameter needs a place in memory, but this is a bit field, or a property without 'ref'
  change(flags.copied);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a '__ref' parameter needs a place in memory, but this is a subscript without 'ref'
  change(flags[0]);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a '__ref' parameter needs a place in memory, but this is a swizzle
  change(vector.zx);
}
