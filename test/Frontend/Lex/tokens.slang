// Text that is no token. The caret counts characters, and keeps tabs.
// RUN: not shader-translate %s 2>&1 | FileCheck %s --implicit-check-not=error: --strict-whitespace

// CHECK: [[@LINE+3]]:12: error: unexpected character '`'
// CHECK-NEXT: {{^}}int größe`;
// CHECK-NEXT: {{^}}         ^
int größe`;
// CHECK: [[@LINE+3]]:9: error: the closing quote is missing
// CHECK-NEXT: {{^}}int a = "text;
// CHECK-NEXT: {{^}}        ^~~~~~{{$}}
int a = "text;
// CHECK: [[@LINE+1]]:1: error: this comment is never closed
/* int b;
