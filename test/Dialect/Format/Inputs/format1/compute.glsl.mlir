module attributes {emitsl.language = "glsl"} {
  emitc.verbatim "#version 450"
  emitc.verbatim "#extension GL_EXT_shader_atomic_float : require"
  emitc.verbatim "#extension GL_NV_compute_shader_derivatives : require"
  emitc.verbatim "layout(local_size_x = 2, local_size_y = 2, local_size_z = 1) in;"
  emitc.verbatim "layout(derivative_group_quadsNV) in;"
  emitsl.global <"layout(constant_id = 7) const", "int", "bias", ""> = "2"
  emitsl.record <"layout(std430, set = 1, binding = 3) coherent", "buffer", "results_block", ""> [#emitsl.declarator<"", "float[]", "data", "">] as "results"
  emitsl.record <"", "struct", "Base", ""> [#emitsl.declarator<"", "int", "id", "">]
  emitsl.record <"", "struct", "Item", ""> [#emitsl.declarator<"", "Base", "base", "">, #emitsl.declarator<"", "vec2[2]", "frame", "">, #emitsl.declarator<"", "float[2]", "values", "">]
  emitsl.record <"layout(std430, set = 0, binding = 0) readonly", "buffer", "items_block", ""> [#emitsl.declarator<"", "Item[]", "data", "">] as "items"
  emitsl.record <"layout(std430, set = 0, binding = 1)", "buffer", "bytes_ByteAddressBuffer", ""> [#emitsl.declarator<"", "uint[]", "data", "">] as "bytes"
  emitsl.record <"layout(std430, set = 0, binding = 1)", "buffer", "bytes_1_ByteAddressBuffer", ""> [#emitsl.declarator<"", "float[]", "data", "">] as "bytes_1"
  emitsl.global <"layout(set = 0, binding = 2, rgba8) uniform", "image2D", "image", "">
  emitsl.global <"layout(set = 0, binding = 4) uniform", "sampler2D", "lookup", "">
  emitsl.record <"layout(std140, set = 0, binding = 3)", "uniform", "Frame_block", ""> [#emitsl.declarator<"layout(offset = 20)", "float", "time", "">] as "Frame"
  emitsl.record <"layout(std430, push_constant)", "uniform", "pushed_block", ""> [#emitsl.declarator<"", "int", "id", "">] as "pushed"
  emitsl.record <"layout(std430, set = 0, binding = 5) readonly", "buffer", "entryPointParams_scales_block", ""> [#emitsl.declarator<"", "float[]", "data", "">] as "entryPointParams_scales"
  emitsl.record <"", "struct", "Point", ""> [#emitsl.declarator<"", "float", "x", "">, #emitsl.declarator<"", "float", "weight", "">]
  emitsl.record <"", "struct", "Point_Differential", ""> [#emitsl.declarator<"", "float", "x", "">]
  emitsl.record <"", "struct", "DifferentialPair_Point", ""> [#emitsl.declarator<"", "Point", "p", "">, #emitsl.declarator<"", "Point_Differential", "d", "">]
  emitsl.record <"", "struct", "Angle", ""> [#emitsl.declarator<"", "float", "radians", "">]
  emitsl.record <"", "struct", "DifferentialPair_Angle", ""> [#emitsl.declarator<"", "Angle", "p", "">, #emitsl.declarator<"", "float", "d", "">]
  emitc.func @square_bwd(%arg0: !emitc.ptr<!emitc.opaque<"DifferentialPair_Point">> {emitsl.declarator = #emitsl.declarator<"inout", "DifferentialPair_Point", "p", "">}, %arg1: !emitc.ptr<!emitc.opaque<"DifferentialPair_Angle">> {emitsl.declarator = #emitsl.declarator<"inout", "DifferentialPair_Angle", "a", "">}, %arg2: !emitc.opaque<"float"> {emitsl.declarator = #emitsl.declarator<"", "float", "d_result", "">}) {
    %0 = dereference %arg0 : !emitc.ptr<!emitc.opaque<"DifferentialPair_Point">>
    %1 = emitsl.member %0 "p" : !emitc.lvalue<!emitc.opaque<"DifferentialPair_Point">> -> !emitc.lvalue<!emitc.opaque<"Point">>
    %2 = load %1 : <!emitc.opaque<"Point">>
    %3 = emitsl.declare "p_1" = %2 : !emitc.opaque<"Point"> -> !emitc.lvalue<!emitc.opaque<"Point">>
    %4 = dereference %arg1 : !emitc.ptr<!emitc.opaque<"DifferentialPair_Angle">>
    %5 = emitsl.member %4 "p" : !emitc.lvalue<!emitc.opaque<"DifferentialPair_Angle">> -> !emitc.lvalue<!emitc.opaque<"Angle">>
    %6 = load %5 : <!emitc.opaque<"Angle">>
    %7 = emitsl.declare "a_1" = %6 : !emitc.opaque<"Angle"> -> !emitc.lvalue<!emitc.opaque<"Angle">>
    %8 = dereference %arg0 : !emitc.ptr<!emitc.opaque<"DifferentialPair_Point">>
    %9 = emitsl.member %8 "p" : !emitc.lvalue<!emitc.opaque<"DifferentialPair_Point">> -> !emitc.lvalue<!emitc.opaque<"Point">>
    %10 = emitsl.member %9 "x" : !emitc.lvalue<!emitc.opaque<"Point">> -> !emitc.lvalue<!emitc.opaque<"float">>
    %11 = load %10 : <!emitc.opaque<"float">>
    %12 = emitsl.declare "t0" = %11 : !emitc.opaque<"float"> -> !emitc.lvalue<!emitc.opaque<"float">>
    %13 = dereference %arg0 : !emitc.ptr<!emitc.opaque<"DifferentialPair_Point">>
    %14 = emitsl.member %13 "p" : !emitc.lvalue<!emitc.opaque<"DifferentialPair_Point">> -> !emitc.lvalue<!emitc.opaque<"Point">>
    %15 = emitsl.member %14 "weight" : !emitc.lvalue<!emitc.opaque<"Point">> -> !emitc.lvalue<!emitc.opaque<"float">>
    %16 = load %15 : <!emitc.opaque<"float">>
    %17 = mul %arg2, %16 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %18 = emitsl.declare "t1" = %17 : !emitc.opaque<"float"> -> !emitc.lvalue<!emitc.opaque<"float">>
    %19 = load %3 : <!emitc.opaque<"Point">>
    %20 = load %18 : <!emitc.opaque<"float">>
    %21 = load %12 : <!emitc.opaque<"float">>
    %22 = literal "2.0" : !emitc.opaque<"float">
    %23 = mul %21, %22 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %24 = mul %20, %23 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %25 = load %18 : <!emitc.opaque<"float">>
    %26 = load %12 : <!emitc.opaque<"float">>
    %27 = mul %25, %26 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %28 = literal "2.0" : !emitc.opaque<"float">
    %29 = mul %27, %28 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %30 = add %24, %29 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %31 = call_opaque "Point_Differential"(%30) : (!emitc.opaque<"float">) -> !emitc.opaque<"Point_Differential">
    %32 = call_opaque "DifferentialPair_Point"(%19, %31) : (!emitc.opaque<"Point">, !emitc.opaque<"Point_Differential">) -> !emitc.opaque<"DifferentialPair_Point">
    %33 = dereference %arg0 : !emitc.ptr<!emitc.opaque<"DifferentialPair_Point">>
    assign %32 : !emitc.opaque<"DifferentialPair_Point"> to %33 : <!emitc.opaque<"DifferentialPair_Point">>
    %34 = load %7 : <!emitc.opaque<"Angle">>
    %35 = literal "0.0" : !emitc.opaque<"float">
    %36 = call_opaque "DifferentialPair_Angle"(%34, %35) : (!emitc.opaque<"Angle">, !emitc.opaque<"float">) -> !emitc.opaque<"DifferentialPair_Angle">
    %37 = dereference %arg1 : !emitc.ptr<!emitc.opaque<"DifferentialPair_Angle">>
    assign %36 : !emitc.opaque<"DifferentialPair_Angle"> to %37 : <!emitc.opaque<"DifferentialPair_Angle">>
    return
  }
  emitc.func @main() attributes {emitsl.attributes = []} {
    %0 = emitsl.name "entryPointParams_scales" -> !emitc.lvalue<!emitc.opaque<"buffer">>
    %1 = load %0 : <!emitc.opaque<"buffer">>
    %2 = emitsl.member %1 "data" : !emitc.opaque<"buffer"> -> !emitc.opaque<"buffer">
    %3 = literal "0" : !emitc.opaque<"int">
    %4 = emitsl.index %2[%3] : (!emitc.opaque<"buffer">, !emitc.opaque<"int">) -> !emitc.lvalue<!emitc.opaque<"float">>
    %5 = load %4 : <!emitc.opaque<"float">>
    %6 = emitsl.declare "t0" = %5 : !emitc.opaque<"float"> -> !emitc.lvalue<!emitc.opaque<"float">>
    %7 = literal "3.0" : !emitc.opaque<"float">
    %8 = load %6 : <!emitc.opaque<"float">>
    %9 = call_opaque "Point"(%7, %8) : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"Point">
    %10 = literal "Point_Differential(0.0)" : !emitc.opaque<"Point_Differential">
    %11 = call_opaque "DifferentialPair_Point"(%9, %10) : (!emitc.opaque<"Point">, !emitc.opaque<"Point_Differential">) -> !emitc.opaque<"DifferentialPair_Point">
    %12 = emitsl.declare "t1" = %11 : !emitc.opaque<"DifferentialPair_Point"> -> !emitc.lvalue<!emitc.opaque<"DifferentialPair_Point">>
    %13 = literal "DifferentialPair_Angle(Angle(1.0), 0.0)" : !emitc.opaque<"DifferentialPair_Angle">
    %14 = emitsl.declare "t2" = %13 : !emitc.opaque<"DifferentialPair_Angle"> -> !emitc.lvalue<!emitc.opaque<"DifferentialPair_Angle">>
    %15 = address_of %12 : !emitc.lvalue<!emitc.opaque<"DifferentialPair_Point">>
    %16 = address_of %14 : !emitc.lvalue<!emitc.opaque<"DifferentialPair_Angle">>
    %17 = literal "1.0" : !emitc.opaque<"float">
    call @square_bwd(%15, %16, %17) : (!emitc.ptr<!emitc.opaque<"DifferentialPair_Point">>, !emitc.ptr<!emitc.opaque<"DifferentialPair_Angle">>, !emitc.opaque<"float">) -> ()
    %18 = emitsl.name "bias" -> !emitc.lvalue<!emitc.opaque<"int">>
    %19 = load %18 : <!emitc.opaque<"int">>
    %20 = literal "2" : !emitc.opaque<"int">
    %21 = cmp eq, %19, %20 : (!emitc.opaque<"int">, !emitc.opaque<"int">) -> i1
    %22 = emitsl.declare "t3" = %21 : i1 -> !emitc.lvalue<i1>
    %23 = load %22 : <i1>
    %24 = literal "2.0" : !emitc.opaque<"float">
    %25 = emitsl.name "Frame" -> !emitc.lvalue<!emitc.opaque<"buffer">>
    %26 = load %25 : <!emitc.opaque<"buffer">>
    %27 = emitsl.member %26 "time" : !emitc.opaque<"buffer"> -> !emitc.lvalue<!emitc.opaque<"float">>
    %28 = load %27 : <!emitc.opaque<"float">>
    %29 = conditional %23, %24, %28 : !emitc.opaque<"float">
    %30 = emitsl.declare "t4" = %29 : !emitc.opaque<"float"> -> !emitc.lvalue<!emitc.opaque<"float">>
    %31 = emitsl.declare "t5" -> !emitc.lvalue<!emitc.opaque<"float">>
    %32 = load %22 : <i1>
    %33 = literal "2u" : !emitc.opaque<"uint">
    %34 = literal "1u" : !emitc.opaque<"uint">
    %35 = conditional %32, %33, %34 : !emitc.opaque<"uint">
    emitsl.switch %35 : !emitc.opaque<"uint"> [["1u"], []] {
      %123 = emitc.load %30 : <!emitc.opaque<"float">>
      %124 = emitc.load %30 : <!emitc.opaque<"float">>
      %125 = emitc.mul %123, %124 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
      emitc.assign %125 : !emitc.opaque<"float"> to %31 : <!emitc.opaque<"float">>
    }, {
      %123 = emitc.load %30 : <!emitc.opaque<"float">>
      %124 = emitc.literal "3.0" : !emitc.opaque<"float">
      %125 = emitc.mul %123, %124 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
      %126 = emitc.load %30 : <!emitc.opaque<"float">>
      %127 = emitc.mul %125, %126 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
      emitc.assign %127 : !emitc.opaque<"float"> to %31 : <!emitc.opaque<"float">>
    }
    %36 = emitsl.member %12 "d" : !emitc.lvalue<!emitc.opaque<"DifferentialPair_Point">> -> !emitc.lvalue<!emitc.opaque<"Point_Differential">>
    %37 = emitsl.member %36 "x" : !emitc.lvalue<!emitc.opaque<"Point_Differential">> -> !emitc.lvalue<!emitc.opaque<"float">>
    %38 = load %37 : <!emitc.opaque<"float">>
    %39 = load %31 : <!emitc.opaque<"float">>
    %40 = add %38, %39 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %41 = emitsl.declare "t6" = %40 : !emitc.opaque<"float"> -> !emitc.lvalue<!emitc.opaque<"float">>
    %42 = load %41 : <!emitc.opaque<"float">>
    %43 = emitsl.name "Frame" -> !emitc.lvalue<!emitc.opaque<"buffer">>
    %44 = load %43 : <!emitc.opaque<"buffer">>
    %45 = emitsl.member %44 "time" : !emitc.opaque<"buffer"> -> !emitc.lvalue<!emitc.opaque<"float">>
    %46 = load %45 : <!emitc.opaque<"float">>
    %47 = load %6 : <!emitc.opaque<"float">>
    %48 = add %46, %47 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %49 = add %42, %48 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %50 = emitsl.name "items" -> !emitc.lvalue<!emitc.opaque<"buffer">>
    %51 = load %50 : <!emitc.opaque<"buffer">>
    %52 = emitsl.member %51 "data" : !emitc.opaque<"buffer"> -> !emitc.opaque<"buffer">
    %53 = emitsl.name "gl_GlobalInvocationID" -> !emitc.lvalue<!emitc.opaque<"uvec3">>
    %54 = load %53 : <!emitc.opaque<"uvec3">>
    %55 = emitsl.member %54 "x" : !emitc.opaque<"uvec3"> -> !emitc.opaque<"uint">
    %56 = emitsl.index %52[%55] : (!emitc.opaque<"buffer">, !emitc.opaque<"uint">) -> !emitc.lvalue<!emitc.opaque<"Item">>
    %57 = emitsl.member %56 "frame" : !emitc.lvalue<!emitc.opaque<"Item">> -> !emitc.lvalue<!emitc.opaque<"vec2[2]">>
    %58 = literal "0" : !emitc.opaque<"int">
    %59 = emitsl.index %57[%58] : (!emitc.lvalue<!emitc.opaque<"vec2[2]">>, !emitc.opaque<"int">) -> !emitc.lvalue<!emitc.opaque<"vec2">>
    %60 = load %59 : <!emitc.opaque<"vec2">>
    %61 = emitsl.member %60 "y" : !emitc.opaque<"vec2"> -> !emitc.opaque<"float">
    %62 = emitsl.name "items" -> !emitc.lvalue<!emitc.opaque<"buffer">>
    %63 = load %62 : <!emitc.opaque<"buffer">>
    %64 = emitsl.member %63 "data" : !emitc.opaque<"buffer"> -> !emitc.opaque<"buffer">
    %65 = emitsl.name "gl_GlobalInvocationID" -> !emitc.lvalue<!emitc.opaque<"uvec3">>
    %66 = load %65 : <!emitc.opaque<"uvec3">>
    %67 = emitsl.member %66 "x" : !emitc.opaque<"uvec3"> -> !emitc.opaque<"uint">
    %68 = emitsl.index %64[%67] : (!emitc.opaque<"buffer">, !emitc.opaque<"uint">) -> !emitc.lvalue<!emitc.opaque<"Item">>
    %69 = emitsl.member %68 "values" : !emitc.lvalue<!emitc.opaque<"Item">> -> !emitc.lvalue<!emitc.opaque<"float[2]">>
    %70 = literal "1" : !emitc.opaque<"int">
    %71 = emitsl.index %69[%70] : (!emitc.lvalue<!emitc.opaque<"float[2]">>, !emitc.opaque<"int">) -> !emitc.lvalue<!emitc.opaque<"float">>
    %72 = load %71 : <!emitc.opaque<"float">>
    %73 = add %61, %72 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %74 = load %6 : <!emitc.opaque<"float">>
    %75 = emitsl.name "pushed" -> !emitc.lvalue<!emitc.opaque<"buffer">>
    %76 = load %75 : <!emitc.opaque<"buffer">>
    %77 = emitsl.member %76 "id" : !emitc.opaque<"buffer"> -> !emitc.lvalue<!emitc.opaque<"int">>
    %78 = load %77 : <!emitc.opaque<"int">>
    %79 = cast %78 : !emitc.opaque<"int"> to !emitc.opaque<"float">
    %80 = mul %74, %79 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %81 = add %73, %80 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %82 = add %49, %81 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %83 = emitsl.name "lookup" -> !emitc.lvalue<!emitc.opaque<"sampler2D">>
    %84 = load %83 : <!emitc.opaque<"sampler2D">>
    %85 = literal "vec2(0.0)" : !emitc.opaque<"vec2">
    %86 = literal "0.0" : !emitc.opaque<"float">
    %87 = call_opaque "textureLod"(%84, %85, %86) : (!emitc.opaque<"sampler2D">, !emitc.opaque<"vec2">, !emitc.opaque<"float">) -> !emitc.opaque<"vec4">
    %88 = emitsl.member %87 "x" : !emitc.opaque<"vec4"> -> !emitc.opaque<"float">
    %89 = literal "1.0" : !emitc.opaque<"float">
    %90 = add %88, %89 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %91 = add %82, %90 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %92 = emitsl.declare "t7" = %91 : !emitc.opaque<"float"> -> !emitc.lvalue<!emitc.opaque<"float">>
    %93 = emitsl.name "bytes" -> !emitc.lvalue<!emitc.opaque<"buffer">>
    %94 = load %93 : <!emitc.opaque<"buffer">>
    %95 = emitsl.member %94 "data" : !emitc.opaque<"buffer"> -> !emitc.opaque<"buffer">
    %96 = literal "0" : !emitc.opaque<"int">
    %97 = emitsl.index %95[%96] : (!emitc.opaque<"buffer">, !emitc.opaque<"int">) -> !emitc.lvalue<!emitc.opaque<"uint">>
    %98 = address_of %97 : !emitc.lvalue<!emitc.opaque<"uint">>
    %99 = literal "1u" : !emitc.opaque<"uint">
    call_opaque "atomicAdd"(%98, %99) : (!emitc.ptr<!emitc.opaque<"uint">>, !emitc.opaque<"uint">) -> ()
    %100 = emitsl.name "bytes_1" -> !emitc.lvalue<!emitc.opaque<"buffer">>
    %101 = load %100 : <!emitc.opaque<"buffer">>
    %102 = emitsl.member %101 "data" : !emitc.opaque<"buffer"> -> !emitc.opaque<"buffer">
    %103 = literal "1" : !emitc.opaque<"int">
    %104 = emitsl.index %102[%103] : (!emitc.opaque<"buffer">, !emitc.opaque<"int">) -> !emitc.lvalue<!emitc.opaque<"float">>
    %105 = address_of %104 : !emitc.lvalue<!emitc.opaque<"float">>
    %106 = load %92 : <!emitc.opaque<"float">>
    call_opaque "atomicAdd"(%105, %106) : (!emitc.ptr<!emitc.opaque<"float">>, !emitc.opaque<"float">) -> ()
    %107 = emitsl.name "image" -> !emitc.lvalue<!emitc.opaque<"image2D">>
    %108 = load %107 : <!emitc.opaque<"image2D">>
    %109 = emitsl.name "gl_GlobalInvocationID" -> !emitc.lvalue<!emitc.opaque<"uvec3">>
    %110 = load %109 : <!emitc.opaque<"uvec3">>
    %111 = emitsl.member %110 "xy" : !emitc.opaque<"uvec3"> -> !emitc.opaque<"uvec2">
    %112 = cast %111 : !emitc.opaque<"uvec2"> to !emitc.opaque<"ivec2">
    %113 = load %92 : <!emitc.opaque<"float">>
    %114 = cast %113 : !emitc.opaque<"float"> to !emitc.opaque<"vec4">
    call_opaque "imageStore"(%108, %112, %114) : (!emitc.opaque<"image2D">, !emitc.opaque<"ivec2">, !emitc.opaque<"vec4">) -> ()
    %115 = load %92 : <!emitc.opaque<"float">>
    %116 = emitsl.name "results" -> !emitc.lvalue<!emitc.opaque<"buffer">>
    %117 = load %116 : <!emitc.opaque<"buffer">>
    %118 = emitsl.member %117 "data" : !emitc.opaque<"buffer"> -> !emitc.opaque<"buffer">
    %119 = emitsl.name "gl_GlobalInvocationID" -> !emitc.lvalue<!emitc.opaque<"uvec3">>
    %120 = load %119 : <!emitc.opaque<"uvec3">>
    %121 = emitsl.member %120 "x" : !emitc.opaque<"uvec3"> -> !emitc.opaque<"uint">
    %122 = emitsl.index %118[%121] : (!emitc.opaque<"buffer">, !emitc.opaque<"uint">) -> !emitc.lvalue<!emitc.opaque<"float">>
    assign %115 : !emitc.opaque<"float"> to %122 : <!emitc.opaque<"float">>
    return
  }
}

