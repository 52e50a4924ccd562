// `reinterpret` and interface values order a matrix as a buffer does, and
// `bit_cast` by rows. The results are slangc's.
// RUN: %run %s -conformance Default:IGrid=0 -conformance Rows:IGrid=1 \
// RUN:   numbers=1,2,3,4 result=zeros:8 -print result | FileCheck %s -DDEFAULT=3
// RUN: %run %s -conformance Default:IGrid=0 -conformance Rows:IGrid=1 -matrix-layout-row-major \
// RUN:   numbers=1,2,3,4 result=zeros:8 -print result | FileCheck %s -DDEFAULT=2

[anyValueSize(16)]
interface IGrid { float getTopRight(); }

struct Default : IGrid {
  float2x2 grid;
  float getTopRight() { return grid[0][1]; }
}

struct Rows : IGrid {
  row_major float2x2 grid;
  float getTopRight() { return grid[0][1]; }
}

struct Columns { column_major float2x2 grids[1]; }

StructuredBuffer<float4> numbers;
RWStructuredBuffer<float> result;

[numthreads(1, 1, 1)]
void main() {
  let all = numbers[0];
  let grid = float2x2(all.xy, all.zw);
  result[0] = createDynamicObject<IGrid>(0, all).getTopRight(); // CHECK: = [[DEFAULT]]
  result[1] = createDynamicObject<IGrid>(1, all).getTopRight(); // CHECK-NEXT: = 2
  result[2] = reinterpret<float4>(grid).y;                      // CHECK-NEXT: = [[DEFAULT]]
  result[3] = reinterpret<float2x2>(all)[0][1];                 // CHECK-NEXT: = [[DEFAULT]]
  result[4] = reinterpret<float4>(Rows(grid).grid).y;           // CHECK-NEXT: = 2
  result[5] = reinterpret<Columns>(all).grids[0][0][1];         // CHECK-NEXT: = 3
  result[6] = bit_cast<float4>(grid).y;                         // CHECK-NEXT: = 2
  result[7] = bit_cast<Columns>(all).grids[0][0][1];            // CHECK-NEXT: = 2
}
