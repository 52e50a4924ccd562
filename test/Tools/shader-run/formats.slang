// Each kind of file gives the numbers in it, or an error that names the cause.
// DEFINE: %{files} = %python %S/Inputs/data_files.py
// DEFINE: %{quads} = shader-run %s -dispatch useQuads -tolerance 1e-6
// DEFINE: %{words} = shader-run %s -dispatch useWords
// RUN: %{files} write %t && cd %t

// RUN: %{quads} quads=fortran.npy -expect quads=0,1,2,3,4,5,6,7
// RUN: %{quads} quads=two.npz -expect quads=0,1,2,3,4,5,6,7
// RUN: %{quads} quads=two.npz:other -expect quads=0,1,2,3
// RUN: shader-run %s -dispatch useHalves halves=one.npz -expect halves=1.5,-2

// Pictures keep all their bits, whatever gamma or alpha they have.
// RUN: %{words} words=deep.png -expect words=1,257,30000,20000,65535,0,2,0
// RUN: %{quads} quads=linear.png -expect quads=0.2,0.2,0.2,1,0.4,0.4,0.4,1
// RUN: %{words} words=palette.png -expect words=4,5,6,255,1,2,3,7
// RUN: %{words} words=grey.jpg -expect words=192,192,192,255,192,192,192,255
// RUN: %{quads} quads=deep.png -save quads=copy.png
// RUN: %{words} words=copy.png -expect words=deep.png
// RUN: %{words} words=1x1:1,2,300,4 -save words=copy.png
// RUN: %{words} words=copy.png -expect words=1,2,300,4
// RUN: shader-run %s -dispatch useRecords records=1x1:7,0.2 -save records=copy.png
// RUN: shader-run %s -dispatch useRecords records=copy.png -expect records=7,0.2

// A saved array has the shape of the one that was bound.
// RUN: %{quads} quads=2x2x2x2.npy -save quads=a.npy
// RUN: %{quads} quads=column.npy -save quads=b.npy
// RUN: %{quads} quads=zeros:3x2 -save quads=c.npy
// RUN: %{files} show a.npy > shapes && %{files} show b.npy >> shapes && %{files} show c.npy >> shapes
// RUN: FileCheck %s --check-prefix SHAPE --input-file shapes
// SHAPE: <f4 (2, 2, 2, 2) 0 1 2 3 4 5
// SHAPE: <f4 (4, 1) 0 1 2 3
// SHAPE: <f4 (2, 3, 4) 0 0

// RUN: not %{quads} quads=2x2x3.npy 2> log
// RUN: not %{quads} quads=two.npz:absent 2>> log
// RUN: not %{quads} quads=short.npz 2>> log
// RUN: not %{quads} quads=short.png 2>> log
// RUN: not %{quads} quads=short.jpg 2>> log
// RUN: not shader-run %s -dispatch useHalves halves=palette.png 2>> log
// RUN: not %{quads} quads=table.csv 2>> log
// RUN: not %{words} words=1x1:1,2,3,70000 -save words=copy.png 2>> log
// RUN: not shader-run %s -dispatch useRecords records=9007199254740993,1 -save records=a.npy 2>> log
// RUN: FileCheck %s --input-file log
// CHECK: an element holds 4 numbers, which the shape (2, 2, 3) does not end in
// CHECK: the archive has no array 'absent'; name one of quads, other after a colon
// CHECK: 'short.npz': the .npz archive is damaged or cut short
// CHECK: 'short.png': the picture is cut short
// CHECK: 'short.jpg': {{.*}}remature end
// CHECK: 'palette.png': the picture is in colour, which an element of 1 cannot hold
// CHECK: 'table.csv': only .npy, .npz, .png, .jpg and .obj files are read
// CHECK: a picture cannot hold the integer 70000
// CHECK: 'a.npy' cannot hold integers of over 53 bits beside numbers of another type

struct Record
{
    uint64_t key;
    float value;
}

RWStructuredBuffer<float4> quads;
RWStructuredBuffer<uint4> words;
RWStructuredBuffer<half> halves;
RWStructuredBuffer<Record> records;

[numthreads(1, 1, 1)]
void useQuads(uint i : SV_DispatchThreadID) { quads[i].x += i; }

[numthreads(1, 1, 1)]
void useWords(uint i : SV_DispatchThreadID) { words[i].x += i; }

[numthreads(1, 1, 1)]
void useHalves(uint i : SV_DispatchThreadID) { halves[i] += half(i); }

[numthreads(1, 1, 1)]
void useRecords(uint i : SV_DispatchThreadID) { records[i].value += i; }
