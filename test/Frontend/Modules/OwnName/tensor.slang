// A file that has the name of a library module can still import that module.
// RUN: not shader-translate %s -entry main -stage compute -o %t.spv 2>&1 | FileCheck %s

import tensor;

uniform RWTensor<float, 2> image;

[numthreads(1, 1, 1)]
void main() {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}a tensor takes one index for each of its axes
  image[0, 1, 2] = 1;
}
