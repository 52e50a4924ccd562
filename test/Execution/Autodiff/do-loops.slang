// A `do` loop with a constant bound needs no [MaxIters], even if it cannot be
// replayed. Each iteration draws a ticket, so each must be on the tape.
// RUN: %expect %s tickets=zeros:1
// RUN: %expect %s tickets=zeros:1 -O0

#include "../Language/Inputs/expect.slangh"

RWStructuredBuffer<Atomic<int>> tickets;

float factor() { return tickets[0].add(1) % 20 == 0 ? 2 : 1; }

[Differentiable]
float upward(float x) {
  int i = 0;
  do
    x *= factor();
  while (++i < 41);
  return x;
}

[Differentiable]
float withBreak(float x) {
  int i = 82;
  do {
    x *= factor();
    if (x > 100)
      break;
    i -= 2;
  } while (i > 0 && x > 0);
  return x;
}

// The body runs once although the condition never holds.
[Differentiable]
float once(float x) {
  int i = 5;
  do
    x *= factor();
  while (i++ < 3);
  return x;
}

#define GRADIENT(F, X, WANTED) \
  { tickets[0].store(0); var x = diffPair(X); bwd_diff(F)(x, 1.0); EXPECT(x.d, WANTED); }

void test() {
  GRADIENT(upward, 1.0, 8)
  GRADIENT(withBreak, 1.0, 8)
  GRADIENT(withBreak, 30.0, 4)
  GRADIENT(once, 1.0, 2)
}
