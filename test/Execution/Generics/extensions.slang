// Extensions apply by matching, and the most specific one wins.
// RUN: %expect %s

#include "../Language/Inputs/expect.slangh"

interface IScore { int score(); }
interface IPlain {}
interface IFancy : IPlain {}

struct Own : IFancy, IScore { int score() { return 1; } }
struct Plain : IPlain {}
struct Fancy : IFancy {}
extension<T : IPlain> T : IScore { int score() { return 2; } }
extension<T : IFancy> T : IScore { int score() { return 3; } }
int scoreOf<T : IScore>(T x) { return x.score(); }

struct Box<T> { T value; }
extension<T : IFloat> Box<T> { int kind() { return 1; } }
extension<T : IInteger> Box<T> { int kind() { return 2; } }
extension<T> Box<T> { int rank() { return 1; } }
extension Box<int> { int rank() { return 2; } }
extension<T : IScore> Box<T> : IScore { int score() { return 10 + value.score(); } }

extension<T : __BuiltinFloatingPointType, let N : int> vector<T, N> {
  T last() { return this[N - 1]; }
  property T head { get { return this[0]; } set { this[0] = newValue; } }
}
extension float3 {
  __init(Box<float> box) { this = float3(box.value); }
  static const int dimensions = 3;
}
extension<T, let N : int> T[N] { T middle() { return this[N / 2]; } }
extension int { [mutating] void double_() { this *= 2; } }

enum Suit { Clubs, Hearts }
extension Suit : IScore {
  int score() { return this == Suit.Hearts ? 5 : 0; }
  static Suit best() { return Hearts; }
}

void test() {
  EXPECT(scoreOf(Own()), 1);
  EXPECT(scoreOf(Plain()), 2);
  EXPECT(scoreOf(Fancy()), 3);
  EXPECT(Fancy().score(), 3);
  EXPECT(Box<float>().kind() + 10 * Box<uint>().kind(), 21);
  EXPECT(Box<float>().rank() + 10 * Box<int>().rank(), 21);
  EXPECT(scoreOf(Box<Box<Plain>>()), 22);
  float3 v = float3(Box<float>(4));
  v.head = 1;
  EXPECT(v.head + v.last() + float3.dimensions, 8);
  int values[3] = {4, 5, 6};
  values[1].double_();
  EXPECT(values.middle(), 10);
  EXPECT(scoreOf(Suit.best()), 5);
}
