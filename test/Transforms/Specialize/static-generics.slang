// RUN: not shader-translate %s -target spirv -o %t 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: grep -v '^#lang' %s > %t.slang && shader-translate %t.slang -target spirv -o %t

#lang slang 2025

RWStructuredBuffer<float> result;

interface IValue {
  float get();
  float twice() { return 2 * get(); }
}

struct One : IValue { float get() { return 1; } }

struct Two : IValue { float get() { return 2; } }

float read<T : IValue>(T value) { return value.get(); }

IValue either() {
  if (result[0] > 0)
    return One();
  return Two();
}

IValue alwaysOne() { return One(); }

float forward(IValue value) { return read(value); }

[shader("compute"), numthreads(1, 1, 1)]
void main() {
  // One type reaches each of these.
  IValue changing = alwaysOne();
  result[0] = read(changing) + forward(alwaysOne()) + forward(Two());
  changing = Two();
  result[1] = read(changing) + either().twice();

  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: from Slang 2025 on, the generic 'read' cannot take a type that is known only at run time
  result[2] = read(either());
}
