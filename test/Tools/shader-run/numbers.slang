// A byte-address buffer takes the type of its value.
// DEFINE: %{floats} = shader-run %s found=zeros:2 -dispatch readFloats
// RUN: %python %S/Inputs/data_files.py write %t && cd %t
// RUN: %{floats} raw=floats.npy -expect found=1.5,-2 -target %{all}
// RUN: %{floats} raw=1.5,-2 -expect found=1.5,-2
// RUN: %{floats} raw=float:3,4 -expect found=3,4
// RUN: %{floats} raw=float:doubles.npy -expect found=1.5,-2
// RUN: %{floats} raw=random:2:5.0:6.0 -expect found=5.5,5.5 -tolerance 0.1
// RUN: %{floats} raw=1069547520,0 -expect found=1.5,0
// RUN: shader-run %s found=zeros:2 -dispatch readIntegers raw=integers.npy -expect found=300,-2
// RUN: shader-run %s found=zeros:2 -dispatch readHalves raw=half:1,2,3 -expect found=1,3

// A number is never wrapped, cut or made infinite.
// RUN: %run %s -dispatch useNarrow bytes=255,0 small=-inf,nan -expect bytes=255,0
// RUN: not %{floats} raw=doubles.npy 2> log
// RUN: not %{floats} raw=4294967296 2>> log
// RUN: not shader-run %s -dispatch readFloats raw=1,2 found=int:1,2 2>> log
// RUN: not %run %s -dispatch useNarrow bytes=integers.npy small=0 2>> log
// RUN: not %run %s -dispatch useNarrow bytes=0,-1 small=0 2>> log
// RUN: not %run %s -dispatch useNarrow bytes=1.5 small=0 2>> log
// RUN: not %run %s -dispatch useNarrow bytes=0 small=70000 2>> log
// RUN: FileCheck %s --input-file log
// CHECK: the file holds doubles, {{.*}} put float: or double: before its name
// CHECK: element 0 has 4294967296, which 'uint' cannot hold
// CHECK: cannot bind 'found': its numbers are not of type 'int'
// CHECK: cannot bind 'bytes': element 0 has 300, which 'uint8_t' cannot hold
// CHECK: element 1 has -1, which 'uint8_t' cannot hold
// CHECK: element 0 has 1.5, which 'uint8_t' cannot hold
// CHECK: element 0 has 70000, which 'half' cannot hold

ByteAddressBuffer raw;
RWStructuredBuffer<float> found;
RWStructuredBuffer<uint8_t> bytes;
RWStructuredBuffer<half> small;

[numthreads(2, 1, 1)]
void readFloats(uint i : SV_DispatchThreadID) { found[i] = raw.Load<float>(4 * i); }

[numthreads(2, 1, 1)]
void readIntegers(uint i : SV_DispatchThreadID) { found[i] = raw.Load<int>(4 * i); }

[numthreads(2, 1, 1)]
void readHalves(uint i : SV_DispatchThreadID) { found[i] = raw.Load<half>(4 * i); }

[numthreads(1, 1, 1)]
void useNarrow() { small[0] = half(bytes[0]); }
