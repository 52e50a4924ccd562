// The ops' folders.

#include "ShaderDialect/Dialect/AutodiffOps.h"
#include "ShaderDialect/Dialect/Ops.h"

using namespace mlir;
using namespace mlir::slangir;

OpFoldResult NegOp::fold(FoldAdaptor) { return {}; }
OpFoldResult NotOp::fold(FoldAdaptor) { return {}; }
OpFoldResult AddOp::fold(FoldAdaptor) { return {}; }
OpFoldResult SubOp::fold(FoldAdaptor) { return {}; }
OpFoldResult MulOp::fold(FoldAdaptor) { return {}; }
OpFoldResult DivOp::fold(FoldAdaptor) { return {}; }
OpFoldResult RemOp::fold(FoldAdaptor) { return {}; }
OpFoldResult AndOp::fold(FoldAdaptor) { return {}; }
OpFoldResult OrOp::fold(FoldAdaptor) { return {}; }
OpFoldResult XorOp::fold(FoldAdaptor) { return {}; }
OpFoldResult ShlOp::fold(FoldAdaptor) { return {}; }
OpFoldResult ShrOp::fold(FoldAdaptor) { return {}; }
OpFoldResult CompareOp::fold(FoldAdaptor) { return {}; }
OpFoldResult SelectOp::fold(FoldAdaptor) { return {}; }
OpFoldResult CastOp::fold(FoldAdaptor) { return {}; }
OpFoldResult BitcastOp::fold(FoldAdaptor) { return {}; }
OpFoldResult ConstructOp::fold(FoldAdaptor) { return {}; }
OpFoldResult SplatOp::fold(FoldAdaptor) { return {}; }
OpFoldResult ExtractOp::fold(FoldAdaptor) { return {}; }
OpFoldResult InsertOp::fold(FoldAdaptor) { return {}; }
OpFoldResult SwizzleOp::fold(FoldAdaptor) { return {}; }
OpFoldResult AccessOp::fold(FoldAdaptor) { return {}; }
OpFoldResult DerefOp::fold(FoldAdaptor) { return {}; }
OpFoldResult DetachOp::fold(FoldAdaptor) { return {}; }
LogicalResult IntrinsicOp::fold(FoldAdaptor, SmallVectorImpl<OpFoldResult> &) {
  return failure();
}
