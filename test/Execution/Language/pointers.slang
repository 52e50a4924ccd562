// Pointers into device memory.
// The buffer ends up holding an address, which differs between devices.
// RUN: %expect %s numbers=pointer:int:10,20,30,40 -target spirv
// RUN: %expect %s numbers=pointer:int:10,20,30,40 -target %{native}

#include "Inputs/expect.slangh"

struct Link {
  int value;
  Link *next;
}

uniform int *numbers;
groupshared int tile[4];

void fill(Ptr<int, Access.ReadWrite, AddressSpace.GroupShared> start) {
  start[1] = 7;
}

void test() {
  int *last = numbers + opaque(3);
  EXPECT(*last, 40);
  EXPECT(*(last - 1), 30);
  int *second = &numbers[1];
  *second += 5;
  EXPECT(numbers[1], 25);
  EXPECT(second != nullptr, 1);
  EXPECT(uint64_t(last) - uint64_t(numbers), 12);
  EXPECT(*__getAddress(numbers[2]), 30);
  fill(__getAddress(tile[1]));
  EXPECT(tile[2], 7);

  Link *link = (Link *)numbers;
  link->next = link;
  EXPECT(link->next->next.value, 10);
}
