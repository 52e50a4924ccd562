// A long array of interface values passes to and from a buffer in a loop.
// RUN: %run %s -target %{all} shelves=zeros:2 result=zeros:2 -expect result=7,198

interface IItem { int get(); }
struct Plain : IItem {
  int value;
  int get() { return value; }
}
struct Doubled : IItem {
  int value;
  int get() { return 2 * value; }
}
struct Shelf { IItem items[100]; }

RWStructuredBuffer<Shelf> shelves;
RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
  Shelf shelf;
  for (int i = 0; i < 100; i++) {
    if (i < 50)
      shelf.items[i] = Plain(i);
    else
      shelf.items[i] = Doubled(i);
  }
  shelves[1] = shelf;
  Shelf copy = shelves[1];
  result[0] = copy.items[7].get();
  result[1] = copy.items[99].get();
}
