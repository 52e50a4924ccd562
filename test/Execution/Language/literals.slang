// The values and types of literals.
// RUN: %expect %s

#include "Inputs/expect.slangh"

#define JOIN(a, b) a##b
#define SUM(first, ...) first + add(__VA_ARGS__)
int add(int a, int b) { return a + b; }

void test() {
  EXPECT(0x1F + 0b101, 36);
  EXPECT(-1 > 0u, 1);
  EXPECT(0xFFFFFFFF >> 31, 1);
  EXPECT(4294967296 >> 32, 1);
  EXPECT(sizeof(1ll) + sizeof(1.0h), 10);
  EXPECT(.5f + 1e1 + 0x1.8p1, 13.5);
  EXPECT('a' + '\n', 107);
  EXPECT(int(-2.9), -2);
  EXPECT(uint8_t(300), 44);
  EXPECT(JOIN(1, 2) + SUM(1, 2, 3), 18);
  EXPECT(getStringHash("albedo") & 0xFFFF, 3417);
}
