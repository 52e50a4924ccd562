// The source's bytes stay text in each output.
// RUN: shader-translate %s -g -o %t.spv && %spirv-val %t.spv
// RUN: shader-translate %s -g -target spirv-asm | FileCheck %s --check-prefix=SPIRV
// RUN: shader-translate %s -line-directive-mode standard -o %t.comp && %glslang %t.comp
// RUN: FileCheck %s --check-prefix=GLSL < %t.comp

// SPIRV: OpString "caf� \"%d\""{{$}}
// GLSL: #line {{[0-9]+}} "say \042hi\042.slang"
// GLSL: debugPrintfEXT("caf\351 \"%d\"\000unread", 1);
#line 1 "say \"hi\".slang"
[shader("compute")] void main() { printf("caf\xe9 \"%d\"\0unread", 1); }
