// Every kind of `where` clause.
// RUN: %expect %s

#include "../Language/Inputs/expect.slangh"

interface INamed { int id(); }
interface ISized { int size(); }
struct Thing : INamed, ISized {
  int id() { return 1; }
  int size() { return 20; }
}
typealias IBoth = INamed & ISized;
int conjoined<T : IBoth>(T x) { return x.id() + x.size(); }
int listed<T>(T x) where T : INamed, ISized { return conjoined(x); }
int erased(INamed & ISized x) { return x.id() + x.size(); }

interface IHolder {
  associatedtype Item;
  Item get();
  [mutating] void put(Item item);
}
struct Holder<T> : IHolder {
  typealias Item = T;
  T item;
  T get() { return item; }
  [mutating] void put(T value) { item = value; }
}
int increment<H : IHolder>(inout H holder) where H.Item == int {
  holder.put(holder.get() + 1);
  return holder.get();
}
void move<A : IHolder, B : IHolder>(A from, inout B to) where A.Item == B.Item { to.put(from.get()); }
int idOf<H : IHolder>(H holder) where H.Item : INamed { return holder.get().id(); }
interface IIntHolder : IHolder { __constraint Item == int; }
extension Holder<int> : IIntHolder {}
int peek<H : IIntHolder>(H holder) { return holder.get(); }
void bump<T>(inout T x) where T == int { x += 2; }

int idIfAny<T>(T x) where optional T : INamed {
  if (T is INamed)
    return x.id();
  return -1;
}
int passOn<T>(T x) where optional T : INamed { return idIfAny(x); }

struct Meters { float value; }
extension<T> Holder<T> where float(T) { int tag() { return 5; } }
To convertTo<To, From>(From x) where To(From) { return To(x); }
float widen<T>(T x) where float(T) implicit { return x; }

void test() {
  EXPECT(listed(Thing()), 21);
  EXPECT(erased(Thing()), 21);
  Holder<int> a = {4}, b = {0};
  EXPECT(increment(a), 5);
  move(a, b);
  bump(b.item);
  EXPECT(peek(b), 7);
  EXPECT(Thing() is INamed, 1);
  EXPECT(idOf(Holder<Thing>()), 1);
  EXPECT(idIfAny(Thing()) + 10 * idIfAny(2.0), -9);
  EXPECT(passOn(Thing()) + 10 * passOn(2.0), -9);
  EXPECT(a.tag(), 5);
  EXPECT(convertTo<Meters>(2.5).value, 2.5);
  EXPECT(convertTo<int>(2.5), 2);
  EXPECT(widen(3), 3);
}
