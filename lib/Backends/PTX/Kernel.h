// What the conversion to LLVM must know of NVIDIA's GPUs.

#ifndef SHADERDIALECT_LIB_BACKENDS_PTX_KERNEL_H
#define SHADERDIALECT_LIB_BACKENDS_PTX_KERNEL_H

#include "ShaderDialect/Conversion/SlangIRToLLVM/Converter.h"

namespace mlir::slangir::to_llvm {

/// Whether the source has an operation whose result depends on which lanes run
/// it together.
bool needsReconvergence(Operation *module);

class PTXConverter : public Converter {
public:
  PTXConverter(Output &output, FuncOp entryPoint,
               const SubgroupShape &workgroup);

  static constexpr unsigned warpSize = 32;

private:
  // Kernel.cpp
  void buildKernel() override;
  void configure(LLVM::LLVMFuncOp function) override;
  Value readRegister(const Twine &name);
  bool hasFixedSize() const;
  /// Whether the chip is `sm_80` or later.
  bool hasAmpere() const;
  Value getGroupSize(unsigned axis);
  Value getGroupID(unsigned axis) override;
  Value getGroupCount(unsigned axis) override;
  Value getThreadID(unsigned axis) override;
  Value getDispatchID(unsigned axis) override;
  Value getThreadIndex() override;
  Value getLaneIndex() override { return readRegister("laneid"); }
  Value getLaunchBlock() override { return ambient.front(); }
  Place getModuleParameters() override;
  Value getWorkgroupMemory(GlobalOp global) override;

  // Intrinsics.cpp
  Leaves convertTargetOp(Operation *op) override;
  Leaves approximate(IntrinsicOp op, StringRef instruction);
  void convertPrintf(PrintfOp op) override;

  // Matrices.cpp
  Leaves convertMatrixMultiply(IntrinsicOp op);
  Leaves convertWordMultiply(IntrinsicOp op);
  Leaves convertBlockLoad(IntrinsicOp op);

  // Pairs.cpp
  Leaves getPairs(Value vector);
  Leaves getPairWords(Value vector);
  Leaves getPairMasks(Value condition);
  /// The result of `op` as words or vectors of two halves, or none.
  Leaves convertToPairs(Operation *op);
  Leaves convertPacked(Operation *op) override;

  // Textures.cpp
  Leaves getCoordinates(Value coordinate, TextureType type);
  Leaves convertFetch(Operation *op);
  Leaves convertSurfaceAccess(Operation *op);
  Leaves convertTextureQuery(Operation *op);
  Leaves convertTextureOp(Operation *op);

  // Waves.cpp
  void surround(Operation *op, function_ref<void()> convert) override;
  Value getMembers(Operation *op);
  Value shuffle(StringRef mode, Value members, Value value, Value lane);
  Leaves shuffleAll(StringRef mode, IntrinsicOp op, Value lane);
  Leaves reduceWholeWarp(Reduction kind, Leaves leaves);
  Leaves reduceAnyLanes(Reduction kind, Leaves leaves, Value members,
                        bool isPrefix);
  Leaves convertWaveOp(IntrinsicOp op) override;

  DenseMap<Operation *, LLVM::GlobalOp> workgroupMemory;
  uint64_t workgroupBytes = 0;
  bool usesWaves, reconverges;
};

} // namespace mlir::slangir::to_llvm

#endif // SHADERDIALECT_LIB_BACKENDS_PTX_KERNEL_H
