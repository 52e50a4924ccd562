// Arrays, tuples, and values that may be absent.
// RUN: %run %s -target %{all} report=zeros:4 -expect report=0,1

#include "Inputs/expect.slangh"

struct Vertex<let hasColor : bool> {
  float position;
  Conditional<float3, hasColor> color;
}

float getRed<let hasColor : bool>(Vertex<hasColor> vertex) {
  Optional<float3> color = vertex.color;
  return color.hasValue ? color.value.r : -1;
}

[numthreads(1, 1, 1)]
void main() {
  let sevens = makeArrayFromElement<int, 3>(opaque(7));
  EXPECT(sevens.getCount() == 3 && sevens[2] == 7);

  let joined = concat(makeTuple(opaque(1), 2.5), makeTuple(true));
  EXPECT(joined._0 == 1 && joined._1 == 2.5 && joined._2);

  Optional<float> absent = none;
  let sum = Optional<float>.dadd(absent, opaque(2.0));
  EXPECT(sum.hasValue && sum.value == 2 && !Optional<float>.dzero().hasValue);

  Vertex<true> colored;
  Vertex<false> plain;
  colored.position = plain.position = 0;
  colored.color = opaque(float3(3, 4, 5));
  plain.color = float3(3, 4, 5);
  EXPECT(getRed(colored) == 3 && getRed(plain) == -1);
  EXPECT(sizeof(Vertex<false>) == 4);
}
