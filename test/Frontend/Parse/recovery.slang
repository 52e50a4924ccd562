// Checking goes on after a syntax error, and nothing follows from broken code.
// RUN: rm -rf %t && split-file --leading-lines %s %t
// DEFINE: %{check} = grep -e error: -e warning: | sort -t: -k2n | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not shader-translate %t/statements.slang 2>&1 | %{check} --check-prefix=STMT
// RUN: not shader-translate %t/declarations.slang 2>&1 | %{check} --check-prefix=DECL
// RUN: not shader-translate %t/import.slang 2>&1 | %{check} --check-prefix=IMPORT
// RUN: not shader-translate %t/unclosed.slang 2>&1 | %{check} --check-prefix=OPEN

//--- statements.slang
void f(float3 v) {
  int a = 1
  // STMT: [[@LINE+1]]:3: error: expected ';', but found 'int'
  int b = 2;
  // STMT: [[@LINE+1]]:24: error: expected an expression, but found ';'
  float2 kept = v.xy + ;
  // STMT: [[@LINE+1]]:11: error: expected an expression, but found ','
  int c = , lost = 2;
  // STMT: [[@LINE+1]]:16: error: expected ')', but found ';'
  f(absent, "s";
  // STMT: [[@LINE+1]]:11: error: unexpected character '`'
  int d = `1;
  a = b + c + d + lost;
  // STMT: [[@LINE+1]]:8: error: 'float2' has no member 'length'
  kept.length;
  // STMT: [[@LINE+1]]:3: error: 'missing' is not declared
  missing = 1;
}

//--- declarations.slang
interface IShape { float area(); }
struct Box : IShape {
  // DECL: [[@LINE+1]]:14: error: expected a type, but found '{'
  float area({ return 1; }
  // DECL: [[@LINE+1]]:15: error: expected ';', but found 'height'
  float width height;
}
// DECL: [[@LINE+1]]:19: error: expected ')', but found 'float'
float add(float a float b) { return a + b; }
float f(Box box) {
  // DECL: [[@LINE+1]]:59: error: 'Box' has no member 'depth'
  return add(box.area(), box.width) + box.height +    box.depth;
}

//--- import.slang
// IMPORT: [[@LINE+1]]:8: error: cannot find 'absent.slang'
import absent;
Light light;
// IMPORT: [[@LINE+1]]:18: error: expected 'int', found a value of type 'String'
int f() { return "text"; }

//--- unclosed.slang
// OPEN: [[@LINE+1]]:26: error: 'missing' is not declared
int f() { return later + missing; }
// OPEN: error: the file ends before a '{' is closed
void g() {
  if (true) {
}
static const int later = 1;
void h() {}
