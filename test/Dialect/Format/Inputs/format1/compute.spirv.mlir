module {
  spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader, AtomicFloat32AddEXT], [SPV_EXT_shader_atomic_float_add]> {
    spirv.SpecConstant @bias spec_id(7) = 2 : si32
    spirv.GlobalVariable @gl_GlobalInvocationID built_in("GlobalInvocationId") : !spirv.ptr<vector<3xui32>, Input>
    spirv.slang.struct_names "StructuredBuffer" ["elements"] : !spirv.struct<StructuredBuffer, (!spirv.rtarray<f32, stride=4> [0]), Block>
    spirv.GlobalVariable @entryPointParams.scales bind(0, 5) {non_writable} : !spirv.ptr<!spirv.struct<StructuredBuffer, (!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>
    spirv.slang.struct_names "Frame" ["time"] : !spirv.struct<Frame, (f32 [20]), Block>
    spirv.GlobalVariable @Frame bind(0, 3) : !spirv.ptr<!spirv.struct<Frame, (f32 [20]), Block>, Uniform>
    spirv.slang.struct_names "Base" ["id"] : !spirv.struct<Base, (si32 [0])>
    spirv.slang.struct_names "Item" ["base", "frame", "values"] : !spirv.struct<Item, (!spirv.struct<Base, (si32 [0])> [0], !spirv.matrix<2 x vector<2xf32>> [8, ColMajor, MatrixStride=8], !spirv.array<2 x f32, stride=4> [24])>
    spirv.slang.struct_names "StructuredBuffer" ["elements"] : !spirv.struct<StructuredBuffer.1, (!spirv.rtarray<!spirv.struct<Item, (!spirv.struct<Base, (si32 [0])> [0], !spirv.matrix<2 x vector<2xf32>> [8, ColMajor, MatrixStride=8], !spirv.array<2 x f32, stride=4> [24])>, stride=32> [0]), Block>
    spirv.GlobalVariable @items bind(0, 0) {non_writable} : !spirv.ptr<!spirv.struct<StructuredBuffer.1, (!spirv.rtarray<!spirv.struct<Item, (!spirv.struct<Base, (si32 [0])> [0], !spirv.matrix<2 x vector<2xf32>> [8, ColMajor, MatrixStride=8], !spirv.array<2 x f32, stride=4> [24])>, stride=32> [0]), Block>, StorageBuffer>
    spirv.slang.struct_names "Base" ["id"] : !spirv.struct<Base.1, (si32 [0]), Block>
    spirv.GlobalVariable @pushed : !spirv.ptr<!spirv.struct<Base.1, (si32 [0]), Block>, PushConstant>
    spirv.GlobalVariable @lookup bind(0, 4) : !spirv.ptr<!spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, UniformConstant>
    spirv.slang.struct_names "ByteAddressBuffer" ["elements"] : !spirv.struct<ByteAddressBuffer, (!spirv.rtarray<ui32, stride=4> [0]), Block>
    spirv.GlobalVariable @bytes bind(0, 1) {aliased} : !spirv.ptr<!spirv.struct<ByteAddressBuffer, (!spirv.rtarray<ui32, stride=4> [0]), Block>, StorageBuffer>
    spirv.slang.struct_names "ByteAddressBuffer" ["elements"] : !spirv.struct<ByteAddressBuffer.1, (!spirv.rtarray<f32, stride=4> [0]), Block>
    spirv.GlobalVariable @"bytes#1" bind(0, 1) {aliased, debug_name = "bytes"} : !spirv.ptr<!spirv.struct<ByteAddressBuffer.1, (!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>
    spirv.GlobalVariable @image bind(0, 2) : !spirv.ptr<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>, UniformConstant>
    spirv.GlobalVariable @results bind(1, 3) {coherent} : !spirv.ptr<!spirv.struct<StructuredBuffer, (!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>
    spirv.func @main() "None" {
      %cst0_si32 = spirv.Constant 0 : si32
      %cst_f32 = spirv.Constant 3.000000e+00 : f32
      %cst_f32_0 = spirv.Constant 0.000000e+00 : f32
      %cst_f32_1 = spirv.Constant 1.000000e+00 : f32
      %cst_f32_2 = spirv.Constant 2.000000e+00 : f32
      %cst_f32_3 = spirv.Constant 6.000000e+00 : f32
      %cst0_ui32 = spirv.Constant 0 : ui32
      %cst1_ui32 = spirv.Constant 1 : ui32
      %cst2_si32 = spirv.Constant 2 : si32
      %0 = spirv.slang.constant unit -> vector<2xf32>
      %cst2_ui32 = spirv.Constant 2 : ui32
      %entryPointParams.scales_addr = spirv.mlir.addressof @entryPointParams.scales : !spirv.ptr<!spirv.struct<StructuredBuffer, (!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>
      %gl_GlobalInvocationID_addr = spirv.mlir.addressof @gl_GlobalInvocationID : !spirv.ptr<vector<3xui32>, Input>
      %1 = spirv.Load "Input" %gl_GlobalInvocationID_addr : vector<3xui32>
      %2 = spirv.AccessChain %entryPointParams.scales_addr[%cst0_ui32, %cst0_si32] : !spirv.ptr<!spirv.struct<StructuredBuffer, (!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>, ui32, si32 -> !spirv.ptr<f32, StorageBuffer>
      %3 = spirv.Load "StorageBuffer" %2 : f32
      %4 = spirv.FMul %3, %cst_f32 : f32
      %5 = spirv.FMul %3, %cst_f32_3 : f32
      %6 = spirv.FMul %4, %cst_f32_2 : f32
      %7 = spirv.FAdd %5, %6 : f32
      %Frame_addr = spirv.mlir.addressof @Frame : !spirv.ptr<!spirv.struct<Frame, (f32 [20]), Block>, Uniform>
      %8 = spirv.AccessChain %Frame_addr[%cst0_ui32] : !spirv.ptr<!spirv.struct<Frame, (f32 [20]), Block>, Uniform>, ui32 -> !spirv.ptr<f32, Uniform>
      %9 = spirv.Load "Uniform" %8 : f32
      %10 = spirv.mlir.referenceof @bias : si32
      %11 = spirv.IEqual %10, %cst2_si32 : si32
      %12 = spirv.Select %11, %cst2_ui32, %cst1_ui32 : i1, ui32
      %13 = spirv.Select %11, %cst_f32_2, %9 : i1, f32
      %14 = spirv.mlir.selection -> f32 {
        spirv.Switch %12 : ui32, [
          default: ^bb2,
          1: ^bb1
        ]
      ^bb1:  // pred: ^bb0
        %46 = spirv.FMul %13, %13 : f32
        spirv.Branch ^bb3(%46 : f32)
      ^bb2:  // pred: ^bb0
        %47 = spirv.FMul %13, %cst_f32 : f32
        %48 = spirv.FMul %47, %13 : f32
        spirv.Branch ^bb3(%48 : f32)
      ^bb3(%49: f32):  // 2 preds: ^bb1, ^bb2
        spirv.mlir.merge %49 : f32
      }
      %15 = spirv.FAdd %7, %14 : f32
      %16 = spirv.FAdd %9, %3 : f32
      %17 = spirv.FAdd %15, %16 : f32
      %items_addr = spirv.mlir.addressof @items : !spirv.ptr<!spirv.struct<StructuredBuffer.1, (!spirv.rtarray<!spirv.struct<Item, (!spirv.struct<Base, (si32 [0])> [0], !spirv.matrix<2 x vector<2xf32>> [8, ColMajor, MatrixStride=8], !spirv.array<2 x f32, stride=4> [24])>, stride=32> [0]), Block>, StorageBuffer>
      %18 = spirv.CompositeExtract %1[0 : i32] : vector<3xui32>
      %19 = spirv.AccessChain %items_addr[%cst0_ui32, %18] : !spirv.ptr<!spirv.struct<StructuredBuffer.1, (!spirv.rtarray<!spirv.struct<Item, (!spirv.struct<Base, (si32 [0])> [0], !spirv.matrix<2 x vector<2xf32>> [8, ColMajor, MatrixStride=8], !spirv.array<2 x f32, stride=4> [24])>, stride=32> [0]), Block>, StorageBuffer>, ui32, ui32 -> !spirv.ptr<!spirv.struct<Item, (!spirv.struct<Base, (si32 [0])> [0], !spirv.matrix<2 x vector<2xf32>> [8, ColMajor, MatrixStride=8], !spirv.array<2 x f32, stride=4> [24])>, StorageBuffer>
      %20 = spirv.AccessChain %19[%cst1_ui32] : !spirv.ptr<!spirv.struct<Item, (!spirv.struct<Base, (si32 [0])> [0], !spirv.matrix<2 x vector<2xf32>> [8, ColMajor, MatrixStride=8], !spirv.array<2 x f32, stride=4> [24])>, StorageBuffer>, ui32 -> !spirv.ptr<!spirv.matrix<2 x vector<2xf32>>, StorageBuffer>
      %21 = spirv.Load "StorageBuffer" %20 : !spirv.matrix<2 x vector<2xf32>>
      %22 = spirv.CompositeExtract %21[0 : i32, 1 : i32] : !spirv.matrix<2 x vector<2xf32>>
      %23 = spirv.AccessChain %19[%cst2_ui32, %cst1_ui32] : !spirv.ptr<!spirv.struct<Item, (!spirv.struct<Base, (si32 [0])> [0], !spirv.matrix<2 x vector<2xf32>> [8, ColMajor, MatrixStride=8], !spirv.array<2 x f32, stride=4> [24])>, StorageBuffer>, ui32, ui32 -> !spirv.ptr<f32, StorageBuffer>
      %24 = spirv.Load "StorageBuffer" %23 : f32
      %25 = spirv.FAdd %22, %24 : f32
      %pushed_addr = spirv.mlir.addressof @pushed : !spirv.ptr<!spirv.struct<Base.1, (si32 [0]), Block>, PushConstant>
      %26 = spirv.AccessChain %pushed_addr[%cst0_ui32] : !spirv.ptr<!spirv.struct<Base.1, (si32 [0]), Block>, PushConstant>, ui32 -> !spirv.ptr<si32, PushConstant>
      %27 = spirv.Load "PushConstant" %26 : si32
      %28 = spirv.ConvertSToF %27 : si32 to f32
      %29 = spirv.FMul %3, %28 : f32
      %30 = spirv.FAdd %25, %29 : f32
      %31 = spirv.FAdd %17, %30 : f32
      %lookup_addr = spirv.mlir.addressof @lookup : !spirv.ptr<!spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, UniformConstant>
      %32 = spirv.Load "UniformConstant" %lookup_addr : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
      %33 = spirv.slang.instruction "ImageSampleExplicitLod"(%32, %0 : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32>) literals [2] (%cst_f32_0 : f32) -> vector<4xf32>
      %34 = spirv.CompositeExtract %33[0 : i32] : vector<4xf32>
      %35 = spirv.FAdd %34, %cst_f32_1 : f32
      %36 = spirv.FAdd %31, %35 : f32
      %bytes_addr = spirv.mlir.addressof @bytes : !spirv.ptr<!spirv.struct<ByteAddressBuffer, (!spirv.rtarray<ui32, stride=4> [0]), Block>, StorageBuffer>
      %37 = spirv.AccessChain %bytes_addr[%cst0_ui32, %cst0_ui32] : !spirv.ptr<!spirv.struct<ByteAddressBuffer, (!spirv.rtarray<ui32, stride=4> [0]), Block>, StorageBuffer>, ui32, ui32 -> !spirv.ptr<ui32, StorageBuffer>
      %38 = spirv.AtomicIAdd <Device> <None> %37, %cst1_ui32 : !spirv.ptr<ui32, StorageBuffer>
      %bytes231_addr = spirv.mlir.addressof @"bytes#1" : !spirv.ptr<!spirv.struct<ByteAddressBuffer.1, (!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>
      %39 = spirv.AccessChain %bytes231_addr[%cst0_ui32, %cst1_ui32] : !spirv.ptr<!spirv.struct<ByteAddressBuffer.1, (!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>, ui32, ui32 -> !spirv.ptr<f32, StorageBuffer>
      %40 = spirv.EXT.AtomicFAdd <Device> <None> %39, %36 : !spirv.ptr<f32, StorageBuffer>
      %image_addr = spirv.mlir.addressof @image : !spirv.ptr<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>, UniformConstant>
      %41 = spirv.Load "UniformConstant" %image_addr : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>
      %42 = spirv.VectorShuffle [0 : i32, 1 : i32] %1, %1 : vector<3xui32>, vector<3xui32> -> vector<2xui32>
      %43 = spirv.CompositeConstruct %36, %36, %36, %36 : (f32, f32, f32, f32) -> vector<4xf32>
      %44 = spirv.Bitcast %42 : vector<2xui32> to vector<2xsi32>
      spirv.slang.instruction "ImageWrite"(%41, %44, %43 : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>, vector<2xsi32>, vector<4xf32>)
      %results_addr = spirv.mlir.addressof @results : !spirv.ptr<!spirv.struct<StructuredBuffer, (!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>
      %45 = spirv.AccessChain %results_addr[%cst0_ui32, %18] : !spirv.ptr<!spirv.struct<StructuredBuffer, (!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>, ui32, ui32 -> !spirv.ptr<f32, StorageBuffer>
      spirv.Store "StorageBuffer" %45, %36 : f32
      spirv.Return
    }
    spirv.EntryPoint "GLCompute" @main, @entryPointParams.scales, @gl_GlobalInvocationID, @Frame, @items, @pushed, @lookup, @bytes, @"bytes#1", @image, @results
    spirv.slang.execution_mode @main "DerivativeGroupQuadsKHR"
    spirv.ExecutionMode @main "LocalSize", 2, 2, 1
  }
}

