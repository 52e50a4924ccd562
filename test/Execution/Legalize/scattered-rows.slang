// On the CPU, each lane loads three or four words at once, and no more.
// RUN: %run %s rows=random:37 result=zeros:64 > /dev/null
// RUN: %run %s -target %{native} -dispatch strays rows=1,2,3,4,5,6,7,8,9 result=zeros:64 \
// RUN:   -expect result=0,0,0,0,1,2,3,4,0,0,0,0

struct Row { float4 color; float2 at; uint key; float last; int16_t tag; };
StructuredBuffer<Row> rows;
RWStructuredBuffer<float4> result;

[numthreads(64, 1, 1)]
void main(uint i : SV_DispatchThreadID) {
  if (i % 5 == 0)
    return;
  Row row = rows[i * i % 37];
  result[i] = row.color * float4(row.at, row.key + 1, row.last) + rows[i * 3 % 37].color.xyz.zyxx;
}

[numthreads(16, 1, 1)]
void strays(uint i : SV_DispatchThreadID) { result[i] = rows[i * i - 1].color; }
