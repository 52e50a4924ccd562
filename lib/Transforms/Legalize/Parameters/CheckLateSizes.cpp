// Checks that nothing but its bounds depends on the size of an array that the
// host sizes: no offset, no stride and no copy.

#include "NarrowLoads.h"
#include "ShaderDialect/Dialect/DerivedConstants.h"
#include "ShaderDialect/Dialect/LateSizes.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/Target.h"
#include "ShaderDialect/Layout/LayoutOptions.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_CHECKLATESIZESPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

namespace {

class LateSizeChecker {
public:
  explicit LateSizeChecker(ModuleOp module)
      : symbols(module), target(getTargetInfo(module)) {}

  LogicalResult checkGlobal(GlobalOp global);
  LogicalResult checkFunction(FuncOp function);

private:
  LogicalResult checkVariable(Location loc, Type type);
  LogicalResult checkValue(Location loc, Type type);
  LogicalResult refuse(Location loc, StringAttr size, const Twine &reason);

  SymbolTable symbols;
  const shader::TargetInfo &target;
};

struct CheckLateSizes : slangir::impl::CheckLateSizesPassBase<CheckLateSizes> {
  void runOnOperation() override;
};

} // namespace

/// A late size in a parameter of `type` that would move something else. With
/// `isLast`, nothing follows `type` in its buffer.
static StringAttr findMisplacedSize(Type type, bool isLast) {
  if (auto buffer = dyn_cast<BufferType>(type))
    return findMisplacedSize(buffer.getElementType(),
                             buffer.getKind() != BufferKind::Structured);
  if (auto array = dyn_cast<ArrayType>(type)) {
    Type element = array.getElementType();
    if (getLateSize(array) && !isLast && !isResource(element))
      return getLateSize(array);
    if (StringAttr inner = findLateSize(element))
      return inner;
    return findMisplacedSize(element, /*isLast=*/false);
  }
  if (auto record = dyn_cast<StructType>(type))
    for (const FieldAttr &field : record.getFields())
      if (StringAttr size = findMisplacedSize(
              field.getType(), isLast && &field == &record.getFields().back()))
        return size;
  return {};
}

LogicalResult LateSizeChecker::refuse(Location loc, StringAttr size,
                                      const Twine &reason) {
  auto constant = symbols.lookup<GlobalOp>(size);
  return emitError(loc) << "an array whose size "
                        << (constant && getDerivation(constant) ? "depends on"
                                                                : "is")
                        << " the specialization constant '"
                        << (constant ? constant.getSourceName()
                                     : size.getValue())
                        << "' " << reason;
}

LogicalResult LateSizeChecker::checkVariable(Location loc, Type type) {
  auto buffer = dyn_cast<BufferType>(type);
  StringAttr size = findLateSize(buffer ? buffer.getElementType() : type);
  return size && !target.hasSpecializationConstants
             ? refuse(loc, size, "has no form in " + target.displayName)
             : success();
}

LogicalResult LateSizeChecker::checkValue(Location loc, Type type) {
  StringAttr size = findLateSize(type);
  return size ? refuse(loc, size, "can only be used element by element")
              : success();
}

LogicalResult LateSizeChecker::checkGlobal(GlobalOp global) {
  if (failed(checkVariable(global.getLoc(), global.getType())))
    return failure();
  if (global.getSpace() != AddressSpace::Uniform)
    return global.getValueAttr() ? checkValue(global.getLoc(), global.getType())
                                 : success();
  if (StringAttr size = findMisplacedSize(global.getType(), /*isLast=*/false))
    return refuse(global.getLoc(), size,
                  "must be the last member of a constant buffer, if the host "
                  "fills it");
  return success();
}

LogicalResult LateSizeChecker::checkFunction(FuncOp function) {
  for (Type type : llvm::concat<const Type>(function.getArgumentTypes(),
                                            function.getResultTypes()))
    if (failed(checkValue(function.getLoc(), type)))
      return failure();
  auto check = [&](Operation *op) -> WalkResult {
    if (isa<VarOp, DerefOp>(op)) {
      Type type = cast<RefType>(op->getResult(0).getType()).getValueType();
      if (StringAttr size = findLateSize(type); size && isa<DerefOp>(op))
        return refuse(op->getLoc(), size, "cannot be behind a pointer");
      return checkVariable(op->getLoc(), type);
    }
    // A constant has no location of its own, so look at its users.
    for (Type type : op->getOperandTypes())
      if (failed(checkValue(op->getLoc(), type)))
        return failure();
    return success();
  };
  return failure(function.walk(check).wasInterrupted());
}

static bool hasSpecializedInteger(ModuleOp module) {
  return llvm::any_of(module.getOps<GlobalOp>(), [](GlobalOp global) {
    return global.getSpace() == AddressSpace::SpecializationConstant &&
           isa<IntegerType>(global.getType());
  });
}

void CheckLateSizes::runOnOperation() {
  ModuleOp module = getOperation();
  if (!hasSpecializedInteger(module))
    return;
  narrowLoads(module);
  LateSizeChecker checker(module);
  for (GlobalOp global : module.getOps<GlobalOp>())
    if (failed(checker.checkGlobal(global)))
      return signalPassFailure();
  for (FuncOp function : module.getOps<FuncOp>())
    if (failed(checker.checkFunction(function)))
      return signalPassFailure();
}
