import scale;

RWStructuredBuffer<int> result;

[shader("compute")]
[numthreads(1, 1, 1)]
void fill()
{
    for (int i = 0; i < 2; i++)
        result[i] = kScale * i + OFFSET;
}
