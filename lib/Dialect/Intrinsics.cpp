// The table that TableGen makes of Intrinsics.td.

#include "ShaderDialect/Dialect/Intrinsics.h"

#include "mlir/Support/LLVM.h"

#include <algorithm>

using namespace mlir;
using namespace mlir::slangir;

namespace mlir::slangir::Intrinsic {
#define GET_IntrinsicTable_IMPL
#include "ShaderDialect/Dialect/Intrinsics.inc"
} // namespace mlir::slangir::Intrinsic
using Intrinsic::IntrinsicTable;

static_assert(std::ranges::is_sorted(IntrinsicTable, {}, &IntrinsicInfo::id),
              "an enumerator must be the index of its row");

const IntrinsicInfo &slangir::getIntrinsicInfo(Intrinsic::ID intrinsic) {
  return IntrinsicTable[intrinsic];
}

std::optional<Intrinsic::ID> slangir::lookupIntrinsic(StringRef name) {
  for (const IntrinsicInfo &row : IntrinsicTable)
    if (row.name == name)
      return row.id;
  return std::nullopt;
}
