// Structured, counted and byte-address buffers.
// RUN: %run %s -target %{no-hlsl} pairs=1,2,3,4 bytes=zeros:8 queue.elements=zeros:4 queue.counter=0 report=zeros:4 -expect report=0,1

#include "Inputs/expect.slangh"

struct Record {
  int id;
  float2 position;
}

struct Padded {
  int id;
  float3 position;
}

enum Slot { First, Second }

StructuredBuffer<float2> pairs;
RWByteAddressBuffer bytes;
AppendStructuredBuffer<int> queue;

[numthreads(1, 1, 1)]
void main() {
  uint count, stride;
  pairs.GetDimensions(count, stride);
  EXPECT(count == 2 && stride == 8 && pairs.Load(Slot.Second).y == 4);
  EXPECT(sizeof(Padded) == 16 && sizeof(Padded[2], Std430DataLayout) == 60);

  bytes.GetDimensions(count);
  EXPECT(count == 32);
  bytes.Store<Record>(4, Record(7, pairs[0]));
  bytes.Store2(16, uint2(8, 9));
  EXPECT(bytes.Load4(4) == uint4(7, asuint(1.0), asuint(2.0), 8));
  EXPECT(bytes.LoadAligned<Record>(4).position == float2(1, 2));

  uint original;
  bytes.InterlockedAdd(16, 2, original);
  bytes.InterlockedCompareStore(20, 9, 1);
  EXPECT(uint3(original, bytes.Load2(16)) == uint3(8, 10, 1));
  half before;
  bytes.InterlockedAddF16Emulated(22, 2.0h, before);
  EXPECT(before == 0 && bytes.Load(20) == 0x40000001);

  queue.Append(5);
  queue.Append(6);
  queue.GetDimensions(count, stride);
  EXPECT(count == 2 && stride == 4);
}
