// Gives `SV_Position` Direct3D's conventions on Vulkan, where y points down and
// a fragment's w is a reciprocal.

#include "../Editing.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Layout/Roles.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_ADAPTPOSITIONSPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

static void negateY(StoreOp store) {
  ImplicitLocOpBuilder b(store.getLoc(), store);
  Value value = store.getValue();
  PathStep y(1);
  if (isa<VecType>(value.getType())) {
    Value negated = NegOp::create(b, extractPath(b, b.getLoc(), value, y));
    store.getValueMutable().assign(InsertOp::create(b, negated, value, y));
    return;
  }
  // A mesh shader may write one component.
  PathStep step = store.getRef().getDefiningOp<AccessOp>().getPath().back();
  Type type =
      step.isDynamic() ? step.value.getType() : getUnsignedType(b.getContext());
  Value index = toValue(b, b.getLoc(), step, type);
  Value isY = CompareOp::create(b, Predicate::Equal, index,
                                toValue(b, b.getLoc(), y, type));
  store.getValueMutable().assign(
      SelectOp::create(b, isY, NegOp::create(b, value), value));
}

static void invertW(LoadOp load) {
  SmallVector<OpOperand *> uses(llvm::make_pointer_range(load->getUses()));
  ImplicitLocOpBuilder b(load.getLoc(), load->getNextNode());
  PathStep w(3);
  Value given = extractPath(b, b.getLoc(), load, w);
  Value one = createSplatConstant(b, b.getLoc(), given.getType(), 1);
  Value position = InsertOp::create(b, DivOp::create(b, one, given), load, w);
  for (OpOperand *use : uses)
    use->set(position);
}

namespace {
struct AdaptPositions : slangir::impl::AdaptPositionsPassBase<AdaptPositions> {
  using Base::Base;

  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    auto getVarying = [&](Value ref) -> VaryingAttr {
      auto root = getRootRef(ref).getDefiningOp<GlobalRefOp>();
      if (!root)
        return {};
      return symbols.lookup<GlobalOp>(root.getGlobalAttr().getAttr())
          .getDecorations()
          .getVarying();
    };
    getOperation().walk([&](Operation *op) {
      if (auto load = dyn_cast<LoadOp>(op); load && invertsW) {
        if (getVarying(load.getRef()).getBuiltin() == "FragCoord")
          invertW(load);
      } else if (auto store = dyn_cast<StoreOp>(op); store && invertsY) {
        VaryingAttr varying = getVarying(store.getRef());
        if (varying.getBuiltin() == "Position" &&
            varying.getRole() != VaryingRole::ControlPoint)
          negateY(store);
      }
    });
  }
};
} // namespace
