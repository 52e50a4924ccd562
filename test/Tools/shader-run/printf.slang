// RUN: %run %s -dispatch kinds -target spirv,glsl | FileCheck %s --match-full-lines
// RUN: %run %s -dispatch kinds -target %{native} | FileCheck %s --match-full-lines
// RUN: %run %s -repeat 2 -dispatch inLoop:2 | FileCheck %s --check-prefix LOOP
// RUN: %run -target spirv %s -draw vertexMain,fragmentMain target0=zeros:1x1 | FileCheck %s --check-prefix DRAW
// RUN: %run %s -check-gradient chatty | FileCheck %s --check-prefix QUIET --implicit-check-not chat:

[numthreads(1, 1, 1)]
void kinds(uint zero : SV_DispatchThreadID)
{
    printf("plain 100%%\n");
    // CHECK: plain 100%
    printf("%d %u %#x %c|%4d|%-4d|\n", int(zero) - 3, zero - 1, 255, 65, true, 7);
    // CHECK-NEXT: -3 4294967295 0xff A| 1|7 |
    printf("%f %.2e %g %.12f\n", zero + 1.5, 12345.0, half(zero) + 0.25h, 1.0l / (zero + 3));
    // CHECK-NEXT: 1.500000 1.23e+04 0.25 0.333333333333
    printf("(%.1v3f) (%v2d)\n", float3(1, 2, zero), int2(-1, 2));
    // CHECK-NEXT: (1.0, 2.0, 0.0) (-1, 2)
    printf("%lu %ul %ld %d\n", uint64_t(zero) - 1, 1ull << 40, -(1ll << 40), int16_t(zero) - int16_t(2));
    // CHECK-NEXT: 18446744073709551615 1099511627776 -1099511627776 -2
    // CHECK-NOT: plain
}

// LOOP-COUNT-24: turn {{[0-2]}} of thread {{[0-3]}}
// LOOP-NOT: turn
[numthreads(2, 1, 1)]
void inLoop(uint thread : SV_DispatchThreadID)
{
    for (uint turn = 0; turn < 3 + thread / 4; ++turn)
        printf("turn %u of thread %u\n", turn, thread);
}

// DRAW-COUNT-3: vertex
// DRAW-NEXT: pixel 0.5, 0.5
float4 vertexMain(uint i : SV_VertexID) : SV_Position
{
    printf("vertex %u\n", i);
    return float4(i == 1 ? 3 : -1, i == 2 ? 3 : -1, 0, 1);
}

float4 fragmentMain(float4 position : SV_Position) : SV_Target
{
    printf("pixel %v2g\n", position.xy);
    return 1;
}

// QUIET: 3 derivatives agree
[Differentiable]
float chatty(float x)
{
    printf("chat: %f\n", detach(x));
    return x * x;
}

// RUN: not %run %s -dispatch bad -DCALL='"%%d %%d", 1' 2> %t
// RUN: not %run %s -dispatch bad -DCALL='"%%d", 1.5' 2>> %t
// RUN: not %run %s -dispatch bad -DCALL='"%%n", 1' 2>> %t
// RUN: not %run %s -dispatch flood:4096 2>> %t
// RUN: FileCheck %s --check-prefix ERROR --input-file %t
// ERROR: error: cannot print "%d %d": %d has no argument
// ERROR: error: cannot print "%d": %d cannot show a value of type 'float'
// ERROR: error: cannot print "%n": a % starts no conversion
// ERROR: error: 'flood' prints more than 16 MiB of arguments in one step
#ifdef CALL
[numthreads(1, 1, 1)]
void bad() { printf(CALL); }
#endif

[numthreads(256, 1, 1)]
void flood(uint3 id : SV_DispatchThreadID) { printf("%v3u %u\n", id, id.x); }
