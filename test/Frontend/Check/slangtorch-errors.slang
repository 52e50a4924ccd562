// RUN: not shader-translate %s -entry main -stage compute -o %t.spv 2>&1 | FileCheck %s

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'TorchTensor' {{.*}} pass a 'TensorView'
void host(TorchTensor<float> tensor) {}

[numthreads(1, 1, 1)]
void main() {}
