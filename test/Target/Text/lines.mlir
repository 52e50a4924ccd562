// RUN: shader-translate --mlir-to-glsl %s | FileCheck %s --check-prefix=NONE --strict-whitespace
// RUN: shader-translate --mlir-to-glsl %s -line-directive-mode standard -o %t.comp
// RUN: FileCheck %s --check-prefix=NAMED < %t.comp
// RUN: %glslang %t.comp
// RUN: shader-translate --mlir-to-glsl %s -line-directive-mode glsl | FileCheck %s --check-prefix=NUMBERED
// RUN: shader-translate --mlir-to-glsl %s -g | FileCheck %s --check-prefix=NUMBERED

// NONE-NOT: #line
// NONE:      {{^}}    bool a_name_that_is_so_long_that_two_of_it_do_not_fit_on_one_line =
// NONE-SAME: true;
// NONE-NEXT: {{^}}    bool b = a_name_{{.*}} &&{{$}}
// NONE-NEXT: {{^}}            !a_name_{{.*}};

// A directive stands only where the count of lines would be wrong.
// NAMED: #extension GL_GOOGLE_cpp_style_line_directive : require
// NAMED: #line 10 "C:\\caf\303\251\\a.slang"
// NAMED-NEXT: void main() {
// NAMED-NEXT: bool a_name
// NAMED-NEXT: #line 3 "b.slang"

// NUMBERED-NOT: #extension
// NUMBERED: #line 10 0
// NUMBERED: #line 3 1
module attributes {emitsl.language = "glsl"} {
  emitc.verbatim "#version 450"
  emitc.func @main() {
    %true = emitc.literal "true" : i1
    %a = emitsl.declare "a_name_that_is_so_long_that_two_of_it_do_not_fit_on_one_line" = %true : i1
      -> !emitc.lvalue<i1> loc("C:\\café\\a.slang":11:1)
    %0 = emitc.load %a : <i1>
    %1 = emitc.load %a : <i1>
    %2 = emitc.logical_not %1 : i1
    %3 = emitc.logical_and %0, %2 : i1, i1
    %b = emitsl.declare "b" = %3 : i1 -> !emitc.lvalue<i1> loc("b.slang":3:1)
    emitc.return
  } loc("C:\\café\\a.slang":10:1)
}
