// Bases, extensions and requirements.
// RUN: not shader-translate %s 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=error: --implicit-check-not=warning:

interface IShape {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: the requirement is declared here
  associatedtype Unit : IFloat;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: the requirement is declared here
  static const int corners;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: the requirement is declared here
  float area();
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: the requirement is declared here
  property int id { get; set; }
}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Empty' lacks 'float area()', which 'IShape' requires
struct Empty : IShape { typealias Unit = float; static const int corners = 0; int id; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'NoUnit' lacks 'associatedtype Unit', which 'IShape' requires
struct NoUnit : IShape {}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Wrong' does not meet what 'IShape' requires of 'This.Unit': 'int' does not conform to 'IFloat'
struct Wrong : IShape {
  typealias Unit = int;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'corners' does not match 'static const int corners', which 'IShape' requires: it is 'static const uint corners'
  static const uint corners = 3;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'area' does not match 'float area()', which 'IShape' requires: it is [mutating]
  [mutating] float area() { return 0; }
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'id' does not match 'id : int { set; }', which 'IShape' requires: it has no 'set'
  property int id { get { return 0; } }
}

interface ICurve {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: the requirement is declared here
  [Differentiable] float at(float t);
  int steps() { return 1; }
}
struct Line : ICurve {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'at' must be as differentiable as 'ICurve' requires; mark it [Differentiable]
  float at(float t) { return t; }
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'steps' replaces a default of 'ICurve', so it must be marked 'override'
  int steps() { return 2; }
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'other' is marked 'override' but matches no requirement
  override int other() { return 3; }
}
interface IFactory {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: the requirement is declared here
  static int make();
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: the requirement is declared here
  void run();
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: the requirement is declared here
  void take<T>(T x);
}
struct Factory : IFactory {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'make' does not match 'static int make()', which 'IFactory' requires: it is not static
  int make() { return 1; }
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'run' does not match 'void run()', which 'IFactory' requires: it throws 'int'
  void run() throws int {}
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'take' does not match 'void take<T>(T)', which 'IFactory' requires: its generic parameters have other constraints
  void take<T : IFloat>(T x) {}
}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Empty' does not conform to 'ICurve'
struct Alias : ICurve = Empty;

interface ITag {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'int' cannot be inherited from here
struct Number : int {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: an enum is based on an integer type or bool, not on 'float'
enum Real : float { Zero }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the base struct 'Empty' must come first, and be the only one
struct Late : ITag, Empty {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'ILoop' inherits from itself
interface ILoop : ILoop {}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: an interface cannot be extended; write 'extension<T : IShape> T'
extension IShape {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: '(int) -> int' cannot be extended
extension functype(int) -> int {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'T' cannot be inferred from the extended type 'Empty'
extension<T> Empty {}

struct Misnamed : IDifferentiable {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Differential' does not match 'associatedtype Differential'
  float Differential;
}
