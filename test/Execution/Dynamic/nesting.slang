// Methods that use their own interface, and do not recurse.
// RUN: %expect %s
// RUN: %expect %s -O0

#include "../Language/Inputs/expect.slangh"

interface IMaterial { float eval(); }

float shade(IMaterial material) { return material.eval(); }

struct Matte : IMaterial { float eval() { return 1; } }

struct Metal : IMaterial { float eval() { return 2; } }

IMaterial pickBase(int kind) {
  if (kind == 0)
    return Matte();
  return Metal();
}

struct Coated : IMaterial {
  int base;
  float eval() { return 10 + shade(pickBase(base)); }
}

float applyToOne(IFunc<float, float> f) { return f(1); }

float twice(IFunc<float, float> f) {
  return applyToOne((float x) => f(f(x)));
}

void test() {
  IMaterial materials[3] = {Matte(), Coated(opaque(0)), Coated(opaque(1))};
  EXPECT(shade(materials[opaque(0)]), 1);
  EXPECT(shade(materials[opaque(1)]), 11);
  EXPECT(shade(materials[opaque(2)]), 12);

  float factor = opaque(3);
  EXPECT(twice((float x) => x * factor), 9);
}
