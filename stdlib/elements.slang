// The elements of strided arrays, which `import tensor` and `TensorView` share.
// An element is a scalar, a vector or a matrix, and the array holds its scalars.

[sealed] interface ITensorElement {
  associatedtype __Scalar : __BuiltinArithmeticType;
  // A vector is one row.
  static const int __rows;
  static const int __columns;
  __Scalar __getScalar(int row, int column);
  [mutating] void __setScalar(int row, int column, __Scalar value);
}

[sealed] interface IFloatTensorElement : ITensorElement, IFloat where This.Differential == This {}

#define ELEMENT(SCALAR, ROWS, COLUMNS, PART, TYPE)                             \
  typealias __Scalar = SCALAR;                                                 \
  static const int __rows = ROWS;                                              \
  static const int __columns = COLUMNS;                                        \
  SCALAR __getScalar(int row, int column) { return SCALAR(this PART); }        \
  [mutating] void __setScalar(int row, int column, SCALAR value) { this PART = TYPE(value); }

extension<T : __BuiltinArithmeticType> T : ITensorElement { ELEMENT(T, 1, 1, , T) }
extension bool : ITensorElement { ELEMENT(uint8_t, 1, 1, , bool) }
extension<T : __BuiltinArithmeticType, let N : int> vector<T, N> : ITensorElement {
  ELEMENT(T, 1, N, [column], T)
}
extension<T : __BuiltinArithmeticType, let R : int, let C : int> matrix<T, R, C> : ITensorElement {
  ELEMENT(T, R, C, [row][column], T)
}

extension<T : __BuiltinFloatingPointType> T : IFloatTensorElement {}
extension<T : __BuiltinFloatingPointType, let N : int> vector<T, N> : IFloatTensorElement {}
extension<T : __BuiltinFloatingPointType, let R : int, let C : int>
    matrix<T, R, C> : IFloatTensorElement {}

// Whether `index` is below `count`. Under `-bounds report`, one that is not is a fault.
__intrinsic_op(checkIndex) bool __checkIndex(uint index, uint count);

#define EACH_SCALAR                                                            \
  [ForceUnroll] for (int row = 0; row < T.__rows; ++row)                       \
    [ForceUnroll] for (int column = 0; column < T.__columns; ++column)
#define SCALAR buffer[first + row * steps.x + column * steps.y]

// Where an element lies in a buffer. One outside its array reads as zero, and
// is never written.
struct __ElementPlace<T : ITensorElement> {
  int first;
  // From one row to the next, and from one column to the next.
  int2 steps;
  bool isInside;

  [ForceInline] T read<B : IArray<T.__Scalar>>(B buffer) {
    T element = {};
    if (isInside)
      EACH_SCALAR element.__setScalar(row, column, SCALAR);
    return element;
  }

  [ForceInline] void write(RWStructuredBuffer<T.__Scalar> buffer, T element) {
    if (isInside)
      EACH_SCALAR SCALAR = element.__getScalar(row, column);
  }

  // Adds a gradient with no branch, so that a subgroup can sum the additions of
  // neighbouring loads together. Outside the array it adds zero, and only the
  // buffer's own bounds stop that.
  [ForceInline] void accumulate(RWStructuredBuffer<T.__Scalar> buffer, T gradient) {
    EACH_SCALAR __atomic_add(SCALAR, select(isInside, gradient.__getScalar(row, column), T.__Scalar(0)));
  }

  // Each scalar's update is atomic, and the result is what they held before.
#define UPDATE(KIND)                                                           \
  [ForceInline] T KIND(RWStructuredBuffer<T.__Scalar> buffer, T operand) {       \
    T old = {};                                                                \
    if (isInside)                                                              \
      EACH_SCALAR old.__setScalar(row, column,                                 \
                                  __atomic_##KIND(SCALAR, operand.__getScalar(row, column))); \
    return old;                                                                \
  }

  UPDATE(add)
  UPDATE(exchange)
  UPDATE(min)
  UPDATE(max)
  UPDATE(and)
  UPDATE(or)
  UPDATE(xor)
}
