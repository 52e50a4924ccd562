// Built-in types, enums and structs through the numeric interfaces.
// RUN: %run %s -target %{all} report=zeros:4 -expect report=0,1

#include "Inputs/expect.slangh"

enum Level { Low, High }

struct Version : IComparable {
  int number;
  bool equals(Version other) { return number == other.number; }
  bool lessThan(Version other) { return number < other.number; }
  bool lessThanOrEquals(Version other) { return number <= other.number; }
}

T polynomial<T : IArithmetic>(T x) { return -(x * x) + x / T(2) - x % T(3); }
T halve<T : IFloat>(T x) { return x.scale(0.5); }
T larger<T : IComparable>(T a, T b) { return max(a, b); }
T mix<T : ILogical>(T a, T b) { return ((a & b) << 1) ^ ~a; }
bool isBefore<T : IComparable>(T a, T b) { return a < b && b >= a && a != b; }

float sum(IArray<float> values) {
  float total = 0;
  for (int i = 0; i < values.getCount(); ++i)
    total += values[i];
  return total;
}

void fill<A : IRWArray<float>>(inout A values) {
  for (int i = 0; i < values.getCount(); ++i)
    values[i] = i + 1;
}

[numthreads(1, 1, 1)]
void main() {
  EXPECT(polynomial(opaque(5)) == -25);
  NEAR(polynomial(opaque(float2(5, 1))), float2(-24.5, -1.5));
  EXPECT(halve(opaque(float2x2(2, 4, 6, 8))) == float2x2(1, 2, 3, 4));
  EXPECT(larger(opaque(int2(1, 5)), int2(3, 2)) == int2(3, 5));
  EXPECT(larger(Version(opaque(1)), Version(2)).number == 2);
  EXPECT(mix(opaque(6u), 3u) == 0xfffffffdu);
  EXPECT(isBefore(opaque(Level.Low), Level.High) && isBefore(opaque(false), true));
  EXPECT(isBefore(makeTuple(1, opaque(2.0), 9), makeTuple(1, 3.0, 0)));

  float array[3];
  float4 vector;
  fill(array);
  fill(vector);
  EXPECT(sum(array) == 6 && sum(vector) == 10);
}
