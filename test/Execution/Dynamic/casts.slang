// Type tests, and conversions between interfaces.
// RUN: %expect %s
// RUN: %expect %s -O0

#include "../Language/Inputs/expect.slangh"

interface INamed { int name(); }
interface IPriced { int price(); }
interface IStocked : INamed { int stock(); }

struct Nail : IStocked, IPriced {
  int count;
  int name() { return 1; }
  int stock() { return count; }
  int price() { return 2; }
}

struct Plank : IStocked, IPriced {
  int name() { return 2; }
  int stock() { return 9; }
  int price() { return 30; }
}

struct Owner : INamed { int name() { return 3; } }

IStocked item(int kind) {
  if (opaque(kind) == 0)
    return Nail(500);
  return Plank();
}

int describe(INamed named) {
  if (let nail = named as Nail)
    return nail.count;
  return named is Plank ? -1 : -2;
}

int worth(IStocked & IPriced goods) { return goods.stock() * goods.price(); }

enum Colour { Red, Green }
extension Colour : INamed { int name() { return 10 + int(this); } }
extension int : INamed { int name() { return this; } }

bool isColour<T>(T value) { return value is Colour; }

void test() {
  // An enum is not its underlying type.
  INamed numbers[2] = {1, Colour.Green};
  EXPECT(numbers[opaque(0)].name(), 1);
  EXPECT(numbers[opaque(1)].name(), 11);
  EXPECT(numbers[opaque(1)] is int, 0);
  EXPECT(numbers[opaque(1)] is Colour, 1);
  EXPECT(isColour(Colour.Red), 1);
  EXPECT(isColour(0), 0);

  INamed names[3] = {item(0), item(1), Owner()};
  EXPECT(names[opaque(1)].name(), 2);
  EXPECT(describe(names[opaque(0)]), 500);
  EXPECT(describe(names[opaque(1)]), -1);
  EXPECT(describe(names[opaque(2)]), -2);
  EXPECT(describe(Nail(7)), 7);

  IStocked & IPriced goods = Plank();
  if (opaque(0) == 0)
    goods = Nail(4);
  EXPECT(worth(goods), 8);
  EXPECT(worth(Plank()), 270);
}
