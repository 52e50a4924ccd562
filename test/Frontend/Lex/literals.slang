// Malformed literals.
// RUN: not shader-translate %s 2>&1 | FileCheck %s --implicit-check-not=error:

// CHECK: [[@LINE+1]]:23: error: invalid digit '2' in a base 2 number
static const int a0 = 0b102;
// CHECK: [[@LINE+1]]:23: error: '0x' is not a valid number
static const int a1 = 0x;
// CHECK: [[@LINE+1]]:23: error: invalid suffix 'px' on a number
static const int a2 = 12px;
// CHECK: [[@LINE+1]]:23: error: '18446744073709551616' does not fit in 64 bits
static const int a3 = 18446744073709551616;
// CHECK: [[@LINE+1]]:23: warning: the leading 0 makes '010' an octal number
static const int a4 = 010;
// CHECK: [[@LINE+1]]:23: error: a character literal must hold exactly one character
static const int a5 = 'ab';
// CHECK: [[@LINE+1]]:23: error: invalid escape sequence '\q'
static const int a6 = '\q';
