// Properties and subscripts, wherever a variable may stand.
// RUN: %expect %s

#include "Inputs/expect.slangh"

struct Scaled {
  int2 raw;
  property value : int2 {
    get { trace(1); return raw / 10; }
    set { trace(2); raw = newValue * 10; }
  }
  property int sum { get { return raw.x + raw.y; } }
}

struct Grid {
  int cells[4];
  __subscript(int row, int column) -> int {
    get { return cells[2 * row + column]; }
    set(int cell) { cells[2 * row + column] = cell; }
  }
}

struct Window {
  int start;
  __subscript(int index) -> float {
    get { return outcome[start + index]; }
    [nonmutating] set { outcome[start + index] = newValue; }
  }
}

void twice(inout int x) { x *= 2; }

struct Halved {
  int stored;
  property int whole { get { return 2 * stored; } set(twice) { stored = twice / 2; } }
}

void test() {
  Halved halved;
  halved.whole = 6;
  EXPECT(halved.stored, 3);

  Scaled scaled = {int2(10, opaque(20))};
  scaled.value = int2(3, 4);
  EXPECT(traced(), 2);
  scaled.value.y += 1;
  twice(scaled.value.x);
  scaled.value.yx = scaled.value;
  EXPECT(scaled.raw.x, 50);
  EXPECT(scaled.sum, 110);
  traced();

  Grid grid = {};
  grid[1, opaque(0)] = 5;
  grid[trace(1), 0]++;
  EXPECT(traced(), 1);
  twice(grid[1, 0]);
  EXPECT(grid.cells[2], 12);

  let window = Window(2);
  window[0] = 6;
  EXPECT(outcome[2], 6);
}
