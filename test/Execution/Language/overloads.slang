// The cheapest conversions win, then the nearest and most specific function.
// RUN: %expect %s

#include "Inputs/expect.slangh"

int pick(int x) { return 1; }
int pick(uint x) { return 2; }
int pick(float x) { return 3; }
int pick(float3 x) { return 4; }
int pick(bool x) { return 5; }

int wide(int64_t x) { return 1; }
int wide(float x) { return 2; }

interface IBase {}
interface IDerived : IBase {}
struct Base : IBase {}
struct Derived : IDerived {}
int generic<T>(T x) { return 1; }
int generic<T : IBase>(T x) { return 2; }
int generic<T : IDerived>(T x) { return 3; }
int generic<let N : int>(vector<int, N> x) { return 4; }
// As in slangc, more parameters lose unless they come with more constraints.
int generic<T, let N : int>(T x[N]) { return 6; }
int generic<T : IFloat, let N : int>(T x[N]) { return 7; }
int generic(int x) { return 5; }
int erased(IBase x) { return 1; }
int erased(IDerived x) { return 2; }

int arity(int a) { return 1; }
int arity(int a, int b, int c = 0) { return 2; }

int declared(int x = 4);
int declared(int x) { return x; }

float max(float a, float b) { return -1; }
namespace inner {
int pick(int x) { return 6; }
int both() { return 10 * pick(1) + pick(1.0); }
}

struct Meters {
  float value;
  __implicit_conversion(100) __init(float x) { value = x; }
  Meters operator+(Meters other) { return value + other.value; }
  bool operator<(Meters other) { return value < other.value; }
}
Meters operator*(float a, Meters b) { return a * b.value; }
void operator-=(inout Meters a, float b) { a.value = 0; }
float2 operator*(float2x2 m, float2 v) { return mul(m, v); }

struct Both {
  int tag;
  Both operator+(Both other) { return Both(1); }
}
Both operator+(Both a, Both b) { return Both(2); }

int twice(int x) { return 2 * x; }
float twice(float x) { return 3 * x; }
int call(functype(int) -> int f) { return f(5); }

void test() {
  EXPECT(pick(1), 1);
  EXPECT(pick(1u), 2);
  EXPECT(pick(int16_t(1)), 1);
  EXPECT(pick(uint8_t(1)), 2);
  EXPECT(pick(1.0h), 3);
  EXPECT(pick(int3(1)), 4);
  EXPECT(pick(true), 5);
  EXPECT(wide(opaque(1)), 1);
  EXPECT(generic(1.0), 1);
  EXPECT(generic(Base()), 2);
  EXPECT(generic(Derived()), 3);
  EXPECT(generic(int2(0)), 4);
  EXPECT(generic(1), 5);
  int integers[2] = {};
  float reals[2] = {};
  EXPECT(generic(integers) + 10 * generic(reals), 71);
  EXPECT((Both() + Both()).tag, 2);
  EXPECT(erased(Base()) + 10 * erased(Derived()), 21);
  EXPECT(arity(1) + 10 * arity(1, 2), 21);
  EXPECT(declared() + declared(1), 5);
  EXPECT(max(1.0, 2.0) + max(1, 2), 1);
  EXPECT(inner.both(), 63);
  Meters m = 2.0;
  m += 3.0 * m;
  EXPECT(m.value, 8);
  EXPECT(m < 9.0, 1);
  m -= 1.0;
  EXPECT(m.value, 0);
  EXPECT((float2x2(1, 2, 3, 4) * float2(1, 1)).y, 7);
  EXPECT(call(twice), 10);
  EXPECT(call((int x) => x + 1), 6);
}
