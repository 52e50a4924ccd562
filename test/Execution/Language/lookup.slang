// Inner names hide outer ones, and order of declaration matters only in blocks.
// RUN: %expect %s

#include "Inputs/expect.slangh"

static const int later = earlier + 1;
static const int earlier = 1;
static int value = 1;

struct Light {
  int power;
  static int unit() { return 1; }
}
struct Scene {
  Light Light;
  static const int value = 2;
  int inner() { return value + ::value; }
  struct Part { int get() { return value; } }
  enum Kind { Small, Large }
  [UnscopedEnum] enum Side { Left, Right }
  Kind kind() { return Right == Side.Right ? Kind.Large : Kind.Small; }
}

struct Parent {
  int field = 1;
  int name() { return 10; }
}
struct Child : Parent {
  int name() { return Parent::name() + field; }
}

cbuffer Settings { int unusedSetting; }
enum { First = 3, Second }

int withLocalTypes<T : IInteger>(T x) {
  typedef T Number;
  const int size = 2;
  struct Local {
    Number items[size];
    int count() { return size; }
  }
  enum Flag { Off, On }
  Local local = {{x, x}};
  return local.items[1].toInt() + local.count() + int(Flag.On);
}

int captureCount(int base) {
  let outer = (int a) => {
    let inner = (int b) => a + b + base;
    return inner(1);
  };
  base = 100;
  return outer(10);
}

Scene tracedScene() { return {{trace(4)}}; }

void test() {
  EXPECT(tracedScene().Light.unit() + traced(), 5);
  EXPECT(later, 2);
  int value = value + 10;
  {
    int value = 5;
    EXPECT(value, 5);
  }
  EXPECT(value, 11);
  Scene scene = {{4}};
  EXPECT(scene.Light.power + scene.inner() + Scene.Part().get(), 9);
  EXPECT(int(scene.kind()) + Scene.Right + Second, 6);
  EXPECT(Child().name(), 11);
  EXPECT(withLocalTypes(4), 7);
  EXPECT(captureCount(5), 16);
}
