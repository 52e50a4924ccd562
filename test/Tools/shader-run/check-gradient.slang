// Right derivatives pass, whatever the signature.
// RUN: %run %s -check-gradient shade -target %{all} | FileCheck %s --check-prefix SHADE
// SHADE-COUNT-3: shade: 72 derivatives agree with finite differences in both modes
// RUN: %run %s -check-gradient Optics::step count=3 | FileCheck %s --check-prefix STEP
// STEP: Optics::step: 90 derivatives agree
// RUN: %run %s -check-gradient forwardOnly | FileCheck %s --check-prefix FORWARD
// FORWARD: 3 derivatives agree with finite differences in forward mode

// Kinks, steep slopes and large offsets raise no false alarm.
// RUN: %run %s -check-gradient awkward x=0,0.0001,0.5 | FileCheck %s --check-prefix AWKWARD
// AWKWARD: 9 derivatives agree
// RUN: %run %s -check-gradient sawtooth x=0.5039 | FileCheck %s --check-prefix SAW
// SAW: 1 derivative agrees

// A wrong one is named, even if it is tiny or only 1% off.
// RUN: not %run %s -check-gradient wrong lobe=2,3,0 2>&1 \
// RUN:   | FileCheck %s --check-prefix WRONG --implicit-check-not weight
// WRONG: d result / d lobe.roughness at lobe=2,3,0
// WRONG-NEXT: finite differences {{(1.2|1.199)[0-9]*}}e-05, forward 1.2e-05, backward 1.212e-05 (wrong)
// WRONG-NEXT: error: 'wrong' has a wrong derivative with respect to lobe.roughness

// So is a rule that ignores its seed, or is right for one seed at a time.
// RUN: not %run %s -check-gradient deaf x=3 2>&1 | FileCheck %s --check-prefix DEAF
// DEAF: finite differences 6, forward {{.*}} (wrong), backward {{.*}} (wrong)
// RUN: not %run %s -check-gradient rectified x=3 2>&1 | FileCheck %s --check-prefix SIGN
// SIGN: backward {{.*}} (wrong)
// RUN: not %run %s -check-gradient twins x=3 2>&1 | FileCheck %s --check-prefix MIX
// MIX: d all outputs / d x at x=3
// MIX-NEXT: partial derivatives with random weights {{.*}}, backward {{.*}} (wrong)

// A resource is bound by its parameter's name, and integers keep all their bits.
// RUN: %run %s -check-gradient fromBuffer table=5 -target %{all} | FileCheck %s --check-prefix TABLE
// TABLE: 3 derivatives agree
// RUN: not %run %s -check-gradient wide x=3 count=8589934592 2>&1 | FileCheck %s --check-prefix WIDE
// WIDE: finite differences 12

// RUN: not %run %s -check-gradient absent 2> %t
// RUN: not %run %s -check-gradient plain 2>> %t
// RUN: not %run %s -check-gradient generic 2>> %t
// RUN: not %run %s -check-gradient huge 2>> %t
// RUN: not %run %s -check-gradient constant 2>> %t
// RUN: not %run %s -check-gradient awkward x=1,-1,1 2>> %t
// RUN: not %run %s -check-gradient awkward -print x 2>> %t
// RUN: FileCheck %s --input-file %t
// CHECK: error: the file defines no function 'absent'
// CHECK: error: 'plain' is not [Differentiable]
// CHECK: error: 'generic' is generic or a method
// CHECK: error: 'table' is not a value made of
// CHECK: error: 'constant' needs a differentiable input and output
// CHECK: error: 'result.y' is not finite at x=1,-1,1
// CHECK: error: -check-gradient takes no -print

struct Lobe : IDifferentiable
{
    float weight;
    float roughness;
    int kind;
}

[Differentiable]
float3 shade(Lobe lobes[2], float2x2 frame, no_diff float bias, bool flip)
{
    let v = mul(frame, float2(lobes[0].weight, lobes[1].roughness));
    return float3(sin(v) * lobes[0].kind, flip ? exp(bias * lobes[1].weight) : 0.0);
}

namespace Optics
{
[Differentiable]
void step(inout float2 position, out float3 trace, double speeds[2][2], int count, out int steps)
{
    for (int i = 0; i < count; i++)
        position = cos(position.yx) * float(speeds[0][1] * speeds[1][0]);
    trace = position.xyx * position.y;
    steps = count;
}
}

[ForwardDifferentiable]
float forwardOnly(float x) { return x * x; }

[Differentiable]
float3 awkward(float3 x) { return float3(abs(x.x), sqrt(x.y), 1000.0 + sin(40.0 * x.z)); }

[Differentiable]
float sawtooth(float x) { return x + 0.1 * floor(128.0 * x) / 128.0 - 0.5; }

void squareBackward(inout DifferentialPair<float> x, float d) { x = diffPair(x.p, 2.02 * x.p * d); }

[Differentiable]
[BackwardDerivative(squareBackward)]
float square(float x) { return x * x; }

[Differentiable]
float wrong(Lobe lobe) { return 1e-6 * lobe.weight * square(lobe.roughness); }

float plain(float x) { return x; }

[Differentiable]
float generic<let N : int>(float x) { return N * x; }

[Differentiable]
float fromBuffer(StructuredBuffer<float> table, float x) { return x * table[0]; }

[Differentiable]
float huge(float table[5000]) { return table[0]; }

[Differentiable]
float constant() { return 1; }

[Differentiable]
float wide(float x, int64_t count) { return square(x) * float(count >> 32); }

DifferentialPair<float> deafForward(DifferentialPair<float> x) { return diffPair(x.p * x.p, 2 * x.p); }

void deafBackward(inout DifferentialPair<float> x, float d) { x = diffPair(x.p, 2 * x.p); }

[ForwardDerivative(deafForward)]
[BackwardDerivative(deafBackward)]
float deaf(float x) { return x * x; }

void rectifiedBackward(inout DifferentialPair<float> x, float d) { x = diffPair(x.p, abs(d)); }

[Differentiable]
[BackwardDerivative(rectifiedBackward)]
float rectified(float x) { return x; }

void twinsBackward(inout DifferentialPair<float> x, float2 d) { x = diffPair(x.p, d.x != 0 ? d.x : d.y); }

[Differentiable]
[BackwardDerivative(twinsBackward)]
float2 twins(float x) { return x; }
