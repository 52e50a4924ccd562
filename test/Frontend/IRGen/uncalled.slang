// A lost derivative is an error even if the entry point does not reach it.
// RUN: not shader-translate %s -entry main -target spirv -o %t 2>&1 | FileCheck %s

float plain(float x) { return x; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a derivative cannot pass through 'plain'
[Differentiable] float uncalled(float x) { return plain(x); }

[shader("compute")] [numthreads(1, 1, 1)]
void main() {}
