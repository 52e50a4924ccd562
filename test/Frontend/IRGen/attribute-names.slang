// A user's attribute is not a built-in one that differs from it only in case.
// RUN: shader-translate --import-slang %s | FileCheck %s --implicit-check-not=image_format

[__AttributeUsage(_AttributeTargets.Var)]
struct FormatAttribute { string name; }

// CHECK: slangir.global {{.*}}@image{{.*}}binding<index = 3>{{.*}}<"Format" ["json"]>
[Format("json")] [vk_binding(3)] RWTexture2D<float4> image;
