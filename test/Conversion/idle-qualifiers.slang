// Interpolation qualifiers change nothing on a variable that is no varying.
// RUN: %run %s -target %{all} result=0 gain=3 -expect result=3

RWStructuredBuffer<int> result;
nointerpolation uniform int gain;
groupshared nointerpolation int staged;
static centroid float copy;

[numthreads(1, 1, 1)]
void main() {
  staged = gain;
  GroupMemoryBarrierWithGroupSync();
  copy = staged;
  result[0] = int(copy);
}
