// Makes a local variable of each small `static` that only entry points use.

#include "LocalizeStatics.h"

#include "ShaderDialect/Transforms/Optimize/Transforms.h"

#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::slangir;

static bool isSmallStatic(GlobalOp global) {
  Type type = global.getType();
  return global.getSpace() == AddressSpace::Private && !global.getValue() &&
         !global.getInitializer() && (!isAggregate(type) || isa<VecType>(type));
}

static bool isOnlyLoadedOrStored(Value ref) {
  return llvm::all_of(ref.getUsers(), [](Operation *user) {
    return isa<AccessOp>(user) ? isOnlyLoadedOrStored(user->getResult(0))
                               : isa<LoadOp, StoreOp>(user);
  });
}

SetVector<FuncOp> slangir::localizeStatics(ModuleOp module) {
  llvm::MapVector<Attribute, SmallVector<GlobalRefOp>> uses;
  for (GlobalOp global : module.getOps<GlobalOp>())
    if (isSmallStatic(global))
      uses.insert({global.getSymNameAttr(), {}});
  if (uses.empty())
    return {};
  module.walk([&](GlobalRefOp use) {
    if (auto *found = uses.find(use.getGlobalAttr().getAttr());
        found != uses.end())
      found->second.push_back(use);
  });

  SetVector<FuncOp> changed;
  for (ArrayRef<GlobalRefOp> refs : llvm::make_second_range(uses)) {
    if (!llvm::all_of(refs, [](GlobalRefOp ref) {
          return ref->getParentOfType<FuncOp>().getStage() &&
                 isOnlyLoadedOrStored(ref);
        }))
      continue;
    DenseMap<Operation *, Value> variables;
    for (GlobalRefOp ref : refs) {
      auto entryPoint = ref->getParentOfType<FuncOp>();
      Value &variable = variables[entryPoint];
      if (!variable) {
        auto builder = OpBuilder::atBlockBegin(&entryPoint.front());
        variable = VarOp::create(builder, ref.getLoc(), ref.getType());
      }
      ref.replaceAllUsesWith(variable);
      ref.erase();
      changed.insert(entryPoint);
    }
  }
  llvm::for_each(changed, promoteVariables);
  return changed;
}
