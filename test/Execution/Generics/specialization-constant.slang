// A specialization constant passes through parameters of either signedness.
// RUN: %run %s count=5 result=0 -expect result=6

[vk::constant_id(0)] const int count = 2;
RWStructuredBuffer<int> result;

struct Offset<let N : uint> {
  int base;
  int get() { return base + N; }
}

int read<let N : int>(Offset<N> offset) { return offset.get(); }

[numthreads(1, 1, 1)]
void main() { result[0] = read<count>(Offset<count>(1)); }
