// Initializer lists call constructors, or fill parts in order.
// RUN: %expect %s

#include "Inputs/expect.slangh"

struct Point { int x; int y = 7; }
struct Line { Point from; Point to; }
struct Counted {
  int count;
  __init() { count = 3; }
}
struct Scaled {
  int value;
  __init(int a, int b) { value = a * b; }
}
struct Cell<T, let N : int> { T value; int size = N; }
struct Inherits : Counted { int extra; }
struct Resets {
  int a = 1, b;
  __init() { this = {}; b = 2; }
}

int sum(Point p) { return p.x + p.y; }
Line makeLine() { return {{1}, {3, 4}}; }
int sizeOfLast<let N : int>() {
  Cell<float, N> cells[N] = {};
  return cells[N - 1].size;
}

struct Seven { int value = 7; }

void test() {
  int sparse[128] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18};
  EXPECT(sparse[opaque(17)] + sparse[opaque(18)], 18);
  // As in the constructor, the scalar fills the other half.
  float4 halves = {float2(1, 2), 3};
  EXPECT(halves.w, 3);
  Seven sevens[100] = {{1}};
  EXPECT(sevens[opaque(0)].value + sevens[opaque(99)].value, 8);

  int scalar = {4};
  float3 splat = {5}, partial = {1, 2}, mixed = {float2(1, 2), 3};
  EXPECT(scalar + splat.z + partial.z + mixed.z, 12);
  float2x2 flat = {1, 2, 3, 4}, rows = {{1, 2}, {3, 0}};
  EXPECT(flat[1][0] + rows[1][0] + rows[1][1], 6);
  float2 pairs[] = {1, 2, 3, 4, 5};
  EXPECT(pairs.getCount() + pairs[2].x, 8);
  int grid[2][3] = {{1}, {4, 5, 6}};
  EXPECT(grid[0][1] + grid[1][2], 6);

  Line elided = {1, 2, 3};
  EXPECT(elided.to.x + elided.to.y, 10);
  Point points[3] = {{1, 2}};
  EXPECT(points[2].y, 7);
  EXPECT(sum({1}) + sum(makeLine().to), 15);
  Point copy = {points[0]};
  EXPECT(copy.y, 2);

  Counted counted;
  Inherits inherits;
  Scaled scaled[] = {{2, 3}, Scaled(4, 5)};
  EXPECT(counted.count + inherits.count + scaled[0].value + scaled[1].value, 32);
  Cell<int2, 9> cell = {1, 2};
  EXPECT(cell.size, 2);
  EXPECT(sizeOfLast<4>(), 4);
  Tuple<int, Point> tuple = {1, {2}};
  EXPECT(tuple._1.y, 7);
  Resets resets;
  EXPECT(resets.a + resets.b, 3);
}
