// An interface variable must be assigned on every path to its use.
// RUN: not shader-translate %s -entry main -stage compute -target hlsl 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:

RWStructuredBuffer<int> data;

interface IShape { int corners(); }
struct Disc : IShape { int corners() { return 0; } }
struct Square : IShape { int corners() { return 4; } }

void fill(out IShape shape) { shape = Square(); }

int always<let isRound : bool>(int kind) {
  IShape shape, filled;
  fill(filled);
  if (kind == 0)
    shape = Square();
  else if (isRound)
    shape = Disc();
  return shape.corners() + filled.corners();
}

int sometimes(int kind) {
  IShape shape;
  switch (kind) {
  case 0: shape = Disc(); break;
  case 1: shape = Square(); break;
  }
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this interface variable is not assigned on every path
  return shape.corners();
}

[numthreads(1, 1, 1)]
void main() { data[0] = always<true>(data[0]) + sometimes(data[0]); }
