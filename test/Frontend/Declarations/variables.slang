// Variables whose type, storage and value do not go together.
// RUN: not shader-translate %s 2>&1 | FileCheck %s --implicit-check-not=error: \
// RUN:   --implicit-check-not=warning:

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'List' contains itself
struct List { List rest[1]; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Growing' contains itself
struct Growing<let N : int> { Growing<N + 1> next; }
struct Linked { Linked* next; }

struct Open { int count; int items[]; }
struct Two {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'first' has no fixed size, so it must be the last field
  Open first;
  Open second;
}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'instance' needs storage, but its type 'Open' has no fixed size
static Open instance;

struct Material { Texture2D albedo; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the elements of a structured buffer cannot hold the resource
StructuredBuffer<Material> materials;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: an array cannot hold a 'ParameterBlock'
ParameterBlock<Material> blocks[2];
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a pointer cannot be 'globallycoherent'
globallycoherent int* counters;

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'gain' is a shader parameter, so the host gives its value
uniform float gain = 2;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the constant 'doubled' depends on 'gain', which is only known at run time
static const float doubled = 2 * gain;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the constant 'unset' needs a value
static const int unset;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a 'groupshared' variable cannot have an initial value
groupshared int cache = 0;

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a specialization constant must be a scalar or an enum
[SpecializationConstant] const int2 size;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a push constant or a specialization constant cannot be 'static'
[vk::constant_id(0)] static const int fixed = 1;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'either' cannot be both a push constant and a specialization constant
[vk::constant_id(1)] [vk::push_constant] const int either;

struct Bits {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a bit field must have an integer type, not 'float'
  float fraction : 4;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'uint8_t' has only 8 bits, but this bit field needs 9
  uint8_t wide : 9;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: only a struct's field, without an initial value, can have a width
  static int shared : 1;
}

void locals() {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a local variable cannot have type 'void'
  void nothing;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'const' is ambiguous on a pointer
  const int* pointer = nullptr;
}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Open' has no fixed size, so it cannot be an element
StructuredBuffer<Open> opens;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the resource 'unbound' is 'static', so the host cannot bind it
static ByteAddressBuffer unbound;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the link-time constant 'counter' must be 'static const'
export static int counter = 0;

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: an 'Optional' cannot hold the resource
Optional<Material> maybe;
