// An index out of bounds reads zero and writes nothing, or is an error that says where.
// DEFINE: %{run} = shader-run %s -target %{native} data=1,2,3 found=9
// RUN: %{run} -dispatch reads index=3 -expect found=0
// RUN: %{run} -dispatch reads index=-2000000000 -expect found=0
// RUN: %{run} -dispatch writes index=2000000000 -expect data=1,2,3
// RUN: %{run} -dispatch adds index=2000000000 -expect data=1,2,3
// RUN: %{run} -dispatch bytes raw=uint:5,6 index=2000000000 -expect found=0
// RUN: %{run} -dispatch local index=2000000000
// RUN: %{run} -dispatch shares index=2000000000
// RUN: %{run} -dispatch reads index=2 -check-bounds -expect found=3

// RUN: not %{run} -check-bounds -dispatch reads index=3 2> %t
// RUN: not %{run} -bounds report -dispatch writes index=70 2>> %t
// RUN: not %{run} -check-bounds -dispatch adds index=4 2>> %t
// RUN: not %{run} -check-bounds -dispatch bytes raw=uint:5,6 index=8 2>> %t
// RUN: not %{run} -check-bounds -dispatch local index=-1 2>> %t
// RUN: not %{run} -check-bounds -dispatch shares index=8 2>> %t
// RUN: FileCheck %s --input-file %t

RWStructuredBuffer<int> data, found;
ByteAddressBuffer raw;
uniform int index;
groupshared int tile[8];

// CHECK: error: {{.*}}bounds.slang:[[#@LINE+1]]:{{[0-9]+}}: index 3 is out of bounds for a size of 3
[numthreads(1, 1, 1)] void reads() { found[0] = data[index]; }
// CHECK: bounds.slang:[[#@LINE+1]]:{{[0-9]+}}: index {{7[0-9]}} is out of bounds for a size of 3
[numthreads(8, 1, 1)] void writes(int id : SV_GroupIndex) { data[index + id] = 7; }
// CHECK: bounds.slang:[[#@LINE+1]]:{{[0-9]+}}: index 4 is out of bounds for a size of 3
[numthreads(8, 1, 1)] void adds() { InterlockedAdd(data[index], 1); }
// CHECK: bounds.slang:[[#@LINE+1]]:{{[0-9]+}}: index {{[0-9]+}} is out of bounds for a size of 8
[numthreads(1, 1, 1)] void bytes() { found[0] = raw.Load(index); }

[numthreads(1, 1, 1)] void local() {
  int copy[3] = {data[0], data[1], data[2]};
  // CHECK: bounds.slang:[[#@LINE+1]]:{{[0-9]+}}: index -1 is out of bounds for a size of 3
  copy[index] = 5;
  found[0] = copy[data[0]];
}

[numthreads(1, 1, 1)] void shares() {
  // CHECK: bounds.slang:[[#@LINE+1]]:{{[0-9]+}}: index 8 is out of bounds for a size of 8
  tile[index] = 5;
  GroupMemoryBarrierWithGroupSync();
  found[0] = tile[data[0]];
}
