module {
  spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader, Int64, SampledImageArrayDynamicIndexing, ShaderNonUniform, SampledImageArrayNonUniformIndexing, ImageQuery], []> {
    spirv.GlobalVariable @i {flat, location = 0 : i32} : !spirv.ptr<si32, Input>
    spirv.GlobalVariable @result {location = 0 : i32} : !spirv.ptr<vector<4xf32>, Output>
    spirv.slang.struct_names "AnyValue4" ["word0"] : !spirv.struct<AnyValue4, (ui32 [0])>
    spirv.slang.struct_names "IShape.Stored" ["typeInfo", "id", "payload"] : !spirv.struct<IShape_Stored, (vector<2xui32> [0], vector<2xui32> [8], !spirv.struct<AnyValue4, (ui32 [0])> [16])>
    spirv.slang.struct_names "StructuredBuffer" ["elements"] : !spirv.struct<StructuredBuffer, (!spirv.rtarray<!spirv.struct<IShape_Stored, (vector<2xui32> [0], vector<2xui32> [8], !spirv.struct<AnyValue4, (ui32 [0])> [16])>, stride=24> [0]), Block>
    spirv.GlobalVariable @shapes bind(0, 1) {non_writable} : !spirv.ptr<!spirv.struct<StructuredBuffer, (!spirv.rtarray<!spirv.struct<IShape_Stored, (vector<2xui32> [0], vector<2xui32> [8], !spirv.struct<AnyValue4, (ui32 [0])> [16])>, stride=24> [0]), Block>, StorageBuffer>
    spirv.GlobalVariable @textures bind(0, 2) : !spirv.ptr<!spirv.array<4 x !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, UniformConstant>
    spirv.GlobalVariable @counts bind(0, 4) : !spirv.ptr<!spirv.image<ui32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32ui>, UniformConstant>
    spirv.GlobalVariable @nearest bind(0, 3) : !spirv.ptr<!spirv.struct<slang.sampler, ()>, UniformConstant>
    spirv.slang.struct_names "GlobalParams" ["pointer"] : !spirv.struct<GlobalParams, (ui64 [0]), Block>
    spirv.GlobalVariable @globalParams bind(0, 0) : !spirv.ptr<!spirv.struct<GlobalParams, (ui64 [0]), Block>, Uniform>
    spirv.func @main() "None" {
      %cst0_si32 = spirv.Constant 0 : si32
      %cst1_ui32 = spirv.Constant 1 : ui32
      %cst2_ui32 = spirv.Constant 2 : ui32
      %cst1_si32 = spirv.Constant 1 : si32
      %0 = spirv.slang.constant unit -> vector<2xf32>
      %1 = spirv.slang.constant unit -> vector<2xsi32>
      %cst_vec_4xf32 = spirv.Constant dense<1.000000e+00> : vector<4xf32>
      %cst2_si32 = spirv.Constant 2 : si32
      %cst4_ui64 = spirv.Constant 4 : ui64
      %cst0_ui32 = spirv.Constant 0 : ui32
      %i_addr = spirv.mlir.addressof @i : !spirv.ptr<si32, Input>
      %2 = spirv.Load "Input" %i_addr : si32
      %shapes_addr = spirv.mlir.addressof @shapes : !spirv.ptr<!spirv.struct<StructuredBuffer, (!spirv.rtarray<!spirv.struct<IShape_Stored, (vector<2xui32> [0], vector<2xui32> [8], !spirv.struct<AnyValue4, (ui32 [0])> [16])>, stride=24> [0]), Block>, StorageBuffer>
      %textures_addr = spirv.mlir.addressof @textures : !spirv.ptr<!spirv.array<4 x !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, UniformConstant>
      %3 = spirv.AccessChain %textures_addr[%2] {non_uniform} : !spirv.ptr<!spirv.array<4 x !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, UniformConstant>, si32 -> !spirv.ptr<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, UniformConstant>
      %4 = spirv.Load "UniformConstant" %3 {non_uniform} : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
      %5 = spirv.slang.instruction "ImageQuerySizeLod"(%4, %cst0_si32 : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, si32) -> vector<2xui32>
      %6 = spirv.CompositeExtract %5[0 : i32] : vector<2xui32>
      %counts_addr = spirv.mlir.addressof @counts : !spirv.ptr<!spirv.image<ui32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32ui>, UniformConstant>
      %7 = spirv.Load "UniformConstant" %counts_addr : !spirv.image<ui32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32ui>
      %8 = spirv.CompositeConstruct %2, %2 : (si32, si32) -> vector<2xsi32>
      %9 = spirv.slang.instruction "ImageTexelPointer"(%counts_addr, %8, %cst0_ui32 : !spirv.ptr<!spirv.image<ui32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32ui>, UniformConstant>, vector<2xsi32>, ui32) -> !spirv.ptr<ui32, Image>
      %10 = spirv.AtomicIAdd <Device> <None> %9, %6 : !spirv.ptr<ui32, Image>
      spirv.Kill
    }
    spirv.func @pick(%arg0: si32) -> f32 "DontInline" {
      %cst_f32 = spirv.Constant 1.000000e+00 : f32
      %cst_f32_0 = spirv.Constant 2.000000e+00 : f32
      %0 = spirv.Undef : f32
      spirv.mlir.selection {
        spirv.Switch %arg0 : si32, [
          default: ^bb2,
          0: ^bb1
        ]
      ^bb1:  // pred: ^bb0
        spirv.ReturnValue %cst_f32 : f32
      ^bb2:  // pred: ^bb0
        spirv.ReturnValue %cst_f32_0 : f32
      ^bb3:  // no predecessors
        spirv.mlir.merge
      }
      spirv.ReturnValue %0 : f32
    }
    spirv.EntryPoint "Fragment" @main, @i, @shapes, @textures, @counts
    spirv.ExecutionMode @main "OriginUpperLeft"
  }
}

