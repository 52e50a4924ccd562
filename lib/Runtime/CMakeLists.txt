# Devices, buffers and kernels. Drivers are loaded when they are first used.
shader_dialect_library(ShaderDialectDevice NO_MLIR
  CPU/CPUDevice.cpp
  CPU/LinkedObject.cpp
  CPU/Workers.cpp
  CUDA/CUDADevice.cpp
  CUDA/CUDAKernel.cpp
  CUDA/Driver.cpp
  Data/Array.cpp
  Data/ElementLayout.cpp
  Device/Arguments.cpp
  Device/Device.cpp
  Device/Parameter.cpp
  Device/Reflection.cpp
  Device/Textures.cpp
  Instrument/CutLoops.cpp
  Instrument/DoubleRounding.cpp
  Instrument/Log.cpp
  Instrument/Monitor.cpp
  Instrument/PrintFormat.cpp
  Instrument/Printf.cpp
  Pipelines/ComputePipeline.cpp
  Pipelines/Descriptors.cpp
  Pipelines/Limits.cpp
  Pipelines/Pipeline.cpp
  Pipelines/Update.cpp
  SPIRV/Constants.cpp
  SPIRV/Describe.cpp
  SPIRV/Editor.cpp
  SPIRV/Module.cpp
  Vulkan/Context.cpp
  Vulkan/Extensions.cpp
  Vulkan/Features.cpp
  Vulkan/Formats.cpp
  Vulkan/Loader.cpp
  Vulkan/Memory.cpp
  Vulkan/Scene.cpp
  Vulkan/VulkanDevice.cpp
  LINK
  ShaderDialectSupport
  LLVMJITLink
  ${CMAKE_DL_LIBS}
)
target_link_libraries(ShaderDialectDevice PRIVATE $<BUILD_INTERFACE:Vulkan::Headers>)
# JITLink's headers declare LLVM's own `Module` and `Type`.
set_source_files_properties(CPU/LinkedObject.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# What shader-run adds: data files, draws, and resources that are known by name.
shader_dialect_library(ShaderDialectRuntime NO_MLIR
  Data/Bindings.cpp
  Data/Elements.cpp
  Data/Jpeg.cpp
  Data/Npy.cpp
  Data/Npz.cpp
  Data/Obj.cpp
  Data/Picture.cpp
  Data/Png.cpp
  Data/Values.cpp
  Session/BlockFiller.cpp
  Session/DrawPipeline.cpp
  Session/DrawStages.cpp
  Session/RayPipeline.cpp
  Session/Resources.cpp
  Session/Session.cpp
  LINK
  ShaderDialectDevice
  JPEG::JPEG
  PNG::PNG
  Vulkan::Headers
  ZLIB::ZLIB
)
