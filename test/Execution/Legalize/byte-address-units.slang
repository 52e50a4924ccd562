// A byte-address buffer is bound as words, whatever units its code uses.
// RUN: %run %s -target %{no-hlsl} bytes=zeros:1 mixed=4278190080 -fvk-use-c-layout \
// RUN:   -dispatch narrow -expect bytes=1792 -expect mixed=16777221 -tolerance 0
// RUN: %run %s -target %{all} sums=zeros:1 -dispatch add -expect sums=1086324736

RWByteAddressBuffer bytes, mixed, sums;

[numthreads(1, 1, 1)]
void narrow()
{
    bytes.Store<uint8_t>(1, 7);
    mixed.Store<uint16_t>(0, 5);
    // In C, this is one byte.
    mixed.Store<bool>(3, true);
}

[numthreads(4, 1, 1)]
void add()
{
    sums.InterlockedAddF32(0, 1.5);
}
