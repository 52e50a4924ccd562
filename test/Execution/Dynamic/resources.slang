// The types behind an interface value may hold resources, each its own.
// RUN: %run %s -target %{all} near=1,2 far=10,20 result=zeros:3 \
// RUN:   -expect result=2,25,7 | count 0

interface ITable { float at(int i); }

struct Near : ITable {
  StructuredBuffer<float> cells;
  float at(int i) { return cells[i]; }
}

struct Far : ITable {
  StructuredBuffer<float> cells;
  float bias;
  float at(int i) { return cells[i] + bias; }
}

struct Flat : ITable {
  float value;
  float at(int i) { return value; }
}

StructuredBuffer<float> near, far;
RWStructuredBuffer<float> result;

[numthreads(3, 1, 1)]
void main(uint i : SV_DispatchThreadID) {
  ITable table = Flat(7);
  if (i == 0)
    table = Near(near);
  else if (i == 1)
    table = Far(far, 5);
  result[i] = table.at(1);
}
