// Members meet requirements exactly, through a thunk, or by default.
// RUN: %expect %s

#include "../Language/Inputs/expect.slangh"

interface IShape {
  static const int corners;
  __init(int size);
  property int size { get; set; }
  __subscript(uint i) -> float { get; set; }
  float area(int scale);
  [mutating] void touch();
  int version();
  static This unit();
  int perimeter() { return corners * size; }
  static int family() { return 100; }
  int weigh<T : IInteger>(T factor) { return size * factor.toInt(); }
}

struct Square : IShape {
  static const int corners = 4;
  int size;
  __init(float side) { size = int(side); }
  __subscript(int i) -> int {
    get { return size + i; }
    set { size = newValue - i; }
  }
  int area(float scale, int extra = 1) { return int(size * size * scale) + extra; }
  void touch() {}
  static int version() { return 2; }
  static Square unit() { return Square(1.0); }
}

struct Base { int size; int version() { return size; } }
struct Triangle : Base, IShape {
  static const int corners = 3;
  __init(int side) { size = side; }
  __subscript<I : IInteger>(I i) -> float {
    get { return 0; }
    set {}
  }
  float area<T : IInteger>(T scale) { return scale.toInt(); }
  [mutating] void touch() { size++; }
  static This unit() { return This(1); }
  override int perimeter() { return -1; }
  override static int family() { return 200; }
}

float exercise<S : IShape>() {
  S shape = {2};
  shape.size += 1;
  shape[1] = shape[2];
  shape.touch();
  return shape.area(2) + shape.version() + S.unit().perimeter() + S.family() + shape.weigh(10u);
}

interface IDescribed { int code(); }
interface IDetailed : IDescribed { int detail() { return code() + 1; } }
struct Late {}
extension Late { int code() { return 8; } }
extension Late : IDetailed {}

interface IChecked { int parse(int x) throws int; }
struct Lenient : IChecked { int parse(int x) { return x; } }
int attempt<T : IChecked>(T parser) {
  do { return try parser.parse(3); } catch { return -1; }
}

void test() {
  EXPECT(exercise<Square>(), 33 + 2 + 4 + 100 + 40);
  EXPECT(exercise<Triangle>(), 2 + 4 - 1 + 200 + 40);
  EXPECT(Square(2.0).perimeter(), 8);
  EXPECT(Late().detail(), 9);
  EXPECT(attempt(Lenient()), 3);
}
