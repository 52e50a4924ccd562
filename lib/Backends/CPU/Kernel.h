// What the conversion to LLVM must know of a CPU, which runs a subgroup's
// threads as the lanes of a vector.

#ifndef SHADERDIALECT_LIB_BACKENDS_CPU_KERNEL_H
#define SHADERDIALECT_LIB_BACKENDS_CPU_KERNEL_H

#include "ShaderDialect/Conversion/SlangIRToLLVM/Converter.h"

namespace mlir::slangir::to_llvm {

class CPUConverter : public Converter {
public:
  CPUConverter(Output &output, FuncOp entryPoint,
               const SubgroupShape &workgroup);

private:
  /// The positions of the ambient values.
  enum Ambient : uint8_t {
    LaunchBlock,
    WorkgroupMemory,
    GroupX,
    GroupY,
    GroupZ,
    /// The `SV_GroupIndex` of lane 0.
    FirstThread,
  };

  // Kernel.cpp
  void buildKernel() override;
  void configure(LLVM::LLVMFuncOp function) override;
  uint64_t layOutWorkgroupMemory();
  unsigned getWaveCount() const;
  void runWave();
  Value getGroupID(unsigned axis) override { return ambient[GroupX + axis]; }
  Value getGroupCount(unsigned axis) override;
  Value getThreadID(unsigned axis) override;
  Value getDispatchID(unsigned axis) override;
  Value getThreadIndex() override;
  Value getLaneIndex() override;
  Value getLaunchBlock() override { return ambient[LaunchBlock]; }
  Value getWorkgroupMemory(GlobalOp global) override;
  void stopIfCancelled();
  void surround(Operation *op, function_ref<void()> convert) override;
  void startIteration(LoopOp loop) override;

  // Barriers.cpp
  void findBarriers();
  bool mustInline(FuncOp function) override {
    return synchronizing.contains(function);
  }
  LLVM::LLVMFuncOp buildCoroutine();
  void suspend(bool isFinal);
  Value allocateFrames(LLVM::LLVMFuncOp coroutine);
  void runCoroutines(LLVM::LLVMFuncOp coroutine, Value frames);

  // Accumulation.cpp
  /// Returns the cache's size in bytes.
  uint64_t defineCache();
  Value getCache();
  void clearCache();
  void flushCache();
  Value findInCache(Value address);
  bool accumulate(const Place &place, Value addresses, Value active,
                  Value addend) override;

  // Intrinsics.cpp
  Leaves convertTargetOp(Operation *op) override;
  void convertPrintf(PrintfOp op) override;
  Value permute(Value vector, function_ref<int32_t(int32_t)> getSource,
                Value outside = nullptr);
  Value readLanes(Value value, Value lanes);
  Value convertWaveOp(IntrinsicOp op, Value input);
  Leaves convertWaveOp(IntrinsicOp op) override;

  DenseMap<StringAttr, uint64_t> workgroupOffsets;
  /// The functions in which a wave waits for the others.
  DenseSet<Operation *> synchronizing;
  /// Where the coroutine goes when it suspends.
  Block *suspended = nullptr;
  Value frameSize;
  /// The cache of sums follows the workgroup's memory.
  uint64_t cacheOffset = 0;
  LLVM::LLVMFuncOp evict;
};

} // namespace mlir::slangir::to_llvm

#endif // SHADERDIALECT_LIB_BACKENDS_CPU_KERNEL_H
