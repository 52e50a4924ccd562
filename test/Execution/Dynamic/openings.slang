// Uses of one variable share its dynamic type until it changes.
// RUN: %expect %s

#include "../Language/Inputs/expect.slangh"

interface ICodec {
  associatedtype Code;
  Code encode(int x);
  int decode(Code code);
  This twin();
  bool matches(This other);
  static int id();
  [mutating] void shift();
}
struct Plus : ICodec {
  typealias Code = int;
  int offset;
  int encode(int x) { return x + offset; }
  int decode(int code) { return code; }
  Plus twin() { return this; }
  bool matches(Plus other) { return offset == other.offset; }
  static int id() { return 1; }
  [mutating] void shift() { offset++; }
}
struct Halves : ICodec {
  typealias Code = float2;
  float2 encode(int x) { return x * 0.5; }
  int decode(float2 code) { return int(code.x + code.y); }
  Halves twin() { return this; }
  bool matches(Halves other) { return true; }
  static int id() { return 2; }
  [mutating] void shift() {}
}
ICodec make(int which) {
  if (which == 0)
    return Plus(10);
  return Halves();
}

int roundTrip(ICodec codec, int times) {
  int sum = 0;
  for (int i = 0; i < times; i++) {
    codec.Code code = codec.encode(i);
    sum += codec.decode(code);
  }
  return sum;
}
int generically<C : ICodec>(C codec, C other) { return codec.matches(other) ? C.id() : 0; }
void shiftTwice<C : ICodec>(inout C codec) { codec.shift(); codec.shift(); }
int decoded(ICodec codec) { return codec.decode(codec.encode(0)); }

void test() {
  EXPECT(roundTrip(make(opaque(0)), 2), 21);
  EXPECT(roundTrip(make(opaque(1)), 3), 3);
  let fixed = make(opaque(1));
  EXPECT(fixed.matches(fixed.twin()), 1);
  EXPECT(generically(fixed, fixed), 2);
  EXPECT(make(opaque(1)).id(), 2);

  ICodec changing = make(opaque(0));
  int ids = 0;
  for (int i = 0; i < 2; i++) {
    ids = 10 * ids + changing.id();
    changing = make(opaque(1));
  }
  EXPECT(ids, 12);

  var shifted = make(opaque(0));
  shiftTwice(shifted);
  for (int i = 0; i < 2; i++)
    shifted.shift();
  EXPECT(decoded(shifted), 14);
  ICodec chosen = opaque(1) == 1 ? fixed : Plus(0);
  EXPECT(chosen.id(), 2);
}
