// Types that a `where` clause equates share their members and conformances,
// whichever way it is written.
// RUN: %expect %s

#include "../Language/Inputs/expect.slangh"

interface INamed { int id(); }
struct Thing : INamed { int id() { return 3; } }
int identify<T : INamed>(T x) { return x.id(); }

interface ISource { associatedtype Item; Item get(); }
struct Source<T> : ISource {
  typealias Item = T;
  T item;
  T get() { return item; }
}

S.Item square<S : ISource>(S source) where S.Item : IArithmetic {
  return source.get() * source.get();
}
int conforms<S : ISource>(S source) where S.Item == int { return square(source) + 1; }
int reversed<S : ISource>(S source) where int == S.Item { return source.get() + 1; }
int chained<A, B, C>(A a, B b, C c) where A == B where B == C where A == int {
  return a + b + c;
}
int restated<S : ISource, R : ISource>(S s, R r) where S.Item == int where S == R {
  return s.get() + r.get();
}
int byParts<S : ISource, R : ISource, U>(S s, R r, U u)
    where S.Item == Source<U> where S.Item == Source<int> {
  return u + s.get().get();
}
int lends<S : ISource, R : ISource>(S s, R r) where S.Item == R.Item where S.Item : INamed {
  return identify(r.get()) + s.get().id();
}
T selfDifferential<T : IDifferentiable>(T x) where T == T.Differential {
  return T.dadd(x, x);
}

struct Named<T : INamed> { T value; }
int inSignature<T>(Named<T> named) where T == Thing { return named.value.id(); }

struct Gate<A : ISource> {
  A early;
  A.Item left<B : ISource>(B late) where A.Item == B.Item { return late.get(); }
  B.Item right<B : ISource>(B late) where B.Item == A.Item { return early.get(); }
}
struct Slot<T> {
  T value;
  int name<U : INamed>(U other) where U == T { return value.id() + other.id(); }
  [mutating] void put<U>(U other) where T == U { value = other; }
}

struct Span<T> { T low, high; }
extension<T : IArithmetic> Span<T> { T width() { return high - low; } }
extension<T> Span<T> : INamed where T == int {
  int id() { return width() + this.width(); }
}

interface ITwin {
  associatedtype First : INamed;
  associatedtype Second where First == Second where Second == First;
  First first();
  Second second();
}
struct Twin : ITwin {
  typealias First = Thing;
  typealias Second = Thing;
  Thing first() { return Thing(); }
  Thing second() { return Thing(); }
}
int twins<T : ITwin>(T twin) { return twin.first().id() + twin.second().id(); }

interface IEcho<A, B> where A == B { A echo(B x) { return x; } }
struct Echo : IEcho<int, int> {}
int total<each T>(expand each T parts) where int == T {
  int sum = 0;
  expand sum += each parts;
  return sum;
}

void test() {
  Source<int> four = { opaque(4) }, five = { 5 };
  Source<Thing> things = {};
  EXPECT(conforms(four), 17);
  EXPECT(reversed(four), 5);
  EXPECT(chained(1, 2, opaque(3)), 6);
  EXPECT(restated(four, five), 9);
  EXPECT(byParts(Source<Source<int>>(four), five, 2), 6);
  EXPECT(lends(things, things), 6);
  EXPECT(selfDifferential(1.5), 3);
  EXPECT(inSignature(Named<Thing>(Thing())), 3);
  Gate<Source<int>> gate = { four };
  EXPECT(10 * gate.left(five) + gate.right(five), 54);
  Slot<int> slot = { 1 };
  slot.put(opaque(8));
  EXPECT(slot.value, 8);
  EXPECT(Slot<Thing>(Thing()).name(Thing()), 6);
  EXPECT(identify(Span<int>(2, opaque(7))), 10);
  EXPECT(twins(Twin()), 6);
  EXPECT(Echo().echo(opaque(2)), 2);
  EXPECT(total(1, 2, opaque(3)), 6);
}
