// Derivatives at zeros, ties and tiny bases, and past a case that is not taken.
// Each line of results has d/dx and d/dy in reverse mode, then d/dx + 10 d/dy in
// forward mode.

// RUN: %run %s zero=0 result=zeros:27 -target %{all} -print result -digits 5 | FileCheck %s

StructuredBuffer<float> zero;
RWStructuredBuffer<float3> result;
static uint next = 0;

#define AT(NAME, X, Y) {                                                       \
    var x = diffPair(zero[0] + X, 1.0);                                        \
    var y = diffPair(zero[0] + Y, 10.0);                                       \
    let forward = fwd_diff(NAME)(x, y).d;                                      \
    bwd_diff(NAME)(x, y, 1.0);                                                 \
    result[next++] = float3(x.d, y.d, forward) + zero[0];                      \
  }
#define DEFINE(NAME, BODY) [Differentiable] float NAME(float x, float y) { BODY; }

DEFINE(absolute, return abs(x))
DEFINE(larger, return max(x, y))
DEFINE(smaller, return min(x, y))
DEFINE(saturated, return saturate(x))
DEFINE(clamped, return clamp(x, y, 1.0))
DEFINE(norm, return length(float2(x, y)))
DEFINE(ownNorm, return sqrt(x * x + y * y))
DEFINE(apart, return distance(float2(x, 1), float2(y, 1)))
DEFINE(power, return pow(x, y))
DEFINE(angle, return atan2(x, y))
DEFINE(sharpStep, return smoothstep(y, y, x))
DEFINE(unusedRoot, let root = sqrt(x) * y; return x > 0 ? root : y)
DEFINE(unusedLog, let l = log(x); if (x <= 0) return 2 * y; return l)
DEFINE(unusedQuotient, return select(y != 0, x / y, 3 * x))
DEFINE(unusedLane, let v = float2(x, y); return dot(select(v > 0, log(v), v), float2(1)))
DEFINE(dominated, return max(log(x), y))
DEFINE(unusedLoop, var v = x; for (int i = 0; i < int(y); ++i) v = log(v) * v; return x > 0 ? v : x)
DEFINE(unusedInLoop, let l = log(x); var s = x; for (int i = 0; i < int(y); ++i) if (x > i) s += l; return s)
DEFINE(unusedLast, var v = x; var s = 0.0; for (int i = 0; i < int(y); ++i) { s += v; v = log(v); } return s)
DEFINE(reflected, return refract(float2(x, -0.6), float2(0, 1), y).x)

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  AT(absolute, 0, 0)  // CHECK:      = 0, 0, 0{{$}}
  AT(larger, 2, 2)    // CHECK-NEXT: = 0.5, 0.5, 5.5{{$}}
  AT(smaller, 2, 2)   // CHECK-NEXT: = 0.5, 0.5, 5.5{{$}}
  AT(saturated, 0, 0) // CHECK-NEXT: = 1, 0, 1{{$}}
  AT(saturated, 1, 0) // CHECK-NEXT: = 1, 0, 1{{$}}
  AT(clamped, 0, 0)   // CHECK-NEXT: = 1, 0, 1{{$}}
  AT(clamped, -1, 0)  // CHECK-NEXT: = 0, 1, 10{{$}}
  AT(norm, 0, 0)      // CHECK-NEXT: = 0, 0, 0{{$}}
  AT(ownNorm, 0, 0)   // CHECK-NEXT: = 0, 0, 0{{$}}
  AT(apart, 3, 3)     // CHECK-NEXT: = 0, 0, 0{{$}}
  AT(power, 0, 2)     // CHECK-NEXT: = 0, 0, 0{{$}}
  AT(power, 0, 1)     // CHECK-NEXT: = 1, 0, 1{{$}}
  AT(power, 0, 0)     // CHECK-NEXT: = 0, 0, 0{{$}}
  AT(power, 1e-8, 0.5) // CHECK-NEXT: = 5000, -0.0018421, 5000{{$}}
  AT(angle, 0, 0)     // CHECK-NEXT: = 0, 0, 0{{$}}
  AT(sharpStep, 2, 1) // CHECK-NEXT: = 0, 0, 0{{$}}
  AT(sharpStep, 1, 1) // CHECK-NEXT: = 0, 0, 0{{$}}

  AT(unusedRoot, -4, 1)     // CHECK-NEXT: = 0, 1, 10{{$}}
  AT(unusedLog, 0, 1)       // CHECK-NEXT: = 0, 2, 20{{$}}
  AT(unusedQuotient, 1, 0)  // CHECK-NEXT: = 3, 0, 3{{$}}
  AT(unusedLane, 0, 2)      // CHECK-NEXT: = 1, 0.5, 6{{$}}
  AT(dominated, 0, 1)       // CHECK-NEXT: = 0, 1, 10{{$}}
  AT(unusedLoop, -1, 3)     // CHECK-NEXT: = 1, 0, 1{{$}}
  AT(unusedInLoop, 0, 3)    // CHECK-NEXT: = 1, 0, 1{{$}}
  AT(unusedLast, 1, 2)      // CHECK-NEXT: = 2, 0, 2{{$}}
  AT(reflected, 0.8, 2)     // CHECK-NEXT: = 0, 0, 0{{$}}
  AT(ownNorm, 3e-6, 4e-6)   // CHECK-NEXT: = 0.6, 0.8, 8.6{{$}}
}
