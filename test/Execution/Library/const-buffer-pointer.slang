// ConstBufferPointer reads through a device address.
// RUN: %run %s -target %{no-hlsl} address=pointer:float:1,2,3,4 result=zeros:4 -expect result=1,4,2,10

uniform float* address;
RWStructuredBuffer<float> result;

[numthreads(1, 1, 1)]
void main()
{
    let values = ConstBufferPointer<float>.fromUInt(uint64_t(address));
    result[0] = values.get();
    result[1] = values[3];
    result[2] = ConstBufferPointer<float>.fromUInt(values.toUInt() + 4).get();
    result[3] = 10 * int(values.isValid()) + int(ConstBufferPointer<float>.fromUInt(0).isValid());
}
