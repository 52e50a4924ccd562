// Generic parameters, constraints and arguments that are wrong.
// RUN: not shader-translate %s 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=error: --implicit-check-not=warning:

interface IShape {}
interface IPair<T> {}
struct Plain {}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'int' cannot be constrained here; a constraint is on the declaration's own type parameters
void concrete<T>() where int : IShape {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Plain' is not an interface, so nothing can conform to it
void structBound<T : Plain>() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'IShape & IPair<T>' cannot be the right side of this equality
void conjunction<T>() where T == IShape & IPair<T> {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'nonempty' needs a pack, and 'T' is none
void notPack<T>() where nonempty(T) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'B' is used before it is declared
void early<A : IPair<B>, B>() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the value parameter 'N' needs a type
void untyped<let N>() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a matrix with a generic layout cannot be a field
struct Stored<let L : int> { matrix<float, 2, 3, L> m; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a matrix with a generic layout cannot be a field
void loaded<let L : int>(StructuredBuffer<matrix<float, 2, 3, L>> buffer) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a matrix with a generic layout cannot be a field
void pointed<let L : int>(matrix<float, 2, 3, L> *pointer) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the value parameter 'X' must be an integer, a bool or an enum, not 'float'
void real<let X : float>() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'U' follows a pack, so it must be a pack too
struct Trailing<each T, U> {}

struct Shaped<T : IShape> {}
struct Sized<T, let N : int> {}
struct Halves<each A, each B> {}
struct Filled<each T> where nonempty(T) {}
struct Same<A, B> where A == B {}
struct Numeric<T> where int(T) {}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: invalid generic arguments for 'Shaped': 'Plain' does not conform to 'IShape'
Shaped<Plain> inSignature();

void arguments<each P>(int n) {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: invalid generic arguments for 'Sized': it has 2 generic parameters, but got 3 arguments
  Sized<int, 1, 2> tooMany;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: invalid generic arguments for 'Sized': there is no argument for 'N'
  Sized<int> tooFew;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: invalid generic arguments for 'Sized': 'T' must be a type, not a value of type 'int'
  Sized<1, 1> notAType;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: invalid generic arguments for 'Sized': 'N' must be a compile-time constant, not a value of type 'int'
  Sized<int, n> notConstant;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: invalid generic arguments for 'Sized': 'N' must be of type 'int', not 'float'
  Sized<int, 1.5> notAnInteger;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: invalid generic arguments for 'Sized': 'T' cannot take the pack 'P'
  Sized<P, 1> pack;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: invalid generic arguments for 'Halves': 3 arguments cannot be shared evenly among 2 packs
  Halves<int, int, int> uneven;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: invalid generic arguments for 'Filled': the pack must not be empty
  Filled<> empty;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: invalid generic arguments for 'Same': 'int' is not 'float'
  Same<int, float> different;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: invalid generic arguments for 'Numeric': 'Plain' does not convert to 'int'
  Numeric<Plain> inconvertible;
}

void packs<each T>(expand each T values, int single, Tuple<int> one, Tuple<int, int> two) {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: expected a pack or a tuple, found a value of type 'int'
  expand each single;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'each' must stand inside 'expand'
  each values;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'expand' needs an 'each' inside it
  expand single;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'expand' needs packs of one length, not 1 and 2
  expand (each one) + (each two);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the pack 'T' may be empty; require 'nonempty' of it
  __first(values);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'variable' cannot have the pack 'T' as its type; use a Tuple
  T variable;
}

void optional<T>(T x) where optional T : IShape {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: invalid generic arguments for 'Shaped': 'T' does not conform to 'IShape'
  Shaped<T> unproven;
  if (T is IShape) {
    Shaped<T> proven;
  }
}
