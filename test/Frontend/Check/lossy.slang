// Implicit conversions that may lose information earn a warning.
// RUN: shader-translate %s 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=error: --implicit-check-not=warning:

void convert(float f, int i, double d, int64_t wide) {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: the implicit conversion from 'float' to 'int' may lose information
  int a = f;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: the implicit conversion from 'double' to 'float' may lose information
  float b = d;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: the implicit conversion from 'int64_t' to 'int' may lose information
  int c = wide;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: the implicit conversion from 'float' to 'int' may lose information
  int e = 1.5;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: 300 does not fit in 'uint8_t'
  uint8_t g = 300;

  // These are exact, or are asked for.
  half h = 0.5;
  int16_t j = 100;
  uint k = i;
  float l = i;
  int m = int(f);
  if (i) {}
}
