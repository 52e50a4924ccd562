// Gradients flow from a stored result, through a bilinear lookup, to the texels
// and the coordinates; tangents flow the other way.
// RUN: %run %s image.values=1,2,3,5 image.gradients=zeros:4 output.values=0 \
// RUN:   output.gradients=2 uvGradient=zeros:1 -dispatch backward \
// RUN:   -expect image.gradients=0.75,0.25,0.75,0.25 -expect output.gradients=0 \
// RUN:   -expect uvGradient=6,9
// RUN: %run %s image.values=1,2,3,5 image.gradients=8,0,0,0 output.values=0 \
// RUN:   output.gradients=0 -dispatch forward -expect output.values=2.375 \
// RUN:   -expect output.gradients=6

import differentiable_buffer;

uniform DifferentiableBuffer image;
uniform DifferentiableBuffer output;
RWStructuredBuffer<float2> uvGradient;

static const float2 uv = float2(0.375, 0.5);

[Differentiable]
void resample(float2 at) { output.store(0, image.sampleBilinear<1>(uint2(2, 2), at).x); }

[numthreads(1, 1, 1)]
void backward() {
  var at = diffPair(uv);
  bwd_diff(resample)(at);
  uvGradient[0] = at.d;
}

[numthreads(1, 1, 1)]
void forward() { fwd_diff(resample)(diffPair(uv, float2(1, 0))); }
