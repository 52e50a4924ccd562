// Mistakes in directives after which preprocessing goes on.
// RUN: not shader-translate %s 2>&1 | FileCheck %s --implicit-check-not=error: "--implicit-check-not=: warning:"

// CHECK: [[@LINE+1]]:2: error: '#endif' without '#if'
#endif
#if 1
#else
// CHECK: [[@LINE+1]]:2: error: '#elif' after '#else'
#elif 1
#endif
// CHECK: [[@LINE+1]]:2: error: unknown directive '#defin'
#defin A
// CHECK: [[@LINE+1]]:9: error: expected a name in '#define'
#define 1
// CHECK: [[@LINE+1]]:10: error: extra tokens at the end of '#ifdef'
#ifdef A B
#endif
// CHECK: [[@LINE+1]]:17: error: unknown language or version '1999'; the versions of Slang are 2018, 2025 and 2026
#language slang 1999
// CHECK: [[@LINE+1]]:2: error: #error: stop here
#error stop here
// CHECK: [[@LINE+1]]:2: warning: #warning: look here
#warning look here
// CHECK: [[@LINE+1]]:{{.*}} error: division by zero in a preprocessor condition
#if 1 / 0
#endif
// CHECK: [[@LINE+1]]:5: warning: 'UNKNOWN' is not defined, and counts as 0
#if UNKNOWN
#endif

#define TWICE 1
// CHECK: [[@LINE+2]]:9: warning: the macro 'TWICE' is redefined
// CHECK: [[@LINE-2]]:9: note: it was defined here
#define TWICE 2
// CHECK: [[@LINE+1]]:8: warning: the macro 'NEVER' is not defined
#undef NEVER
// CHECK: [[@LINE+1]]:17: error: the macro has two parameters named 'x'
#define SAME(x, x)
// CHECK: [[@LINE+1]]:{{.*}} error: '##' cannot begin or end a macro's body
#define EDGE(x) x##
// CHECK: [[@LINE+1]]:{{.*}} error: '#' must be followed by a parameter of the macro
#define QUOTE(x) #y
#define JOIN(a, b) a##b
// CHECK: [[@LINE+1]]:{{.*}} warning: pasting gives '-1', which is not one token
static const int pasted = JOIN(-, 1);

// CHECK: [[@LINE+1]]:9: warning: the unknown '#pragma fast' is ignored
#pragma fast
// CHECK: [[@LINE+1]]:17: warning: '#pragma warning(pop)' has no matching 'push'
#pragma warning(pop)
// CHECK: [[@LINE+1]]:17: warning: the unknown warning specifier 'hide' is ignored
#pragma warning(hide : 1)

#pragma warning(push)
#pragma warning(disable : 15901)
#warning unseen
#pragma warning(error : 15901)
// CHECK: [[@LINE+1]]:2: error: #warning: promoted
#warning promoted
#pragma warning(pop)

// CHECK: generated.slang:70:2: warning: #warning: moved
#line 70 "generated.slang"
#warning moved
