// ConstBufferPointer and vk::BufferPointer go through a device address.
// RUN: %run %s -target %{no-hlsl} address=pointer:float:1,2,3,4 result=zeros:6 -expect result=1,4,2,10,8,4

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

    let pair = vk::BufferPointer<float2>(uint64_t(address) + 8);
    pair.Get().x = 2 * pair.Get().y;
    result[4] = vk::reinterpret_pointer_cast<float>(pair).Get();
    result[5] = (uint64_t(pair) - uint64_t(address)) / 2;
}
