// The limit on elements applies to a whole value.
// RUN: not shader-translate %s 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=error: --implicit-check-not=warning:

static int largest[1 << 12][1 << 12];
static float4x4 matrices[1 << 24];

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'int[1048576][1048576]' is too large: it holds more than 16777216 elements in all
static int square[1 << 20][1 << 20];

struct Row { float cells[1 << 20]; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Row[17]' is too large: it holds more than 16777216 elements in all
void fill(out Row rows[17]) {}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Table' is too large: it holds more than 16777216 elements in all
struct Table { Row rows[16]; int count; }
// It is reported once.
static Table tables[2];

struct Twice<T> { T first, second; }
void use() {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Twice<Row[9]>' is too large: it holds more than 16777216 elements in all
  Twice<Row[9]> both;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the sizes of a vector or a matrix must be from 1 to 4, but this is a 'int16777216'
  vector<int, 1 << 24> wide = {1, 2};
}
