module attributes {emitsl.language = "hlsl"} {
  emitc.verbatim "#pragma pack_matrix(column_major)"
  emitsl.record <"", "struct", "GlobalParams", ""> [#emitsl.declarator<"", "int", "bias", "">]
  emitsl.global <"", "ConstantBuffer<GlobalParams>", "globalParams", "register(b0)">
  emitsl.global <"globallycoherent", "RWStructuredBuffer<float>", "results", "register(u2, space1)">
  emitsl.record <"", "struct", "Base", ""> [#emitsl.declarator<"", "int", "id", "">]
  emitsl.record <"", "struct", "Item", ""> [#emitsl.declarator<"", "Base", "base", "">, #emitsl.declarator<"row_major", "float2x2", "frame", "">, #emitsl.declarator<"", "float[2]", "values", "">]
  emitsl.global <"", "StructuredBuffer<Item>", "items", "register(t0)">
  emitsl.global <"", "RWByteAddressBuffer", "bytes", "register(u0)">
  emitsl.global <"", "RWTexture2D<unorm float4>", "image", "register(u1)">
  emitsl.global <"", "Texture2D<float4>", "lookup", "register(t4)">
  emitsl.global <"", "SamplerState", "lookup_sampler", "register(s5)">
  emitsl.record <"", "cbuffer", "Frame", "register(b1)"> [#emitsl.declarator<"", "float", "time", "packoffset(c1.y)">]
  emitsl.global <"", "ConstantBuffer<Base>", "pushed", "register(b2)">
  emitsl.global <"", "StructuredBuffer<float>", "entryPointParams_scales", "register(t1)">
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
    %22 = literal "2.0f" : !emitc.opaque<"float">
    %23 = mul %21, %22 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %24 = mul %20, %23 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %25 = load %18 : <!emitc.opaque<"float">>
    %26 = load %12 : <!emitc.opaque<"float">>
    %27 = mul %25, %26 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %28 = literal "2.0f" : !emitc.opaque<"float">
    %29 = mul %27, %28 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %30 = add %24, %29 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %31 = emitsl.format "{$0}"(%30) : (!emitc.opaque<"float">) -> !emitc.opaque<"Point_Differential">
    %32 = emitsl.format "{$0, $1}"(%19, %31) : (!emitc.opaque<"Point">, !emitc.opaque<"Point_Differential">) -> !emitc.opaque<"DifferentialPair_Point">
    %33 = emitsl.declare "t2" = %32 : !emitc.opaque<"DifferentialPair_Point"> -> !emitc.lvalue<!emitc.opaque<"DifferentialPair_Point">>
    %34 = load %33 : <!emitc.opaque<"DifferentialPair_Point">>
    %35 = dereference %arg0 : !emitc.ptr<!emitc.opaque<"DifferentialPair_Point">>
    assign %34 : !emitc.opaque<"DifferentialPair_Point"> to %35 : <!emitc.opaque<"DifferentialPair_Point">>
    %36 = load %7 : <!emitc.opaque<"Angle">>
    %37 = literal "0.0f" : !emitc.opaque<"float">
    %38 = emitsl.format "{$0, $1}"(%36, %37) : (!emitc.opaque<"Angle">, !emitc.opaque<"float">) -> !emitc.opaque<"DifferentialPair_Angle">
    %39 = emitsl.declare "t3" = %38 : !emitc.opaque<"DifferentialPair_Angle"> -> !emitc.lvalue<!emitc.opaque<"DifferentialPair_Angle">>
    %40 = load %39 : <!emitc.opaque<"DifferentialPair_Angle">>
    %41 = dereference %arg1 : !emitc.ptr<!emitc.opaque<"DifferentialPair_Angle">>
    assign %40 : !emitc.opaque<"DifferentialPair_Angle"> to %41 : <!emitc.opaque<"DifferentialPair_Angle">>
    return
  }
  emitc.func @main(%arg0: !emitc.opaque<"uint3"> {emitsl.declarator = #emitsl.declarator<"", "uint3", "id", "SV_DispatchThreadID">}) attributes {emitsl.attributes = ["[WaveSize(32)]", "[numthreads(2, 2, 1)]"]} {
    %0 = emitsl.name "entryPointParams_scales" -> !emitc.lvalue<!emitc.opaque<"StructuredBuffer<float>">>
    %1 = load %0 : <!emitc.opaque<"StructuredBuffer<float>">>
    %2 = literal "0" : !emitc.opaque<"int">
    %3 = emitsl.index %1[%2] : (!emitc.opaque<"StructuredBuffer<float>">, !emitc.opaque<"int">) -> !emitc.lvalue<!emitc.opaque<"float">>
    %4 = load %3 : <!emitc.opaque<"float">>
    %5 = emitsl.declare "t0" = %4 : !emitc.opaque<"float"> -> !emitc.lvalue<!emitc.opaque<"float">>
    %6 = literal "3.0f" : !emitc.opaque<"float">
    %7 = load %5 : <!emitc.opaque<"float">>
    %8 = emitsl.format "{$0, $1}"(%6, %7) : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"Point">
    %9 = literal "(Point_Differential)0" : !emitc.opaque<"Point_Differential">
    %10 = emitsl.format "{$0, $1}"(%8, %9) : (!emitc.opaque<"Point">, !emitc.opaque<"Point_Differential">) -> !emitc.opaque<"DifferentialPair_Point">
    %11 = emitsl.declare "t1" = %10 : !emitc.opaque<"DifferentialPair_Point"> -> !emitc.lvalue<!emitc.opaque<"DifferentialPair_Point">>
    %12 = literal "{{1.0f}, 0.0f}" : !emitc.opaque<"DifferentialPair_Angle">
    %13 = emitsl.declare "t2" = %12 : !emitc.opaque<"DifferentialPair_Angle"> -> !emitc.lvalue<!emitc.opaque<"DifferentialPair_Angle">>
    %14 = address_of %11 : !emitc.lvalue<!emitc.opaque<"DifferentialPair_Point">>
    %15 = address_of %13 : !emitc.lvalue<!emitc.opaque<"DifferentialPair_Angle">>
    %16 = literal "1.0f" : !emitc.opaque<"float">
    call @square_bwd(%14, %15, %16) : (!emitc.ptr<!emitc.opaque<"DifferentialPair_Point">>, !emitc.ptr<!emitc.opaque<"DifferentialPair_Angle">>, !emitc.opaque<"float">) -> ()
    %17 = emitsl.name "globalParams" -> !emitc.lvalue<!emitc.opaque<"ConstantBuffer<GlobalParams>">>
    %18 = load %17 : <!emitc.opaque<"ConstantBuffer<GlobalParams>">>
    %19 = emitsl.member %18 "bias" : !emitc.opaque<"ConstantBuffer<GlobalParams>"> -> !emitc.lvalue<!emitc.opaque<"int">>
    %20 = load %19 : <!emitc.opaque<"int">>
    %21 = literal "2" : !emitc.opaque<"int">
    %22 = cmp eq, %20, %21 : (!emitc.opaque<"int">, !emitc.opaque<"int">) -> i1
    %23 = emitsl.declare "t3" = %22 : i1 -> !emitc.lvalue<i1>
    %24 = load %23 : <i1>
    %25 = literal "2.0f" : !emitc.opaque<"float">
    %26 = emitsl.name "time" -> !emitc.lvalue<!emitc.opaque<"float">>
    %27 = load %26 : <!emitc.opaque<"float">>
    %28 = conditional %24, %25, %27 : !emitc.opaque<"float">
    %29 = emitsl.declare "t4" = %28 : !emitc.opaque<"float"> -> !emitc.lvalue<!emitc.opaque<"float">>
    %30 = emitsl.declare "t5" -> !emitc.lvalue<!emitc.opaque<"float">>
    %31 = load %23 : <i1>
    %32 = literal "2u" : !emitc.opaque<"uint">
    %33 = literal "1u" : !emitc.opaque<"uint">
    %34 = conditional %31, %32, %33 : !emitc.opaque<"uint">
    emitsl.switch %34 : !emitc.opaque<"uint"> [["1u"], []] {
      %107 = emitc.load %29 : <!emitc.opaque<"float">>
      %108 = emitc.load %29 : <!emitc.opaque<"float">>
      %109 = emitc.mul %107, %108 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
      emitc.assign %109 : !emitc.opaque<"float"> to %30 : <!emitc.opaque<"float">>
    }, {
      %107 = emitc.load %29 : <!emitc.opaque<"float">>
      %108 = emitc.literal "3.0f" : !emitc.opaque<"float">
      %109 = emitc.mul %107, %108 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
      %110 = emitc.load %29 : <!emitc.opaque<"float">>
      %111 = emitc.mul %109, %110 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
      emitc.assign %111 : !emitc.opaque<"float"> to %30 : <!emitc.opaque<"float">>
    }
    %35 = emitsl.member %11 "d" : !emitc.lvalue<!emitc.opaque<"DifferentialPair_Point">> -> !emitc.lvalue<!emitc.opaque<"Point_Differential">>
    %36 = emitsl.member %35 "x" : !emitc.lvalue<!emitc.opaque<"Point_Differential">> -> !emitc.lvalue<!emitc.opaque<"float">>
    %37 = load %36 : <!emitc.opaque<"float">>
    %38 = load %30 : <!emitc.opaque<"float">>
    %39 = add %37, %38 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %40 = emitsl.declare "t6" = %39 : !emitc.opaque<"float"> -> !emitc.lvalue<!emitc.opaque<"float">>
    %41 = load %40 : <!emitc.opaque<"float">>
    %42 = emitsl.name "time" -> !emitc.lvalue<!emitc.opaque<"float">>
    %43 = load %42 : <!emitc.opaque<"float">>
    %44 = load %5 : <!emitc.opaque<"float">>
    %45 = add %43, %44 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %46 = add %41, %45 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %47 = emitsl.name "items" -> !emitc.lvalue<!emitc.opaque<"StructuredBuffer<Item>">>
    %48 = load %47 : <!emitc.opaque<"StructuredBuffer<Item>">>
    %49 = emitsl.member %arg0 "x" : !emitc.opaque<"uint3"> -> !emitc.opaque<"uint">
    %50 = emitsl.index %48[%49] : (!emitc.opaque<"StructuredBuffer<Item>">, !emitc.opaque<"uint">) -> !emitc.lvalue<!emitc.opaque<"Item">>
    %51 = emitsl.member %50 "frame" : !emitc.lvalue<!emitc.opaque<"Item">> -> !emitc.lvalue<!emitc.opaque<"float2x2">>
    %52 = load %51 : <!emitc.opaque<"float2x2">>
    %53 = literal "0" : !emitc.opaque<"int">
    %54 = emitsl.index %52[%53] : (!emitc.opaque<"float2x2">, !emitc.opaque<"int">) -> !emitc.opaque<"float2">
    %55 = emitsl.member %54 "y" : !emitc.opaque<"float2"> -> !emitc.opaque<"float">
    %56 = emitsl.name "items" -> !emitc.lvalue<!emitc.opaque<"StructuredBuffer<Item>">>
    %57 = load %56 : <!emitc.opaque<"StructuredBuffer<Item>">>
    %58 = emitsl.member %arg0 "x" : !emitc.opaque<"uint3"> -> !emitc.opaque<"uint">
    %59 = emitsl.index %57[%58] : (!emitc.opaque<"StructuredBuffer<Item>">, !emitc.opaque<"uint">) -> !emitc.lvalue<!emitc.opaque<"Item">>
    %60 = emitsl.member %59 "values" : !emitc.lvalue<!emitc.opaque<"Item">> -> !emitc.lvalue<!emitc.opaque<"float[2]">>
    %61 = literal "1" : !emitc.opaque<"int">
    %62 = emitsl.index %60[%61] : (!emitc.lvalue<!emitc.opaque<"float[2]">>, !emitc.opaque<"int">) -> !emitc.lvalue<!emitc.opaque<"float">>
    %63 = load %62 : <!emitc.opaque<"float">>
    %64 = add %55, %63 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %65 = load %5 : <!emitc.opaque<"float">>
    %66 = emitsl.name "pushed" -> !emitc.lvalue<!emitc.opaque<"ConstantBuffer<Base>">>
    %67 = load %66 : <!emitc.opaque<"ConstantBuffer<Base>">>
    %68 = emitsl.member %67 "id" : !emitc.opaque<"ConstantBuffer<Base>"> -> !emitc.lvalue<!emitc.opaque<"int">>
    %69 = load %68 : <!emitc.opaque<"int">>
    %70 = cast %69 : !emitc.opaque<"int"> to !emitc.opaque<"float">
    %71 = mul %65, %70 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %72 = add %64, %71 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %73 = add %46, %72 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %74 = emitsl.name "lookup" -> !emitc.lvalue<!emitc.opaque<"Texture2D<float4>">>
    %75 = load %74 : <!emitc.opaque<"Texture2D<float4>">>
    %76 = emitsl.name "lookup_sampler" -> !emitc.lvalue<!emitc.opaque<"SamplerState">>
    %77 = load %76 : <!emitc.opaque<"SamplerState">>
    %78 = literal "(float2)0.0f" : !emitc.opaque<"float2">
    %79 = literal "0.0f" : !emitc.opaque<"float">
    %80 = emitsl.format "$0.SampleLevel($1, $2, $3)"(%75, %77, %78, %79) : (!emitc.opaque<"Texture2D<float4>">, !emitc.opaque<"SamplerState">, !emitc.opaque<"float2">, !emitc.opaque<"float">) -> !emitc.opaque<"float4">
    %81 = emitsl.member %80 "x" : !emitc.opaque<"float4"> -> !emitc.opaque<"float">
    %82 = literal "1.0f" : !emitc.opaque<"float">
    %83 = add %81, %82 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %84 = add %73, %83 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
    %85 = emitsl.declare "t7" = %84 : !emitc.opaque<"float"> -> !emitc.lvalue<!emitc.opaque<"float">>
    %86 = emitsl.name "bytes" -> !emitc.lvalue<!emitc.opaque<"RWByteAddressBuffer">>
    %87 = load %86 : <!emitc.opaque<"RWByteAddressBuffer">>
    %88 = literal "0u" : !emitc.opaque<"uint">
    %89 = literal "1u" : !emitc.opaque<"uint">
    emitsl.format "$0.InterlockedAdd($1, $2)"(%87, %88, %89) : (!emitc.opaque<"RWByteAddressBuffer">, !emitc.opaque<"uint">, !emitc.opaque<"uint">) -> ()
    %90 = emitsl.name "bytes" -> !emitc.lvalue<!emitc.opaque<"RWByteAddressBuffer">>
    %91 = load %90 : <!emitc.opaque<"RWByteAddressBuffer">>
    %92 = literal "4u" : !emitc.opaque<"uint">
    %93 = emitsl.format "$0.Load($1)"(%91, %92) : (!emitc.opaque<"RWByteAddressBuffer">, !emitc.opaque<"uint">) -> !emitc.opaque<"uint">
    %94 = emitsl.declare "t8" = %93 : !emitc.opaque<"uint"> -> !emitc.lvalue<!emitc.opaque<"uint">>
    emitsl.loop do {
      %107 = emitsl.declare "t9" -> !emitc.lvalue<!emitc.opaque<"uint">>
      %108 = emitsl.name "bytes" -> !emitc.lvalue<!emitc.opaque<"RWByteAddressBuffer">>
      %109 = emitc.load %108 : <!emitc.opaque<"RWByteAddressBuffer">>
      %110 = emitc.literal "4u" : !emitc.opaque<"uint">
      %111 = emitc.load %94 : <!emitc.opaque<"uint">>
      %112 = emitc.load %94 : <!emitc.opaque<"uint">>
      %113 = emitc.call_opaque "asfloat"(%112) : (!emitc.opaque<"uint">) -> !emitc.opaque<"float">
      %114 = emitc.load %85 : <!emitc.opaque<"float">>
      %115 = emitc.add %113, %114 : (!emitc.opaque<"float">, !emitc.opaque<"float">) -> !emitc.opaque<"float">
      %116 = emitc.call_opaque "asuint"(%115) : (!emitc.opaque<"float">) -> !emitc.opaque<"uint">
      %117 = emitc.address_of %107 : !emitc.lvalue<!emitc.opaque<"uint">>
      emitsl.format "$0.InterlockedCompareExchange($1, $2, $3, $4)"(%109, %110, %111, %116, %117) : (!emitc.opaque<"RWByteAddressBuffer">, !emitc.opaque<"uint">, !emitc.opaque<"uint">, !emitc.opaque<"uint">, !emitc.ptr<!emitc.opaque<"uint">>) -> ()
      %118 = emitc.load %107 : <!emitc.opaque<"uint">>
      %119 = emitc.load %94 : <!emitc.opaque<"uint">>
      %120 = emitc.cmp eq, %118, %119 : (!emitc.opaque<"uint">, !emitc.opaque<"uint">) -> i1
      emitc.if %120 {
        emitsl.jump "break"
      }
      %121 = emitc.load %107 : <!emitc.opaque<"uint">>
      emitc.assign %121 : !emitc.opaque<"uint"> to %94 : <!emitc.opaque<"uint">>
    }
    %95 = emitsl.name "image" -> !emitc.lvalue<!emitc.opaque<"RWTexture2D<float4>">>
    %96 = load %95 : <!emitc.opaque<"RWTexture2D<float4>">>
    %97 = emitsl.member %arg0 "xy" : !emitc.opaque<"uint3"> -> !emitc.opaque<"uint2">
    %98 = cast %97 : !emitc.opaque<"uint2"> to !emitc.opaque<"int2">
    %99 = emitsl.index %96[%98] : (!emitc.opaque<"RWTexture2D<float4>">, !emitc.opaque<"int2">) -> !emitc.lvalue<!emitc.opaque<"float4">>
    %100 = load %85 : <!emitc.opaque<"float">>
    %101 = cast %100 : !emitc.opaque<"float"> to !emitc.opaque<"float4">
    assign %101 : !emitc.opaque<"float4"> to %99 : <!emitc.opaque<"float4">>
    %102 = load %85 : <!emitc.opaque<"float">>
    %103 = emitsl.name "results" -> !emitc.lvalue<!emitc.opaque<"RWStructuredBuffer<float>">>
    %104 = load %103 : <!emitc.opaque<"RWStructuredBuffer<float>">>
    %105 = emitsl.member %arg0 "x" : !emitc.opaque<"uint3"> -> !emitc.opaque<"uint">
    %106 = emitsl.index %104[%105] : (!emitc.opaque<"RWStructuredBuffer<float>">, !emitc.opaque<"uint">) -> !emitc.lvalue<!emitc.opaque<"float">>
    assign %102 : !emitc.opaque<"float"> to %106 : <!emitc.opaque<"float">>
    return
  }
}

