// The fourth argument of `matrix` is its layout in memory.
// RUN: %expect %s data=1,2,3,4,1,2,3,4

#include "Inputs/expect.slangh"

struct Both {
  matrix<uint, 2, 2, 1> rows;
  matrix<uint, 2, 2, 2> columns;
}
ByteAddressBuffer data;

void test() {
  Both both = data.Load<Both>(0);
  EXPECT(both.rows[0][1], 2);
  EXPECT(both.columns[0][1], 3);
}
