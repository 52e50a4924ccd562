module attributes {emitsl.language = "glsl"} {
  emitc.verbatim "#version 450"
  emitc.verbatim "#extension GL_EXT_buffer_reference : require"
  emitc.verbatim "#extension GL_EXT_debug_printf : require"
  emitc.verbatim "#extension GL_EXT_nonuniform_qualifier : require"
  emitc.verbatim "#extension GL_EXT_samplerless_texture_functions : require"
  emitc.verbatim "#extension GL_EXT_scalar_block_layout : require"
  emitc.verbatim "#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require"
  emitsl.record <"layout(std140, set = 0, binding = 0)", "uniform", "globalParams_block", ""> [#emitsl.declarator<"", "uint64_t", "pointer", "">] as "globalParams"
  emitsl.record <"", "struct", "AnyValue4", ""> [#emitsl.declarator<"", "uint", "word0", "">]
  emitsl.record <"", "struct", "IShape_Stored", ""> [#emitsl.declarator<"", "uvec2", "typeInfo", "">, #emitsl.declarator<"", "uvec2", "id", "">, #emitsl.declarator<"", "AnyValue4", "payload", "">]
  emitsl.record <"layout(std430, set = 0, binding = 1) readonly", "buffer", "shapes_block", ""> [#emitsl.declarator<"", "IShape_Stored[]", "data", "">] as "shapes"
  emitsl.global <"layout(set = 0, binding = 2) uniform", "texture2D[4]", "textures", "">
  emitsl.global <"layout(set = 0, binding = 3) uniform", "sampler", "nearest", "">
  emitsl.global <"layout(set = 0, binding = 4, r32ui) uniform", "uimage2D", "counts", "">
  emitsl.global <"layout(location = 0) flat in", "int", "i", "">
  emitsl.global <"layout(location = 0) out", "vec4", "result", "">
  emitsl.record <"", "struct", "IShape", ""> [#emitsl.declarator<"", "uint", "tag", "">, #emitsl.declarator<"", "float", "slot0", "">]
  emitc.func @unpack_IShape(%arg0: !emitc.opaque<"IShape_Stored"> {emitsl.declarator = #emitsl.declarator<"", "IShape_Stored", "arg", "">}) -> !emitc.opaque<"IShape"> {
    %0 = emitsl.declare "t0" -> !emitc.lvalue<!emitc.opaque<"uint">>
    %1 = emitsl.declare "t1" -> !emitc.lvalue<!emitc.opaque<"float">>
    %2 = emitsl.member %arg0 "id" : !emitc.opaque<"IShape_Stored"> -> !emitc.opaque<"uvec2">
    %3 = emitsl.member %2 "x" : !emitc.opaque<"uvec2"> -> !emitc.opaque<"uint">
    emitsl.switch %3 : !emitc.opaque<"uint"> [["0u"], []] {
      %7 = emitc.literal "1u" : !emitc.opaque<"uint">
      emitc.assign %7 : !emitc.opaque<"uint"> to %0 : <!emitc.opaque<"uint">>
      %8 = emitsl.member %arg0 "payload" : !emitc.opaque<"IShape_Stored"> -> !emitc.opaque<"AnyValue4">
      %9 = emitsl.member %8 "word0" : !emitc.opaque<"AnyValue4"> -> !emitc.opaque<"uint">
      %10 = emitc.call_opaque "uintBitsToFloat"(%9) : (!emitc.opaque<"uint">) -> !emitc.opaque<"float">
      emitc.assign %10 : !emitc.opaque<"float"> to %1 : <!emitc.opaque<"float">>
    }, {
      %7 = emitc.literal "2u" : !emitc.opaque<"uint">
      emitc.assign %7 : !emitc.opaque<"uint"> to %0 : <!emitc.opaque<"uint">>
      %8 = emitsl.member %arg0 "payload" : !emitc.opaque<"IShape_Stored"> -> !emitc.opaque<"AnyValue4">
      %9 = emitsl.member %8 "word0" : !emitc.opaque<"AnyValue4"> -> !emitc.opaque<"uint">
      %10 = emitc.call_opaque "uintBitsToFloat"(%9) : (!emitc.opaque<"uint">) -> !emitc.opaque<"float">
      emitc.assign %10 : !emitc.opaque<"float"> to %1 : <!emitc.opaque<"float">>
    }
    %4 = load %0 : <!emitc.opaque<"uint">>
    %5 = load %1 : <!emitc.opaque<"float">>
    %6 = call_opaque "IShape"(%4, %5) : (!emitc.opaque<"uint">, !emitc.opaque<"float">) -> !emitc.opaque<"IShape">
    return %6 : !emitc.opaque<"IShape">
  }
  emitc.func @pick(%arg0: !emitc.opaque<"int"> {emitsl.declarator = #emitsl.declarator<"", "int", "i_1", "">}) -> !emitc.opaque<"float"> {
    emitsl.switch %arg0 : !emitc.opaque<"int"> [["0"], []] {
      %1 = emitc.literal "1.0" : !emitc.opaque<"float">
      emitsl.jump "return" %1 : !emitc.opaque<"float">
    }, {
      %1 = emitc.literal "2.0" : !emitc.opaque<"float">
      emitsl.jump "return" %1 : !emitc.opaque<"float">
    }
    %0 = literal "0.0" : !emitc.opaque<"float">
    return %0 : !emitc.opaque<"float">
  }
  emitsl.record <"layout(buffer_reference, scalar, buffer_reference_align = 4)", "buffer", "float_pointer", ""> [#emitsl.declarator<"", "float", "value", "">]
  emitc.func @main() attributes {emitsl.attributes = []} {
    %0 = emitsl.name "counts" -> !emitc.lvalue<!emitc.opaque<"uimage2D">>
    %1 = load %0 : <!emitc.opaque<"uimage2D">>
    %2 = emitsl.name "i" -> !emitc.lvalue<!emitc.opaque<"int">>
    %3 = load %2 : <!emitc.opaque<"int">>
    %4 = cast %3 : !emitc.opaque<"int"> to !emitc.opaque<"ivec2">
    %5 = emitsl.name "textures" -> !emitc.lvalue<!emitc.opaque<"texture2D[4]">>
    %6 = emitsl.name "i" -> !emitc.lvalue<!emitc.opaque<"int">>
    %7 = load %6 : <!emitc.opaque<"int">>
    %8 = call_opaque "nonuniformEXT"(%7) : (!emitc.opaque<"int">) -> !emitc.opaque<"int">
    %9 = emitsl.index %5[%8] : (!emitc.lvalue<!emitc.opaque<"texture2D[4]">>, !emitc.opaque<"int">) -> !emitc.lvalue<!emitc.opaque<"texture2D">>
    %10 = load %9 : <!emitc.opaque<"texture2D">>
    %11 = literal "0" : !emitc.opaque<"int">
    %12 = call_opaque "textureSize"(%10, %11) : (!emitc.opaque<"texture2D">, !emitc.opaque<"int">) -> !emitc.opaque<"ivec2">
    %13 = cast %12 : !emitc.opaque<"ivec2"> to !emitc.opaque<"uvec2">
    %14 = emitsl.member %13 "x" : !emitc.opaque<"uvec2"> -> !emitc.opaque<"uint">
    call_opaque "imageAtomicAdd"(%1, %4, %14) : (!emitc.opaque<"uimage2D">, !emitc.opaque<"ivec2">, !emitc.opaque<"uint">) -> ()
    %15 = emitsl.declare "t0" -> !emitc.lvalue<i1>
    %16 = literal "IShape_Stored(uvec2(0u), uvec2(0u), AnyValue4(0x3f800000u))" : !emitc.opaque<"IShape_Stored">
    %17 = call @unpack_IShape(%16) : (!emitc.opaque<"IShape_Stored">) -> !emitc.opaque<"IShape">
    %18 = emitsl.member %17 "tag" : !emitc.opaque<"IShape"> -> !emitc.opaque<"uint">
    emitsl.switch %18 : !emitc.opaque<"uint"> [["1u"], []] {
      %109 = emitc.literal "true" : i1
      emitc.assign %109 : i1 to %15 : <i1>
    }, {
      %109 = emitc.literal "false" : i1
      emitc.assign %109 : i1 to %15 : <i1>
    }
    %19 = load %15 : <i1>
    if %19 {
      emitsl.jump "discard"
    }
    %20 = emitsl.name "shapes" -> !emitc.lvalue<!emitc.opaque<"buffer">>
    %21 = load %20 : <!emitc.opaque<"buffer">>
    %22 = emitsl.member %21 "data" : !emitc.opaque<"buffer"> -> !emitc.opaque<"buffer">
    %23 = emitsl.name "i" -> !emitc.lvalue<!emitc.opaque<"int">>
    %24 = load %23 : <!emitc.opaque<"int">>
    %25 = emitsl.index %22[%24] : (!emitc.opaque<"buffer">, !emitc.opaque<"int">) -> !emitc.lvalue<!emitc.opaque<"IShape_Stored">>
    %26 = load %25 : <!emitc.opaque<"IShape_Stored">>
    %27 = call @unpack_IShape(%26) : (!emitc.opaque<"IShape_Stored">) -> !emitc.opaque<"IShape">
    %28 = emitsl.declare "t1" = %27 : !emitc.opaque<"IShape"> -> !emitc.lvalue<!emitc.opaque<"IShape">>
    %29 = emitsl.declare "t2" -> !emitc.lvalue<!emitc.opaque<"float">>
    %30 = load %28 : <!emitc.opaque<"IShape">>
    %31 = emitsl.member %30 "tag" : !emitc.opaque<"IShape"> -> !emitc.opaque<"uint">
    emitsl.switch %31 : !emitc.opaque<"uint"> [["1u"], []] {
      %109 = emitc.load %28 : <!emitc.opaque<"IShape">>
      %110 = emitsl.member %109 "slot0" : !emitc.opaque<"IShape"> -> !emitc.opaque<"float">
      emitc.assign %110 : !emitc.opaque<"float"> to %29 : <!emitc.opaque<"float">>
    }, {
      %109 = emitc.load %28 : <!emitc.opaque<"IShape">>
      %110 = emitsl.member %109 "slot0" : !emitc.opaque<"IShape"> -> !emitc.opaque<"float">
      %111 = emitc.load %28 : <!emitc.opaque<"IShape">>
      %112 = emitsl.member %111 "slot0" : !emitc.opaque<"IShape"> -> !emitc.opaque<"float">
      %113 = emitc.mul %110, %112 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
      emitc.assign %113 : !emitc.opaque<"float"> to %29 : <!emitc.opaque<"float">>
    }
    %32 = literal "0" : !emitc.opaque<"int">
    %33 = emitsl.declare "t3" = %32 : !emitc.opaque<"int"> -> !emitc.lvalue<!emitc.opaque<"int">>
    emitsl.loop for %33 : !emitc.lvalue<!emitc.opaque<"int">> while {
      %109 = emitc.load %33 : <!emitc.opaque<"int">>
      %110 = emitsl.name "i" -> !emitc.lvalue<!emitc.opaque<"int">>
      %111 = emitc.load %110 : <!emitc.opaque<"int">>
      %112 = emitc.cmp lt, %109, %111 : (!emitc.opaque<"int">, !emitc.opaque<"int">) -> i1
      emitsl.condition %112
    } step {
      %109 = emitc.load %33 : <!emitc.opaque<"int">>
      %110 = emitc.literal "1" : !emitc.opaque<"int">
      %111 = emitc.add %109, %110 : (!emitc.opaque<"int">, !emitc.opaque<"int">) -> !emitc.opaque<"int">
      emitc.assign %111 : !emitc.opaque<"int"> to %33 : <!emitc.opaque<"int">>
    } do {
      %109 = emitc.literal "\22%d\22" : !emitc.opaque<"string">
      %110 = emitc.load %33 : <!emitc.opaque<"int">>
      emitc.call_opaque "debugPrintfEXT"(%109, %110) : (!emitc.opaque<"string">, !emitc.opaque<"int">) -> ()
    }
    %34 = emitsl.format "(1.0)"() : () -> !emitc.opaque<"float">
    %35 = emitsl.declare "t4" = %34 : !emitc.opaque<"float"> -> !emitc.lvalue<!emitc.opaque<"float">>
    %36 = load %35 : <!emitc.opaque<"float">>
    %37 = emitsl.name "i" -> !emitc.lvalue<!emitc.opaque<"int">>
    %38 = load %37 : <!emitc.opaque<"int">>
    %39 = call @pick(%38) : (!emitc.opaque<"int">) -> !emitc.opaque<"float">
    %40 = load %29 : <!emitc.opaque<"float">>
    %41 = load %29 : <!emitc.opaque<"float">>
    %42 = mul %40, %41 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %43 = emitsl.name "textures" -> !emitc.lvalue<!emitc.opaque<"texture2D[4]">>
    %44 = emitsl.name "i" -> !emitc.lvalue<!emitc.opaque<"int">>
    %45 = load %44 : <!emitc.opaque<"int">>
    %46 = call_opaque "nonuniformEXT"(%45) : (!emitc.opaque<"int">) -> !emitc.opaque<"int">
    %47 = emitsl.index %43[%46] : (!emitc.lvalue<!emitc.opaque<"texture2D[4]">>, !emitc.opaque<"int">) -> !emitc.lvalue<!emitc.opaque<"texture2D">>
    %48 = load %47 : <!emitc.opaque<"texture2D">>
    %49 = emitsl.name "nearest" -> !emitc.lvalue<!emitc.opaque<"sampler">>
    %50 = load %49 : <!emitc.opaque<"sampler">>
    %51 = call_opaque "sampler2D"(%48, %50) : (!emitc.opaque<"texture2D">, !emitc.opaque<"sampler">) -> !emitc.opaque<"texture2D">
    %52 = call_opaque "nonuniformEXT"(%51) : (!emitc.opaque<"texture2D">) -> !emitc.opaque<"texture2D">
    %53 = literal "vec2(0.0)" : !emitc.opaque<"vec2">
    %54 = emitsl.format "textureQueryLod($0, $1).x"(%52, %53) : (!emitc.opaque<"texture2D">, !emitc.opaque<"vec2">) -> !emitc.opaque<"float">
    %55 = emitsl.name "textures" -> !emitc.lvalue<!emitc.opaque<"texture2D[4]">>
    %56 = emitsl.name "i" -> !emitc.lvalue<!emitc.opaque<"int">>
    %57 = load %56 : <!emitc.opaque<"int">>
    %58 = call_opaque "nonuniformEXT"(%57) : (!emitc.opaque<"int">) -> !emitc.opaque<"int">
    %59 = emitsl.index %55[%58] : (!emitc.lvalue<!emitc.opaque<"texture2D[4]">>, !emitc.opaque<"int">) -> !emitc.lvalue<!emitc.opaque<"texture2D">>
    %60 = load %59 : <!emitc.opaque<"texture2D">>
    %61 = emitsl.name "nearest" -> !emitc.lvalue<!emitc.opaque<"sampler">>
    %62 = load %61 : <!emitc.opaque<"sampler">>
    %63 = call_opaque "sampler2D"(%60, %62) : (!emitc.opaque<"texture2D">, !emitc.opaque<"sampler">) -> !emitc.opaque<"texture2D">
    %64 = call_opaque "nonuniformEXT"(%63) : (!emitc.opaque<"texture2D">) -> !emitc.opaque<"texture2D">
    %65 = literal "vec2(0.0)" : !emitc.opaque<"vec2">
    %66 = call_opaque "textureGather"(%64, %65) : (!emitc.opaque<"texture2D">, !emitc.opaque<"vec2">) -> !emitc.opaque<"vec4">
    %67 = emitsl.name "textures" -> !emitc.lvalue<!emitc.opaque<"texture2D[4]">>
    %68 = emitsl.name "i" -> !emitc.lvalue<!emitc.opaque<"int">>
    %69 = load %68 : <!emitc.opaque<"int">>
    %70 = call_opaque "nonuniformEXT"(%69) : (!emitc.opaque<"int">) -> !emitc.opaque<"int">
    %71 = emitsl.index %67[%70] : (!emitc.lvalue<!emitc.opaque<"texture2D[4]">>, !emitc.opaque<"int">) -> !emitc.lvalue<!emitc.opaque<"texture2D">>
    %72 = load %71 : <!emitc.opaque<"texture2D">>
    %73 = literal "ivec2(0)" : !emitc.opaque<"ivec2">
    %74 = literal "0" : !emitc.opaque<"int">
    %75 = call_opaque "texelFetch"(%72, %73, %74) : (!emitc.opaque<"texture2D">, !emitc.opaque<"ivec2">, !emitc.opaque<"int">) -> !emitc.opaque<"vec4">
    %76 = add %66, %75 : (!emitc.opaque<"vec4">, !emitc.opaque<"vec4">) -> !emitc.opaque<"vec4">
    %77 = add %76, %54 : (!emitc.opaque<"vec4">, !emitc.opaque<"float">) -> !emitc.opaque<"vec4">
    %78 = add %77, %42 : (!emitc.opaque<"vec4">, !emitc.opaque<"float">) -> !emitc.opaque<"vec4">
    %79 = add %78, %39 : (!emitc.opaque<"vec4">, !emitc.opaque<"float">) -> !emitc.opaque<"vec4">
    %80 = add %79, %36 : (!emitc.opaque<"vec4">, !emitc.opaque<"float">) -> !emitc.opaque<"vec4">
    %81 = emitsl.declare "t5" = %80 : !emitc.opaque<"vec4"> -> !emitc.lvalue<!emitc.opaque<"vec4">>
    %82 = emitsl.name "globalParams" -> !emitc.lvalue<!emitc.opaque<"buffer">>
    %83 = load %82 : <!emitc.opaque<"buffer">>
    %84 = emitsl.member %83 "pointer" : !emitc.opaque<"buffer"> -> !emitc.lvalue<!emitc.opaque<"uint64_t">>
    %85 = load %84 : <!emitc.opaque<"uint64_t">>
    %86 = emitsl.declare "t6" = %85 : !emitc.opaque<"uint64_t"> -> !emitc.lvalue<!emitc.opaque<"uint64_t">>
    %87 = emitsl.name "i" -> !emitc.lvalue<!emitc.opaque<"int">>
    %88 = load %87 : <!emitc.opaque<"int">>
    %89 = literal "0" : !emitc.opaque<"int">
    %90 = cmp gt, %88, %89 : (!emitc.opaque<"int">, !emitc.opaque<"int">) -> i1
    %91 = literal "1" : !emitc.opaque<"int">
    %92 = literal "2" : !emitc.opaque<"int">
    %93 = conditional %90, %91, %92 : !emitc.opaque<"int">
    %94 = cast %93 : !emitc.opaque<"int"> to !emitc.opaque<"float">
    %95 = load %86 : <!emitc.opaque<"uint64_t">>
    %96 = emitsl.name "i" -> !emitc.lvalue<!emitc.opaque<"int">>
    %97 = load %96 : <!emitc.opaque<"int">>
    %98 = cast %97 : !emitc.opaque<"int"> to !emitc.opaque<"uint64_t">
    %99 = literal "4ul" : !emitc.opaque<"uint64_t">
    %100 = mul %98, %99 : (!emitc.opaque<"uint64_t">, !emitc.opaque<"uint64_t">) -> !emitc.opaque<"uint64_t">
    %101 = add %95, %100 : (!emitc.opaque<"uint64_t">, !emitc.opaque<"uint64_t">) -> !emitc.opaque<"uint64_t">
    %102 = cast %101 : !emitc.opaque<"uint64_t"> to !emitc.opaque<"float_pointer">
    %103 = emitsl.member %102 "value" : !emitc.opaque<"float_pointer"> -> !emitc.lvalue<!emitc.opaque<"float">>
    %104 = load %103 : <!emitc.opaque<"float">>
    %105 = load %81 : <!emitc.opaque<"vec4">>
    %106 = add %105, %104 : (!emitc.opaque<"vec4">, !emitc.opaque<"float">) -> !emitc.opaque<"vec4">
    %107 = add %106, %94 : (!emitc.opaque<"vec4">, !emitc.opaque<"float">) -> !emitc.opaque<"vec4">
    %108 = emitsl.name "result" -> !emitc.lvalue<!emitc.opaque<"vec4">>
    assign %107 : !emitc.opaque<"vec4"> to %108 : <!emitc.opaque<"vec4">>
    return
  }
}

