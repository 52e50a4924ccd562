// Namespaces, modules and definitions that linking supplies.
// RUN: %expect %s

#include "Inputs/expect.slangh"

import Inputs.shapes;
import Inputs.settings;

namespace outer.inner {
int depth() { return 2; }
}
namespace outer {
int depth() { return inner::depth() - 1; }
}
using namespace geometry;

struct Blocks {
  __transparent_block { static int visible() { return 8; } }
}
__ignored_block { none of this { is } Slang }

void test() {
  EXPECT(outer.depth() * 10 + outer::inner.depth(), 12);
  EXPECT(Square(opaque(3)).area(), 9);
  EXPECT(scaledArea(2), 20);
  EXPECT(Blocks.visible(), 8);
}
