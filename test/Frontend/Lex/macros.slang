// Macros and conditions follow C's rules.
// RUN: shader-translate %s -DLEVEL=3 -DFLAG -I %S/Inputs 2>&1 | count 0

#include <once.slangh>
#include "Inputs/once.slangh"

#define SQUARE(x) ((x) * (x))
#define JOIN(a, b) a##b
#define EXPANDED_JOIN(a, b) JOIN(a, b)
#define FIRST(x, ...) x
#define REST(x, ...) FIRST(__VA_ARGS__)
#define EMPTY()
static const int level3 = 30, self = 4;
#define self (self + 1)

static_assert(SQUARE(SQUARE(1 + 1)) == 16, "nested calls");
static_assert(EXPANDED_JOIN(level, LEVEL) == 30, "arguments expand first");
static_assert(JOIN(, 5) EMPTY() == 5, "empty arguments");
static_assert(REST(1, (2 + 3), 4) == 5, "variadic");
static_assert(self == 5, "no recursion");
static_assert(includedOnce == 1, "#pragma once");

#if defined(FLAG) && !defined OTHER && LEVEL * 2 > 5 || 1 / 0
#if 0
#error skipped, with an unclosed ' quote
#elif LEVEL == 3
#define CHOSEN 1
#else
#error skipped
#endif
#endif
static_assert(CHOSEN == 1, "conditions");

#line 500
static_assert(__LINE__ == 500, "#line");
