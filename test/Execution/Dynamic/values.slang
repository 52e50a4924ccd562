// Interface values in variables, fields, arrays, results and parameters.
// RUN: %expect %s
// RUN: %expect %s -O0

#include "../Language/Inputs/expect.slangh"

interface IShape {
  float area();
  [mutating] void grow(float by);
  static int corners();
}

struct Square : IShape {
  float side;
  float area() { return side * side; }
  [mutating] void grow(float by) { side += by; }
  static int corners() { return 4; }
}

struct Triangle : IShape {
  float2 size;
  int8_t copies;
  float area() { return size.x * size.y / 2 * copies; }
  [mutating] void grow(float by) { size += by; }
  static int corners() { return 3; }
}

struct Point : IShape {
  float area() { return 0; }
  [mutating] void grow(float by) {}
  static int corners() { return 1; }
}

struct Scene {
  IShape shapes[3];
  Optional<IShape> favourite;
}

static IShape current;
groupshared IShape common;

IShape make(int kind) {
  switch (opaque(kind)) {
  case 0: return Square(2);
  case 1: return Triangle(float2(2, 3), 2);
  default: return Point();
  }
}

void replace(inout IShape shape, out IShape old) {
  old = shape;
  shape = make(shape.corners() == 4 ? 1 : 0);
}

void test() {
  Scene scene;
  for (int i = 0; i < 3; ++i)
    scene.shapes[i] = make(i);
  scene.favourite = none;
  float total = 0;
  for (int i = 0; i < opaque(3); ++i) {
    scene.shapes[i].grow(1);
    total += scene.shapes[i].area();
    if (scene.shapes[i].corners() == 3)
      scene.favourite = scene.shapes[i];
  }
  EXPECT(total, 21);
  EXPECT(scene.favourite.value.area(), 12);

  IShape shape = make(0), old;
  replace(shape, old);
  EXPECT(old.area(), 4);
  EXPECT(shape.area(), 6);
  shape.grow(1);
  shape = opaque(1) == 1 ? old : shape;
  EXPECT(shape.corners(), 4);

  current = make(1);
  current.grow(1);
  common = current;
  EXPECT(common.area(), 12);
}
