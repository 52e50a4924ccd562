// Suffixes that do not suit their number, and tokens after a directive.
// RUN: not shader-translate %s 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=error: --implicit-check-not=warning:

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: invalid suffix 'f' on a number
static const float a = 1f;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: invalid suffix 'h' on a number
static const half b = 2h;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: invalid suffix 'lL' on a number
static const int64_t c = 3lL;
#if 1
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: extra tokens at the end of '#endif'
#endif TRUE
