// Joins a hull shader and its patch function, which are one shader to Vulkan.

#include "PatchFunctions.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Layout/Roles.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"

using namespace mlir;
using namespace mlir::slangir;

FuncOp slangir::findPatchFunction(FuncOp hull, const SymbolTable &symbols) {
  FlatSymbolRefAttr symbol = getPrimitiveModes(hull).getPatchFunction();
  auto patch = symbol ? symbols.lookup<FuncOp>(symbol.getAttr()) : nullptr;
  return patch && isPatchFunction(patch) ? patch : nullptr;
}

void slangir::callPatchFunction(FuncOp hull, FuncOp patch,
                                GlobalOp controlPoint) {
  patch.removeStageAttr();
  patch.removeEntryPointAttr();
  EntryPointAttr::Values modes = hull.getEntryPoint().getValues();
  modes.primitives.patchFunction = {};
  hull.setEntryPointAttr(EntryPointAttr::get(hull.getContext(), modes));

  // Every invocation must reach the barrier, even one that returns early. So
  // the old body is inlined ahead of it.
  OwningOpRef<FuncOp> body = hull.clone();
  hull.front().clear();
  auto b = ImplicitLocOpBuilder::atBlockEnd(hull.getLoc(), &hull.front());
  auto call = CallOp::create(b, *body, hull.getArguments());
  IntrinsicOp::create(b, TypeRange(), Intrinsic::PatchBarrier, ValueRange());
  Value index = LoadOp::create(b, GlobalRefOp::create(b, controlPoint));
  Value zero = createZero(b, b.getLoc(), index.getType());
  auto test = IfOp::create(b, TypeRange(),
                           CompareOp::create(b, Predicate::Equal, index, zero));
  ReturnOp::create(b, ValueRange());
  b.setInsertionPointToEnd(test.getThenBlock());
  CallOp::create(b, patch, ValueRange());
  YieldOp::create(b);
  b.setInsertionPointToEnd(test.getElseBlock());
  YieldOp::create(b);
  inlineCall(call, *body);
}
