// Syntax that Slang 2026 has removed.
// RUN: not shader-translate %s 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=error: --implicit-check-not=warning:

#language slang 2026
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: since Slang 2026, attributes go before 'struct'
struct [sealed] Late {}
