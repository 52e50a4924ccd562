// Compile-time integers are canonical, and may come from calls and constants.
// RUN: %expect %s

#include "../Language/Inputs/expect.slangh"

struct Vec<let N : int> {
  float values[N];
  static const int doubled = 2 * N;
}
Vec<2 * N + 1> grow<let N : int>(Vec<N> v) {
  Vec<N + N + 1> result = {};
  result.values[N + N] = N;
  return result;
}
Vec<N * M> outer<int N, int M>(Vec<N> a, Vec<M> b) { return Vec<M * N>(); }
int size<let N : int>(Vec<N> v) { return N; }

interface ICounted { static const int count; }
struct Three : ICounted { static const int count = 3; }
struct Twice<T : ICounted> : ICounted { static const int count = T.count * 2; }
int slots<T : ICounted>() {
  int array[T.count + 1];
  return array.getCount();
}

int square(int x) { return x * x; }
int triangle(int n) {
  int sum = 0;
  for (int i = 1; i <= n; i++)
    sum += i;
  return sum;
}
int squareSlots<let N : int>() {
  float array[square(N)];
  return countof(array);
}

struct Factorial<let N : int> {
  static const int value = N <= 1 ? 1 : N * Factorial<N - 1>.value;
}

enum Mode { Low = 2, High = Low * 4 }
int scale<let mode : Mode, bool negate = false>() { return negate ? -int(mode) : int(mode); }

struct Packed { float3 position; uint16_t ids[2]; }
static const uint2 tile = uint2(4, 2);
static const int table[] = {5, 6, 7};
static const float ratio = 1.5;

// As values, they wrap like any others.
uint wrapped<uint N>() {
  const uint top = (N - 3) >> 28;
  let captured = () => top;
  return captured();
}

int wrappedSize<uint N>() { return size(Vec<((N - 3) >> 28)>()); }
int narrowSize<uint8_t N>() { return size(Vec<N + uint8_t(200)>()); }

int unsignedOperators<uint64_t N>() {
  return size(Vec<(int(N / 3 >> 60) * 100 + int(N > 5) * 10 + int(N % 7))>());
}
int least<uint N>() { return size(Vec<min(N - 3, 7u)>()); }
int widened<int N>() { return size(Vec<int(int64_t(uint(N)) >> 30)>()); }

struct Sign<int64_t N> { static int get() { return N < 0 ? -1 : 1; } }
int signOfUnsigned<uint N>() { return Sign<N>.get(); }
int signOfSigned<int N>() { return Sign<N>.get(); }
int passAsUnsigned<int N>() { return signOfUnsigned<N - 3>(); }
int passAsSigned<uint N>() { return signOfSigned<N>(); }

void test() {
  EXPECT(passAsUnsigned<1>(), 1);
  EXPECT(passAsSigned<0xffffffffu>(), -1);
  EXPECT(unsignedOperators<0xffffffffffffffffull>(), 511);
  EXPECT(least<1>(), 7);
  EXPECT(widened<-1>(), 3);
  EXPECT(int2(1, trace(4)).x << 1, 2);
  EXPECT(traced(), 4);
  EXPECT(wrappedSize<1>(), 15);
  EXPECT(narrowSize<60>(), 4);
  EXPECT(wrapped<1>(), 15);
  EXPECT(grow(Vec<2>()).values[4], 2);
  EXPECT(size(outer(Vec<2>(), Vec<3>())), 6);
  EXPECT(size(Vec<Vec<4>.doubled>()), 8);
  EXPECT(slots<Twice<Twice<Three>>>(), 13);
  EXPECT(size(Vec<square(3)>()), 9);
  EXPECT(size(Vec<triangle(4)>()), 10);
  EXPECT(squareSlots<4>(), 16);
  EXPECT(size(Vec<Factorial<4>.value>()), 24);
  EXPECT((scale<Mode.High, true>()) + scale<Mode.Low>(), -6);
  EXPECT(size(Vec<tile.x * tile.y>()), 8);
  EXPECT(size(Vec<table[1]>()), 6);
  EXPECT(size(Vec<int(ratio * 2)>()), 3);
  EXPECT(size(Vec<max(2, 5)>()), 5);
  EXPECT(size(Vec<(1 << 3) / sizeof(float)>()), 2);
  Vec<sizeof(Packed)> bytes = Vec<16>();
  EXPECT(size(bytes), 16);
  const int local = 3;
  EXPECT(size(Vec<local + 1>()), 4);
}
