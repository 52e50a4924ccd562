// `__packBranch` chooses a type by whether a pack is empty.
// RUN: %expect %s

#include "../Language/Inputs/expect.slangh"

struct Head<each T> {
  typealias Type = __packBranch(T, float2, __first(T));
  Type value;
}

int headSize<each T>() {
  __packBranch(T, float2, __first(T)) head;
  return sizeof(head);
}

void test() {
  EXPECT(sizeof(Head<>), 8);
  EXPECT(sizeof(Head<float3, int>), 12);
  EXPECT(headSize(), 8);
  EXPECT((headSize<float4, int>()), 16);
}
