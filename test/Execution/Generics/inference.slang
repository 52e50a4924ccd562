// Generic arguments come from the arguments, from constraints and from defaults.
// RUN: %expect %s

#include "../Language/Inputs/expect.slangh"

int sizeOf<T>(T a, T b) { return sizeof(T); }
int lanes<T, let N : int>(vector<T, N> v) { return N; }
int cells<T, int R, int C>(matrix<T, R, C> m) { return 10 * R + C; }
int count<T, let N : int>(T values[N]) { return N; }
T orElse<T>(Optional<T> value, T fallback) { return value ?? fallback; }
To narrow<To : __BuiltinIntegerType, From : __BuiltinIntegerType>(From x) { return To(x); }
int widths<T, U = T, let N : int = 3>(T x) { return sizeof(U) * N; }

interface ISource<T> { T next(); }
struct Ones : ISource<float> { float next() { return 1; } }
struct Both : ISource<int>, ISource<bool> {
  __init() {}
}
extension Both { int next() { return 7; } }
T first<T, S : ISource<T>>(S source) { return source.next(); }
T firstOf<T>(ISource<T> source) { return source.next(); }

T total<T : IArithmetic>(IArray<T> values) {
  T sum = T(0);
  for (int i = 0; i < values.getCount(); ++i)
    sum += values[i];
  return sum;
}

struct Box<T = int> { T value; }
struct Crate : Box<float> {}
T unbox<T>(Box<T> box) { return box.value; }

void test() {
  EXPECT(sizeOf(int8_t(1), 2), 4);
  EXPECT(sizeOf(1, 2.0l), 8);
  EXPECT(sizeOf(float3(1), 2), 12);
  EXPECT(lanes(int3(1)), 3);
  EXPECT(lanes(1.0), 1);
  EXPECT(cells(float2x3(0)), 23);
  int five[] = {1, 2, 3, 4, 5};
  EXPECT(count(five), 5);
  EXPECT(orElse(none, 4), 4);
  EXPECT(orElse(3, 4), 3);
  EXPECT(narrow<uint8_t>(258), 2);
  EXPECT(widths(1.0l), 24);
  EXPECT(widths<int>(1), 12);
  EXPECT(first(Ones()), 1);
  EXPECT(firstOf(Ones()), 1);
  EXPECT((first<int>(Both())), 7);
  EXPECT(total(five), 15);
  EXPECT(total(float3(1, 2, 3)), 6);
  Box plain = {6};
  Crate crate = {2.5};
  EXPECT(unbox(plain) + unbox(crate), 8.5);
  EXPECT(sqrt(4), 2);
}
