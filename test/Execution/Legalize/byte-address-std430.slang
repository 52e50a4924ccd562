// `-fvk-use-gl-layout` lays out what a byte-address buffer holds by std430, on
// every target and whatever the other flags say.
// DEFINE: %{bytes} = %run %s -target %{all} input=0,1,2,3,4,5,6,7,8,9,10,11 output=zeros:8
// RUN: %{bytes} -expect output=1,4,7,0,7,0,0,0
// RUN: %{bytes} -fvk-use-gl-layout -expect output=4,8,11,0,0,7,0,0
// RUN: %{bytes} -fvk-use-gl-layout -fvk-use-scalar-layout -expect output=4,8,11,0,0,7,0,0

struct Read { uint first; uint3 second; uint2 third[2]; }
struct Written { uint first; uint2 second; }

ByteAddressBuffer input;
RWByteAddressBuffer output;

[numthreads(1, 1, 1)]
void main() {
  let read = input.Load<Read>(0);
  output.Store(0, uint3(read.second.x, read.third[0].x, read.third[1].y));
  output.Store<Written>(sizeof(uint3), Written(0, uint2(7, 0)));
}
