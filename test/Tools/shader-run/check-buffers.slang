// The elements of a DifferentiableBuffer are inputs, and those stored are outputs.
// RUN: %run %s -check-gradient energy weights.values=1,2,3 -target %{no-hlsl} | FileCheck %s --check-prefix ENERGY
// ENERGY-COUNT-2: energy: 3 derivatives agree with finite differences in both modes
// RUN: %run %s -check-gradient layer x=2 weights.values=1,2,3 result.values=zeros:2 \
// RUN:   | FileCheck %s --check-prefix LAYER
// LAYER: layer: 12 derivatives agree
// RUN: %run %s -check-gradient lookup image.values=random:4096 | FileCheck %s --check-prefix LOOKUP
// LOOKUP: lookup: 21 derivatives agree

// RUN: not %run %s -check-gradient detached weights.values=1,2,3 2>&1 | FileCheck %s --check-prefix DETACHED
// DETACHED: d result / d weights.values[1]{{$}}
// DETACHED-NEXT: finite differences 1, forward 0 (wrong), backward 0 (wrong)
// DETACHED-NEXT: error: 'detached' has a wrong derivative with respect to weights.values[1]
// The sum over a large buffer finds a gradient that is missing.
// RUN: not %run %s -check-gradient detached weights.values=random:1000 2>&1 | FileCheck %s --check-prefix SUM
// SUM: error: 'detached' has a wrong derivative with respect to weights.values[...]{{$}}

// A rule's own buffer is matched by its name and size, or by a flag.
// DEFINE: %{custom} = %run %s -check-gradient custom texels=1,2 others=3,4
// RUN: %{custom} texelGradients=zeros:2 -DSUMS=texelGradients -DFACTOR=1 | FileCheck %s --check-prefix CUSTOM
// RUN: %{custom} sums=5,6 -DSUMS=sums -DFACTOR=1 -gradient sums=texels | FileCheck %s --check-prefix FLAG
// CUSTOM: taking texelGradients for the gradient of texels
// CUSTOM: custom: 2 derivatives agree
// FLAG: custom: 2 derivatives agree
// RUN: not %{custom} texelGradients=zeros:2 -DSUMS=texelGradients -DFACTOR=2 > %t 2>&1
// RUN: not %{custom} sums=zeros:2 -DSUMS=sums -DFACTOR=1 2>> %t
// RUN: not %{custom} sums=zeros:2 -DSUMS=sums -DFACTOR=1 -gradient sums=none 2>> %t
// RUN: not %{custom} sums=zeros:3 -DSUMS=sums -DFACTOR=1 -gradient sums=texels 2>> %t
// RUN: not %run %s -gradient sums=texels 2>> %t
// RUN: FileCheck %s --input-file %t
// CHECK: d result / d texels[1]
// CHECK-NEXT: finite differences 3, backward 6 (wrong)
// CHECK: error: reverse mode writes 'sums'; add -gradient sums=BUFFER
// CHECK: error: 'custom' needs a differentiable input and output
// CHECK: error: 'texels' and its gradient 'sums' must hold equally many floats
// CHECK: error: -gradient needs -check-gradient

import differentiable_buffer;

DifferentiableBuffer weights, result;

[Differentiable]
float energy() { return weights.load(0) * weights.load(1) + sin(weights.load(2)); }

[Differentiable]
void layer(float x)
{
    result.store(0, weights.load(0) * x);
    result.store(1, result.load(0) * result.load(1) + weights.load(2));
}

[Differentiable]
float lookup(DifferentiableBuffer image, float2 uv) { return image.sampleBilinear<1>(uint2(64), uv).x; }

[Differentiable]
float detached() { return weights.load(0) + detach(weights.load(1)); }

#ifdef SUMS
StructuredBuffer<float> texels, others;
RWStructuredBuffer<float> SUMS;

void fetchBackward(uint index, float gradient) { InterlockedAdd(SUMS[index], FACTOR * gradient); }

[Differentiable]
[BackwardDerivative(fetchBackward)]
float fetch(uint index) { return texels[index]; }

[Differentiable]
float custom() { return fetch(1) * others[0]; }
#endif
