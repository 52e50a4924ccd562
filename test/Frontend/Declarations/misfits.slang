// Modifiers, attributes and signatures that do not fit their declaration.
// RUN: not shader-translate %s 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=error: --implicit-check-not=warning:

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the modifier 'static' does not apply to a struct
static struct Fixed {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the modifier 'const' does not apply to an enum
const enum Still { A }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the modifier 'static' does not apply to a type alias
static typealias Count = int;
void locals() {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the modifier 'volatile' does not apply to a local variable
  volatile int a = 0;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the modifier 'linear' does not apply to a local variable
  linear float b = 0;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the modifier 'globallycoherent' does not apply to a local variable
  globallycoherent int c = 0;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a local variable cannot have the semantic 'COLOR'
  int d : COLOR = 0;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the attribute 'register' does not apply to a local variable
  int e : register(t0) = 0;
}
// CHECK-DAG: :[[@LINE+2]]:{{[0-9]+}}: error: the modifiers 'nointerpolation' and 'noperspective' exclude each other
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the modifiers 'centroid' and 'sample' exclude each other
void interpolated(nointerpolation noperspective float a, centroid sample float b) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the attributes 'DerivativeGroupQuad' and 'DerivativeGroupLinear' exclude each other
[DerivativeGroupQuad] [DerivativeGroupLinear] void grouped() {}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'images' needs a register of class 't'
Texture2D images[2] : register(u0);
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'results' needs a register of class 'u'
RWStructuredBuffer<int> results : register(t0);
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'filter' needs a register of class 's'
SamplerState filter : register(t1);
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Constants' needs a register of class 'b'
cbuffer Constants : register(t2) { int n; }
Sampler2D combined : register(t3) : register(s3);

interface IBase { int get() { return 1; } }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the modifier 'override' does not apply to an interface requirement
interface IDerived : IBase { override int get() { return 2; } }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a subscript cannot have type 'void'
struct Table { __subscript(int i) -> void { get {} } }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'parts' cannot have the pack 'T' as its type; use a Tuple
struct Packed<each T> { expand each T parts; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the pack 'T' cannot have a default
void defaulted<each T = int>() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'IBase' cannot be the right side of this equality
void equated<T>() where T == IBase {}

enum Fault { Bad }
int attempt() throws Fault;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'attempt' does not throw what it was declared to throw
int attempt() { return 1; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'exposed' is public, but refers to the type 'Fault', which is not
public void exposed() throws Fault {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'show' cannot be more visible than 'Table', which contains it
extension Table { public void show() {} }
