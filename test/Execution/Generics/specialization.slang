// What only the generic arguments decide.
// RUN: %expect %s
// RUN: %expect %s -O0

#include "../Language/Inputs/expect.slangh"

int factorial<let N : int>() {
  if (N <= 1)
    return 1;
  return N * factorial<N - 1>();
}

int bits<let N : int>() {
  let rest = N / 2;
  return rest == 0 ? 1 : 1 + bits<N / 2>();
}

struct Counter<T> {
  static int uses = 0;
  static int use() { return ++uses; }
}

interface ISized { static const int count; }

struct Three : ISized { static const int count = 3; }

struct Doubled<T : ISized> : ISized { static const int count = 2 * T.count; }

int lengthOf<T : ISized>() {
  static_assert(T.count % 3 == 0, "a multiple of three");
  float values[T.count + 1];
  return values.getCount();
}

int bytes<T>() { return sizeof(T); }

int kind<T>(T value) {
  if (let number = value as int)
    return number;
  return T is float ? -1 : -2;
}

[ForceInline]
int checked(int size) {
  static_assert(size > 0, "a positive size");
  return size;
}

void test() {
  EXPECT(factorial<6>(), 720);
  EXPECT(bits<9>(), 4);
  Counter<int>.use();
  EXPECT(Counter<int>.use(), 2);
  EXPECT(Counter<float>.use(), 1);
  EXPECT(lengthOf<Doubled<Doubled<Three>>>(), 13);
  EXPECT(bytes<half3>(), 6);
  EXPECT(bytes<double[2]>(), 16);
  EXPECT(kind(7), 7);
  EXPECT(kind(1.0), -1);
  EXPECT(kind(true), -2);
  EXPECT(checked(2), 2);
}
