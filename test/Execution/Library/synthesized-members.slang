// The constructors, bit fields and differentials that the compiler supplies.
// RUN: %run %s -target %{all} report=zeros:4 -expect report=0,1

#include "Inputs/expect.slangh"

#pragma warning(disable : 30816)

struct Base<let N : int> {
  int first = N;
}

struct Derived : Base<3> {
  float second;
  int third = 5;
}

struct Counter {
  int start = 2;
  int step = 3;
  __init(int start) { this.start += start; }
}

struct Flags {
  int signedBits : 4;
  uint unsignedBits : 28;
  uint nextWord : 1;
}

struct Particle : IDifferentiable {
  float2 position;
  int id;
  no_diff float mass;
}

struct Charged : Particle, IDifferentiable {
  float charge;
}

struct Cloud<T : IDifferentiable> : IDifferentiable {
  T items[2];
}

[numthreads(1, 1, 1)]
void main() {
  Derived defaults = Derived();
  Derived partial = Derived(opaque(1), 2);
  EXPECT(float3(defaults.first, defaults.second, defaults.third) == float3(3, 0, 5));
  EXPECT(float3(partial.first, partial.second, partial.third) == float3(1, 2, 5));
  Counter counter = Counter(opaque(4));
  EXPECT(counter.start == 6 && counter.step == 3);

  Flags flags = {};
  flags.unsignedBits = opaque(~0u);
  flags.signedBits = opaque(9);
  EXPECT(flags.signedBits == -7 && flags.unsignedBits == 0xfffffff && flags.nextWord == 0);
  EXPECT(sizeof(Flags) == 8);

  var gradient = Cloud<Charged>.dzero();
  gradient.items[1].position = opaque(float2(1, 2));
  gradient = Cloud<Charged>.dadd(gradient, gradient);
  EXPECT(float4(gradient.items[0].position, gradient.items[1].position) == float4(0, 0, 2, 4));
  EXPECT(sizeof(Particle.Differential) == 8);
}
