// Converts the approximations, barriers, clocks and `printf` of CUDA.

#include "Kernel.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_llvm;

Leaves PTXConverter::approximate(IntrinsicOp op, StringRef instruction) {
  if (!getScalarType(op.getOperand(0).getType()).isF32())
    return Converter::convertTargetOp(op);
  return llvm::map_to_vector<4>(get(op.getOperand(0)), [&](Value x) {
    return b.callIntrinsic("nvvm." + instruction + ".approx" +
                               (output.options.precise ? "" : ".ftz") +
                               (instruction == "ex2" ? "" : ".f"),
                           x.getType(), x);
  });
}

/// `vprintf` takes its arguments in memory, each aligned to its size.
void PTXConverter::convertPrintf(PrintfOp op) {
  Leaves values = get(op.getValues());
  Value arguments = b.allocate(8 * std::max<size_t>(values.size(), 1), 8);
  uint64_t offset = 0;
  for (Value value : values) {
    uint64_t size = value.getType().getIntOrFloatBitWidth() / 8;
    offset = llvm::alignTo(offset, size);
    LLVM::StoreOp::create(b, value,
                          b.advance(arguments, static_cast<int64_t>(offset)));
    offset += size;
  }
  Type pointer = b.getPointerType();
  LLVM::LLVMFuncOp print = output.findFunction("vprintf");
  if (!print)
    print = output.addFunction("vprintf", b.getI32Type(), {pointer, pointer},
                               /*internal=*/false);
  Value format =
      LLVM::AddrSpaceCastOp::create(b, pointer, getString(op.getFormat()));
  LLVM::CallOp::create(b, print, ValueRange{format, arguments});
}

Leaves PTXConverter::convertTargetOp(Operation *op) {
  if (op->getNumOperands() != 0 &&
      isa<TextureType>(op->getOperand(0).getType()))
    return convertTextureOp(op);
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  if (!intrinsic)
    return Converter::convertTargetOp(op);

  switch (intrinsic.getIntrinsic()) {
  case Intrinsic::sin:
  case Intrinsic::cos:
  case Intrinsic::rsqrt:
    return approximate(intrinsic, intrinsic.getInfo().name);
  case Intrinsic::exp2:
    return approximate(intrinsic, "ex2");
  case Intrinsic::log2:
    return approximate(intrinsic, "lg2");
  case Intrinsic::getProcessorCount:
    return {readRegister("nsmid")};
  case Intrinsic::getRealtimeClock:
    return splitClock(
        op, b.callIntrinsic("nvvm.read.ptx.sreg.globaltimer", b.getI64Type()));
  case Intrinsic::getWaveClock:
    return splitClock(
        op, b.callIntrinsic("nvvm.read.ptx.sreg.clock64", b.getI64Type()));
  case Intrinsic::GroupMemoryBarrier:
    b.callIntrinsic("nvvm.membar.cta", nullptr);
    return {};
  case Intrinsic::DeviceMemoryBarrier:
  case Intrinsic::AllMemoryBarrier:
    b.callIntrinsic("nvvm.membar.gl", nullptr);
    return {};
  case Intrinsic::DeviceMemoryBarrierWithGroupSync:
  case Intrinsic::AllMemoryBarrierWithGroupSync:
    b.callIntrinsic("nvvm.membar.gl", nullptr);
    [[fallthrough]];
  case Intrinsic::GroupMemoryBarrierWithGroupSync:
    // The aligned form lets a part of a warp pass, if the rest is still in a
    // branch with wave operations.
    b.callIntrinsic("nvvm.barrier.cta.sync.all", nullptr, b.getInt32(0));
    return {};
  default:
    return Converter::convertTargetOp(op);
  }
}
