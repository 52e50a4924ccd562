// What generic arguments make too large or too slow gets an error that names
// the limit.
// DEFINE: %{fail} = not shader-translate %s -target spirv -o %t -entry
// RUN: %{fail} fields 2>&1 | FileCheck %s --check-prefix=FIELDS
// RUN: %{fail} elements 2>&1 | FileCheck %s --check-prefix=ELEMENTS
// RUN: %{fail} pack 2>&1 | FileCheck %s --check-prefix=PACK
// RUN: %{fail} steps 2>&1 | FileCheck %s --check-prefix=STEPS
// RUN: %{fail} stored 2>&1 | FileCheck %s --check-prefix=STORED

struct Pair<A, B> { A a; B b; }

// FIELDS: :[[#@LINE+1]]:{{[0-9]+}}: error: 'Pair<Pair<{{.*}}' has more than 65536 fields in all
void nest<T>() { nest<Pair<T, T>>(); }

[numthreads(1, 1, 1)]
void fields() { nest<int>(); }

// ELEMENTS: :[[#@LINE+1]]:{{[0-9]+}}: error: 'float[8192][8192]' has more than 16777216 elements in all
void square<let N : int>() { float cells[N][N]; }

[numthreads(1, 1, 1)]
void elements() { square<8192>(); }

// PACK: :[[#@LINE+1]]:{{[0-9]+}}: error: the size of a pack must be from 0 to 4096, but it is 8192
void twice<each T>(expand each T values) { twice(values, values); }

[numthreads(1, 1, 1)]
void pack() { twice(1); }

bool fill(int count) {
  int cells[100000] = {};
  for (int i = 0; i < count; i++)
    cells[i] = 1;
  return cells[0] == 1;
}

// STEPS: :[[#@LINE+1]]:{{[0-9]+}}: error: evaluating this at compile time takes more than 262144 operations
void check<let N : int>() { static_assert(fill(N), "never filled"); }

[numthreads(1, 1, 1)]
void steps() { check<9>(); }

interface ITable { float first(); }
// STORED: error: 'Huge' takes 80000 bytes, but a stored 'ITable' holds at most 65536
struct Huge : ITable {
  float values[20000];
  float first() { return values[0]; }
}

[numthreads(1, 1, 1)]
void stored(uniform RWStructuredBuffer<ITable> tables) {
  Huge huge = {};
  tables[0] = huge;
}
