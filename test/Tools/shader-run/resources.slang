// The kinds of parameter that are neither plain buffers nor uniforms.
// RUN: %run %s layers[0]=1,2,3,4 layers[1]=10,20,30,40 gain=2 bias=100 \
// RUN:   extra=pointer:float:1000,2000 image=zeros:1x1 | FileCheck %s --match-full-lines
// CHECK: image[0] = 2122, 2144, 2166, 2188

struct Constants
{
    float bias;
    float* extra;
}

Texture2D layers[2];
RWTexture2D<float4> image;
[vk::push_constant] ConstantBuffer<Constants> constants;
[vk::constant_id(0)] const int gain = 1;

[numthreads(1, 1, 1)]
void main()
{
    let sum = layers[0].Load(int3(0)) + layers[1].Load(int3(0));
    image[uint2(0)] = gain * sum + constants.bias + constants.extra[1];
}
