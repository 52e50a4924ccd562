// Converts the intrinsics of tensor cores.

#include "Kernel.h"

#include "ShaderDialect/Dialect/Constants.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_llvm;

/// Calls an intrinsic of LLVM's that gives a struct of `count` `scalar`s.
static Leaves callForSeveral(to_llvm::Builder &b, const Twine &name,
                             Type scalar, ValueRange operands,
                             int64_t count = 4) {
  Value all =
      b.callIntrinsic(name,
                      LLVM::LLVMStructType::getLiteral(
                          b.getContext(), SmallVector<Type>(count, scalar)),
                      operands);
  return llvm::map_to_vector<4>(llvm::seq(count), [&](int64_t index) {
    return Value(LLVM::ExtractValueOp::create(b, all, index));
  });
}

Leaves PTXConverter::convertMatrixMultiply(IntrinsicOp op) {
  Leaves pairs = get(op.getInputs().take_front(2)),
         sums = get(op.getOperand(2));
  for (Value &pair : pairs)
    pair = b.createOrFold<LLVM::BitcastOp>(VectorType::get(2, b.getF16Type()),
                                           pair);
  auto step = [&](StringRef shape, SmallVector<Value> operands) {
    llvm::append_range(operands, sums);
    sums = callForSeveral(b, "nvvm.mma." + shape + ".row.col.f32.f32",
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

/// LLVM takes the factors of these types as plain words.
Leaves PTXConverter::convertWordMultiply(IntrinsicOp op) {
  Leaves operands = get(op.getInputs().take_front(3));
  if (op.getIntrinsic() == Intrinsic::waveMatrixMultiplyAddBFloat16)
    return callForSeveral(b, "nvvm.mma.m16n8k16.row.col.bf16", b.getF32Type(),
                          operands);
  auto getSuffix = [&](unsigned index) -> StringRef {
    return getConstantInteger(op.getOperand(index)) == 1 ? ".s8" : ".u8";
  };
  StringRef left = getSuffix(3), right = getSuffix(4);
  return callForSeveral(
      b, "nvvm.mma.m8n8k16.row.col" + left + (left == right ? "" : right),
      b.getI32Type(), operands, /*count=*/2);
}

Leaves PTXConverter::convertBlockLoad(IntrinsicOp op) {
  Place row = getPlace(op.getOperand(0));
  bool transposes = op.getIntrinsic() == Intrinsic::waveLoadTransposedBlocks;
  return callForSeveral(b,
                        Twine("nvvm.ldmatrix.sync.aligned.m8n8.x4") +
                            (transposes ? ".trans" : "") + ".b16",
                        b.getI32Type(), b.advance(row.base, row.offset));
}
