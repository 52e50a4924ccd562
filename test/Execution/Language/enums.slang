// Enumerations and their conversions.
// RUN: %expect %s

#include "Inputs/expect.slangh"

enum Level { Low = 2, Middle, High = Middle * 2 }
[Flags] enum Access3 { Look, Touch, Take }
[UnscopedEnum] enum Season : uint { Spring, Summer }

extension Level {
  bool isHigh() { return this == Level.High; }
}

void test() {
  EXPECT(int(Level.Middle), 3);
  EXPECT(Level(opaque(6)).isHigh(), 1);
  EXPECT(int(Access3.Look | Access3.Take), 5);
  EXPECT(uint(Summer), 1);
  int table[int(Level.High)];
  EXPECT(table.getCount(), 6);
}
