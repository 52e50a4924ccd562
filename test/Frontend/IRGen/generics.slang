// Generics stay generic, and tables hold only what is looked up.
// RUN: shader-translate --import-slang %s | shader-opt --mlir-print-local-scope | FileCheck %s

// CHECK: slangir.interface @IShape ["{{area|sides}}", "{{area|sides}}"]
interface IShape {
  static const int sides;
  float area();
  float perimeter();
}

struct Square : IShape {
  static const int sides = 4;
  float side;
  float area() { return side * side; }
  float perimeter() { return 4 * side; }
}

RWStructuredBuffer<float> result;

// CHECK-LABEL: slangir.func @main
// CHECK: slangir.specialize @weigh<{{.*}}"Square"{{.*}}, 2, #slangir.instance<@Square.IShape>>
// CHECK: slangir.call_indirect
[numthreads(1, 1, 1)]
void main() { result[0] = weigh<Square, 2>(Square(3)); }

// CHECK-LABEL: slangir.generic @weigh<!slangir.param<"T">, #slangir.param<"N">, #slangir.param<"T.IShape">>
// CHECK: !slangir.array<f32, #slangir.poly<2 * #slangir.param<"N"> + 1>>
// CHECK: slangir.lookup_witness #slangir.param<"T.IShape">, "area"
// CHECK: slangir.generic_value(#slangir.lookup<#slangir.param<"T.IShape">, "sides">)
float weigh<T : IShape, let N : int>(T shape) {
  float scratch[N + N + 1];
  return shape.area() * T.sides;
}

// CHECK: slangir.witness_table @Square.IShape
// CHECK-SAME: {area = #slangir.instance<@Square.area>, sides = 4 : i64}
// CHECK-NOT: perimeter
