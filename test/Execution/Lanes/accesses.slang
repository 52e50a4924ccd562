// Each form of load reads the right scalars, also where it runs off the buffer.
// RUN: %run %s -target cpu report=zeros:4 numbers=zeros:100 triples=zeros:32 given=1,2,3,4,5,6,7 \
// RUN:   -dispatch fill -dispatch main -expect report=0,1

#include "../Library/Inputs/expect.slangh"

RWStructuredBuffer<int> numbers;
RWStructuredBuffer<int3> triples;
StructuredBuffer<int> given;

[numthreads(128, 1, 1)]
void fill(int thread : SV_DispatchThreadID) {
  numbers[thread] = thread + 1;
  triples[thread] = int3(1, 2, 3) * thread;
}

int numberAt(int index) { return index >= 0 && index < 100 ? index + 1 : 0; }

[numthreads(64, 1, 1)]
void main(uint thread : SV_DispatchThreadID) {
  EXPECT(numbers[thread - 1] == numberAt(int(thread) - 1));
  EXPECT(numbers[3 * thread + 2] == numberAt(3 * thread + 2));
  EXPECT(numbers[thread * thread] == numberAt(thread * thread));
  EXPECT(numbers[thread % 32 + 80] == numberAt(thread % 32 + 80));
  EXPECT(triples[thread] == int3(1, 2, 3) * (thread < 32 ? thread : 0));

  for (int first = -2; first < opaque(7); first++) {
    int4 run = { given[first], given[first + 1], given[first + 2], given[first + 3] };
    int4 wanted = first + int4(1, 2, 3, 4);
    EXPECT(run == select(wanted >= 1 && wanted <= 7, wanted, 0));
  }

  int own[100] = {}, copy[100];
  own[thread] = 7;
  copy = own;
  own[thread + 1] = 8;
  EXPECT(int3(copy[thread], copy[thread + 1], own[thread + 1]) == int3(7, 0, 8));
  EXPECT(opaque(int(thread) - 9) / opaque(2) == (int(thread) - 9) / 2);
  // No lane's division by zero stops the process.
  numbers[200] = thread / opaque(0u) + int(opaque(1ll) % opaque(0ll));
}
