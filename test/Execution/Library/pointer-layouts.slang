// A pointer may name the layout of what it points to.
// RUN: %run %s -target %{no-hlsl} address=pointer:float:0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15 \
// RUN:   report=zeros:4 -expect report=0,1
// RUN: not shader-translate %s -DREFERENCE -entry main -o %t.spv 2>&1 | FileCheck %s

#include "Inputs/expect.slangh"

uniform float* address;

struct Point {
  float weight;
  float3 position;
}

struct Cloud {
  LayoutPtr<Point, Std430DataLayout> points;
  // CHECK: pointer-layouts.slang:[[@LINE+1]]:{{.*}} would forget the layout of its pointer
  __subscript(int i) -> Point { ref { if (i < 0) return points[0]; return points[i]; } }
}

float getSecondX<L : IBufferDataLayout>(LayoutPtr<Point, L> points) { return points[1].position.x; }

[numthreads(1, 1, 1)]
void main() {
  let padded = LayoutPtr<Point, Std430DataLayout>(address);
  EXPECT(getSecondX(padded) == 12 && getSecondX(Ptr<Point>(padded)) == 5);
  EXPECT((padded + 1)->weight == 8 && (&padded->position)[1].y == 9);
  EXPECT(LayoutPtr<float[2], Std140DataLayout>(address)[1][1] == 12);
#ifdef REFERENCE
  Cloud cloud = {padded};
  EXPECT(cloud[opaque(1)].weight == 8);
#endif

  // The first float is zero, and so are its halves.
  half2 before;
  InterlockedAddF16x2(Ptr<half2>(address), half2(1, 2), before);
  InterlockedAddF16Emulated(Ptr<half>(address) + 1, 3.0h, before.x);
  EXPECT(*Ptr<half2>(address) == half2(1, 5) && before.x == 2);
}
