// Packs of types and of integers, and tuples.
// RUN: %expect %s

#include "../Language/Inputs/expect.slangh"

void add(inout int sum, int x) { sum = 10 * sum + x; }
int digitsOf<each T : IInteger>(expand each T args) {
  int sum = 0;
  expand add(sum, (each args).toInt());
  return sum;
}
int incremented<each T>(expand each T args) where T == int { return digitsOf(expand (each args) + 1); }
int framed<each T : IInteger>(expand each T args) { return digitsOf(9, args, 9); }
int dot<each T>(expand each T a, expand each T b) where T == int {
  int sum = 0;
  expand sum += (each a) * (each b);
  return sum;
}
void clear<T : IInteger>(inout T x) { x = T(0); }
void clearAll<each T : IInteger>(inout expand each T args) { expand clear(each args); }
int ends<each T : IInteger>(expand each T args) where nonempty(T) {
  return 100 * __first(args).toInt() + 10 * __last(args).toInt() + countof(__trimFirst(T));
}
int pair<each T>(expand each T args) where countof(T) == 2 { return countof(args); }

struct Shape<let each D : int> {
  static const int rank = countof(D);
  static int volume() {
    int product = 1;
    expand product *= each D;
    return product;
  }
}
Shape<expand (each D + 1)> padded<let each D : int>(Shape<D> shape) { return {}; }
int leading<let each D : int>(Shape<D> shape) where nonempty(D) { return __first(D); }

struct Record<each T> {
  Tuple<expand Optional<each T>> fields;
  __init(expand each T values) { fields = makeTuple(expand Optional<each T>(each values)); }
}
R apply<R, each P>(IFunc<R, expand each P> f, expand each P args) { return f(expand each args); }
int plain(int a, float b) { return a + int(b); }
struct Nothing<each T> { static const int count = countof(T); }

void test() {
  EXPECT(digitsOf(), 0);
  EXPECT(digitsOf(1, 2u, int8_t(3)), 123);
  EXPECT(incremented(1, 2), 23);
  EXPECT(framed(1, 2u), 9129);
  EXPECT(dot(1, 2, 3, 4), 11);
  int a = 1;
  uint b = 2;
  clearAll(a, b);
  EXPECT(a + b, 0);
  EXPECT(ends(1, 2, 3), 132);
  EXPECT(pair(1, 2.0), 2);
  EXPECT((Shape<2, 3>.rank), 2);
  EXPECT(padded(Shape<2, 3>()).volume(), 12);
  EXPECT(leading(Shape<7, 3>()), 7);
  EXPECT((Record<int, float>(1, 2.5).fields._1.value), 2.5);
  EXPECT(apply((int x, int y) => x * y, 3, 4), 12);
  var tuple = makeTuple(1, 2.0);
  EXPECT(plain(expand each tuple), 3);
  EXPECT(concat(tuple, tuple)._3, 2);
  EXPECT((Nothing<>.count + Nothing<int, void>.count), 2);
}
