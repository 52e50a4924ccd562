# Devices, buffers and kernels. Drivers are loaded when they are first used.
shader_dialect_library(ShaderDialectDevice NO_MLIR
  CPU/CPUDevice.cpp
  CPU/LinkedObject.cpp
  CPU/Workers.cpp
  CUDA/CUDADevice.cpp
  CUDA/CUDAKernel.cpp
  CUDA/Driver.cpp
  Data/Array.cpp
  Device/Device.cpp
  Device/Parameter.cpp
  Device/Reflection.cpp
  LINK
  LLVMJITLink
  ${CMAKE_DL_LIBS}
)

# What shader-run adds: data files, and resources that are known by name.
shader_dialect_library(ShaderDialectRuntime NO_MLIR
  Data/Bindings.cpp
  Data/Elements.cpp
  Data/Jpeg.cpp
  Data/Npy.cpp
  Data/Npz.cpp
  Data/Picture.cpp
  Data/Png.cpp
  Data/Values.cpp
  Instrument/CutLoops.cpp
  Instrument/DoubleRounding.cpp
  Instrument/Log.cpp
  Instrument/Monitor.cpp
  Instrument/PrintFormat.cpp
  Instrument/Printf.cpp
  Pipelines/ComputePipeline.cpp
  Pipelines/DrawPipeline.cpp
  Pipelines/Limits.cpp
  Pipelines/Parameters.cpp
  Pipelines/Pipeline.cpp
  Resources.cpp
  SPIRV/Editor.cpp
  SPIRV/ElementLayout.cpp
  SPIRV/Module.cpp
  Session.cpp
  Vulkan/Context.cpp
  Vulkan/Extensions.cpp
  Vulkan/Features.cpp
  Vulkan/Memory.cpp
  LINK
  ShaderDialectDevice
  JPEG::JPEG
  PNG::PNG
  Vulkan::Vulkan
  ZLIB::ZLIB
)
