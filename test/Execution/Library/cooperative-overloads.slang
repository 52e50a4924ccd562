// The overloads for `CoopVec` are found even if only an argument leads to the type.
// RUN: %run %s values=0,1 -expect values=1,1

RWStructuredBuffer<float> values;

[numthreads(1, 1, 1)]
void main() { values[0] = exp(coopVecLoad<2>(values))[0]; }
