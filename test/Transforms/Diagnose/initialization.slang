// RUN: shader-translate %s 2>&1 | FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:
// RUN: shader-translate %s -warnings-disable 41015,41016,41017,41018 2>&1 | count 0

struct Empty { float get() { return 1; } }

struct Pair { float a, b; }

static float never;
static float sometimes;

void write(out float x) { x = 1; }

// CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: warning: the variable 'x' is read before it is initialized [W41016]
float plain() { float x; return x; }

float otherBranch(bool c) {
  float x;
  if (c)
    x = 1;
  else
    // CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: warning: the variable 'x' is read
    return x;
  return x;
}

float accumulates(int n) {
  float sum;
  for (int i = 0; i < n; ++i)
    // CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: warning: the variable 'sum' is read
    sum += i;
  return sum;
}

// CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: warning: the 'out' parameter 'x' is read before it is written [W41015]
float readsOutput(out float x) { float old = x; x = 1; return old; }

// CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: warning: this returns without writing the 'out' parameter 'x' [W41018]
void leavesEarly(bool c, out float x) { if (c) return; x = 1; }

// CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: warning: the global variable 'never' is read, but never written [W41017]
float readsGlobals() { return never + sometimes; }

// A write on some path, to some part or by some callee is enough.
float quiet(int n) {
  float some, written, previous;
  Pair pair;
  Empty empty;
  if (n > 0)
    some = 1;
  write(written);
  pair.a = 1;
  for (int i = 0; i < n; ++i) {
    if (i > 0)
      sometimes = previous;
    previous = i;
  }
  return some + written + pair.a + empty.get();
}
