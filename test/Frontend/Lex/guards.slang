// A header is only passed over while a guard hides all of it.
// RUN: rm -rf %t && split-file %s %t
// RUN: shader-translate %t/main.slang

//--- main.slang
static const int sum = 0
#include "whole.h"
#include "whole.h"
#undef WHOLE
#include "whole.h"
#include "after.h"
#include "after.h"
#include "before.h"
#include "before.h"
#include "branch.h"
#include "branch.h"
;
static_assert(sum == 2222, "");
//--- whole.h
#ifndef WHOLE
#define WHOLE
+ 1
#endif
//--- after.h
#ifndef AFTER
#define AFTER
#endif
#if 1
+ 10
#endif
//--- before.h
+ 100
#ifndef BEFORE
#define BEFORE
#endif
//--- branch.h
#ifndef BRANCH
#define BRANCH
#else
+ 2000
#endif
