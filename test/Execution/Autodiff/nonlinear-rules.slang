// Rules whose code is not linear in their derivatives.

// RUN: %expect %s scratchBuffer=0,0 decay=0 -target %{all}

#include "Inputs/slopes.slangh"

#define RULE(NAME)                                                             \
  [ForwardDerivativeOf(NAME)] DifferentialPair<float> NAME##Rule(DifferentialPair<float> x)

DEFINE(root) { return sqrt(x); }
RULE(root) { return diffPair(sqrt(x.p), x.d == 0 ? 0.0 : x.d / (2 * sqrt(x.p))); }

DEFINE(triple) { return 3 * x; }
RULE(triple) { return diffPair(triple(x.p), triple(x.d)); }

DEFINE(viaBits) { return 2 * x; }
RULE(viaBits) { return diffPair(2 * x.p, asfloat(asuint(2 * x.d))); }

// The rule calls a generated derivative, which tests its tangent.
DEFINE(plainLog) { return log(x); }
DEFINE(logarithm) { return log(x); }
RULE(logarithm) { return fwd_diff(plainLog)(x); }

static float scratch[2];
groupshared float sharedScratch;
RWStructuredBuffer<float> scratchBuffer;
static int runs = 0;

DEFINE(viaMemory) { return x * x; }
RULE(viaMemory) {
  scratch[0] = x.d;
  scratch[1] = 2 * x.p;
  sharedScratch = scratch[0] * scratch[1];
  GroupMemoryBarrierWithGroupSync();
  let at = opaque(1);
  scratchBuffer[at] = sharedScratch;
  return diffPair(x.p * x.p, scratchBuffer[at]);
}

DEFINE(counted) { return x * x; }
RULE(counted) {
  ++runs;
  return diffPair(x.p * x.p, x.d == 0 ? 0.0 : 2 * x.p * x.d);
}

struct Bundle : IDifferentiable {
  float weights[70];
  half2 pair;
  int label;
}

[Differentiable]
float2 mixed(Bundle bundle, inout float gain) {
  gain *= 2;
  return float2(bundle.weights[bundle.label], bundle.pair.y) * gain;
}

[ForwardDerivativeOf(mixed)]
DifferentialPair<float2> mixedRule(DifferentialPair<Bundle> bundle,
                                   inout DifferentialPair<float> gain) {
  gain = diffPair(2 * gain.p, 2 * gain.d);
  let at = bundle.p.label;
  let parts = float2(bundle.p.weights[at], bundle.p.pair.y);
  var slope = float2(bundle.d.weights[at], bundle.d.pair.y) * gain.p;
  if (gain.d != 0)
    slope += parts * gain.d;
  return diffPair(parts * gain.p, slope);
}

DEFINE(useMixed) {
  Bundle bundle = {};
  bundle.label = opaque(69);
  bundle.weights[69] = x * x;
  bundle.pair.y = half(3 * x);
  float gain = x;
  let v = mixed(bundle, gain);
  return v.x + v.y + gain;
}

DEFINE(twice) { return root(root(x)) + viaMemory(viaMemory(x)); }
DEFINE(rootSlope) { var p = diffPair(x); bwd_diff(root)(p, 1.0); return p.d; }

// Backward rules that add a term of their own run wherever their primal did.
RWStructuredBuffer<float> decay;

[BackwardDerivative(decayedBackward)] float decayed(float w) { return w; }
void decayedBackward(inout DifferentialPair<float> w, float d) { w = diffPair(w.p, d + 0.5 * w.p); }

[BackwardDerivative(weightBackward)] float weight() { return 2; }
void weightBackward(float d) { InterlockedAdd(decay[0], d + 1); }

[Differentiable] [noinline] float layer(float x) { return decayed(x) - 5; }
DEFINE(behindRelu) { return max(decayed(x) - 5, 0.0); }
DEFINE(behindCall) { return max(layer(x), 0.0); }
DEFINE(behindLoop) {
  float sum = 0;
  for (int i = 0; i < opaque(3); ++i)
    sum += weight();
  return x > 0 ? x : sum;
}

void test() {
  SLOPE(root, 4, 0.25);
  SLOPE(triple, 4, 3);
  SLOPE(viaBits, 4, 2);
  SLOPE(logarithm, 4, 0.25);
  SLOPE(viaMemory, 3, 6);
  SLOPE(useMixed, 2, 50);
  SLOPE(twice, 1, 4.25);
  SLOPE(rootSlope, 4, -0.03125);
  REVERSE(counted, 3, 6);
  EXPECT(runs, 1);

  REVERSE(behindRelu, 2, 1);
  REVERSE(behindCall, 2, 1);
  REVERSE(behindLoop, 2, 1);
  EXPECT(decay[0], 3);
}
