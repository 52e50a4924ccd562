// A module is found beside its importer or on the include path, is loaded once,
// and sees no macros but its own and the command line's.
// RUN: rm -rf %t && split-file %s %t
// RUN: shader-translate %t/main.slang -I %t/library -DSHARED=2 --import-slang | FileCheck %s

// The importer's parameters come first.
// CHECK: slangir.global @own
// CHECK: slangir.global @imported
// CHECK-NOT: slangir.global

//--- main.slang
#define PRIVATE
import tone.film_curve;
import "tone/film-curve.slang";
uniform float own;
static_assert(whitePoint == 2, "");
//--- library/tone/film-curve.slang
module film_curve;
__include "details";
__include details;
#ifdef PRIVATE
#error a macro has leaked
#endif
public uniform float imported;
//--- library/tone/details.slang
implementing film_curve;
__include film_curve;
public static const int whitePoint = SHARED;
