// Checked programs that have no form in the IR.
// RUN: rm -rf %t && split-file --leading-lines %s %t
// RUN: not shader-translate %t/extern.slang -entry main -target spirv-asm 2>&1 | FileCheck %s --check-prefix=EXTERN
// RUN: not shader-translate %t/phantom.slang 2>&1 | FileCheck %s --check-prefix=PHANTOM
// RUN: not shader-translate %t/format.slang 2>&1 | FileCheck %s --check-prefix=FORMAT
// RUN: not shader-translate %t/endless.slang 2>&1 | FileCheck %s --check-prefix=ENDLESS
// RUN: not shader-translate %t/function.slang 2>&1 | FileCheck %s --check-prefix=FUNCTION
// RUN: not shader-translate %t/library.slang -target spirv-asm 2>&1 | FileCheck %s --check-prefix=LIBRARY
// RUN: not shader-translate %t/object.slang -target spirv-asm 2>&1 | FileCheck %s --check-prefix=OBJECT
// RUN: not shader-translate %t/declarator.slang 2>&1 | FileCheck %s --check-prefix=DECLARATOR
// RUN: not shader-translate %t/measure.slang 2>&1 | FileCheck %s --check-prefix=MEASURE
// RUN: not shader-translate %t/layout.slang 2>&1 | FileCheck %s --check-prefix=LAYOUT
// RUN: not shader-translate %t/widened.slang 2>&1 | FileCheck %s --check-prefix=WIDENED

//--- measure.slang
// MEASURE: [[@LINE+1]]:8: error: the type 'Blob' contains itself other than through a pointer
struct Blob<T> { int words[sizeof(Blob<T>)]; }
int size() { return sizeof(Blob<float>); }
//--- object.slang
struct Plain {}
// OBJECT: [[@LINE+1]]:{{[0-9]+}}: error: a dynamic object must have an interface type, not 'Plain'
I make<I>(uint id) { return createDynamicObject<I>(id, 0); }
[shader("compute")] [numthreads(1, 1, 1)] void main() { make<Plain>(1); }
//--- declarator.slang
// DECLARATOR: [[@LINE+1]]:{{[0-9]+}}: error: expected
struct Box<T> { T value; } box;
//--- extern.slang
// EXTERN: [[@LINE+1]]:27: error: no module exports a definition of 'gain'
extern static const float gain;
RWStructuredBuffer<float> result;
[numthreads(1, 1, 1)]
void main() { result[0] = gain; }
//--- phantom.slang
struct Tag<T> {}
// PHANTOM: [[@LINE+1]]:8: error: the type 'Node' contains itself other than through a pointer
struct Node { Tag<Node> tag; }
uniform Node node;
//--- format.slang
// FORMAT: [[@LINE+1]]:{{.*}} error: a format that is not a string literal is not supported
void log(String format) { printf(format); }
//--- endless.slang
// ENDLESS: [[@LINE+1]]:{{.*}} error: default values, deferred statements or cases for several targets expand without end
int count(int x = count()) { return x; }
int start() { return count(); }
//--- function.slang
int one() { return 1; }
int two() { return 2; }
int choose() {
  var chosen = one;
  // FUNCTION: [[@LINE+1]]:{{.*}} error: assigning to a variable that holds a function is not supported
  chosen = two;
  return chosen();
}
//--- library.slang
// LIBRARY: error: SPIR-V needs an entry point; mark a function with [shader(...)], or name one with -entry
int helper() { return 1; }
//--- layout.slang
interface IReader { float read<L : IBufferDataLayout>(StructuredBuffer<float, L> buffer); }
StructuredBuffer<float, ScalarDataLayout> values;
// LAYOUT: [[@LINE+1]]:{{[0-9]+}}: error: a requirement that is generic over a buffer's layout is not supported
float readValues<R : IReader>(R reader) { return reader.read(values); }
//--- widened.slang
[SpecializationConstant] const int offset = -1;
struct Wide<let N : int64_t> {}
// WIDENED: [[@LINE+1]]:{{[0-9]+}}: error: {{.*}} must be a compile-time constant
void widen() { Wide<uint(offset)> wide; }
