// Words that are not reserved, and names whose meaning decides how code parses.
// RUN: %expect %s

#include "Inputs/expect.slangh"

int each(int x) { return x + 1; }
int countof(int x) { return x + 2; }
int sum<A, B,>(int a, int b) { return a + b; }

namespace shapes {
struct Square { int side; }
int2 flip(int2 v) { return v.yx; }
int add(int a, int b) { return a + b; }
int depth() { return 1; }
namespace inner {
int depth() { return 2; }
}
}
struct Scene { shapes::Square shapes; }

struct Kind<T> {}
extension<T> Kind<T> { static const int rank = 1; }
extension<T : IFloat> Kind<T> { static const int rank = 2; }

interface IVoice { int speak() { return 1; } }
struct Cat : IVoice {}
extension Cat { override int speak() { return 2; } }
struct Stone {}
int hear(IVoice voice) { return voice.speak() + 10 * int(voice is Stone); }

void test() {
  float as = opaque(2), is = 3;
  const int no_diff = 4, fwd_diff = 5;
  int functype = 0;
  functype = (int)as;
  EXPECT(as * is + (as) + no_diff * fwd_diff + functype, 30);
  EXPECT(is is float, 1);
  EXPECT(each(1) + countof(1), 5);
  EXPECT((sum<int, int,>(1, 2)), 3);

  EXPECT((each)(1), 2);
  EXPECT((shapes::add)(1, 2), 3);
  EXPECT((shapes::flip)(int2(1, 2)).x, 2);
  Scene scene = { { 7 } };
  EXPECT(scene.shapes.side, 7);

  using namespace shapes.inner;
  using namespace shapes;
  EXPECT(depth(), 1);
  EXPECT(Kind<int>.rank + 10 * Kind<float>.rank, 21);
  EXPECT(hear(Cat()), 2);
}
