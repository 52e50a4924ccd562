// The table that TableGen makes of Intrinsics.td.

#include "ShaderDialect/Dialect/Intrinsics.h"

#include "mlir/Support/LLVM.h"

using namespace mlir;
using namespace mlir::slangir;

namespace {
#define GET_IntrinsicTable_IMPL
#include "ShaderDialect/Dialect/Intrinsics.inc"
} // namespace

const IntrinsicInfo *mlir::slangir::lookupIntrinsic(StringRef name) {
  for (const IntrinsicInfo &row : IntrinsicTable)
    if (row.name == name)
      return &row;
  return nullptr;
}

ArrayRef<IntrinsicInfo> mlir::slangir::getIntrinsics() {
  return IntrinsicTable;
}
