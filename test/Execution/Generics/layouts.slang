// A type may be generic over the layout of the buffers in it.
// RUN: %expect %s tight.data=zeros:4 padded.data=zeros:4

#include "../Language/Inputs/expect.slangh"

interface IStrided { uint getStride(); }
struct Points<L : IBufferDataLayout> : IStrided {
  RWStructuredBuffer<float3, L> data;
  uint getStride() {
    uint count, stride;
    data.GetDimensions(count, stride);
    return stride;
  }
}
uint measure<T : IStrided>(T strided) { return strided.getStride(); }

uniform Points<ScalarDataLayout> tight;
uniform Points<Std430DataLayout> padded;

void test() {
  EXPECT(tight.getStride(), 12);
  EXPECT(measure(padded), 16);
}
