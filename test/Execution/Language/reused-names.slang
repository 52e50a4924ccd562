// The text targets reuse a variable for a later value of the same name, but only where it is in scope.
// RUN: %run %s -target %{all} data=0,0,0,0,0 -expect data=0,1,12,1296,1687401

RWStructuredBuffer<uint> data;

[noinline] uint next(inout uint state) { return state = state * 5 + 1; }
uint draw(uint state) { return next(state) + state; }

[numthreads(1, 1, 1)]
void main() {
  uint seed = data[0] + 1;
  data[1] = seed;
  data[2] = draw(seed);
  if (data[1] == 1) { uint state = data[2] * 3; data[3] = state * state; }
  if (data[2] == 12) { uint state = data[3] + 3; data[4] = state * state; }
}
