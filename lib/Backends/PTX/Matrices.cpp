// Converts the intrinsics of tensor cores.

#include "Kernel.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_llvm;

/// Calls an intrinsic of LLVM's that gives a struct of four `scalar`s.
static Leaves callForFour(to_llvm::Builder &b, const Twine &name, Type scalar,
                          ValueRange operands) {
  Value all = b.callIntrinsic(
      name,
      LLVM::LLVMStructType::getLiteral(b.getContext(),
                                       SmallVector<Type>(4, scalar)),
      operands);
  return llvm::map_to_vector<4>(llvm::seq<int64_t>(4), [&](int64_t index) {
    return Value(LLVM::ExtractValueOp::create(b, all, index));
  });
}

Leaves PTXConverter::convertMatrixMultiply(IntrinsicOp op) {
  Leaves pairs = get(op.getInputs().take_front(2)), sums = get(op.getOperand(2));
  for (Value &pair : pairs)
    pair = b.createOrFold<LLVM::BitcastOp>(VectorType::get(2, b.getF16Type()),
                                           pair);
  auto step = [&](StringRef shape, SmallVector<Value> operands) {
    llvm::append_range(operands, sums);
    sums = callForFour(b, "nvvm.mma." + shape + ".row.col.f32.f32",
                       b.getF32Type(), operands);
  };
  if (hasAmpere()) {
    step("m16n8k16", {pairs.begin(), pairs.end()});
  } else {
    step("m16n8k8", {pairs[0], pairs[1], pairs[4]});
    step("m16n8k8", {pairs[2], pairs[3], pairs[5]});
  }
  return sums;
}

Leaves PTXConverter::convertBlockLoad(IntrinsicOp op) {
  Place row = getPlace(op.getOperand(0));
  bool transposes = op.getIntrinsic() == Intrinsic::waveLoadTransposedBlocks;
  return callForFour(b,
                     Twine("nvvm.ldmatrix.sync.aligned.m8n8.x4") +
                         (transposes ? ".trans" : "") + ".b16",
                     b.getI32Type(), b.advance(row.base, row.offset));
}
