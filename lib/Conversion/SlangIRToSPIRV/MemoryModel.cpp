// Moves a finished module to Vulkan's memory model. There nothing is
// `Coherent`: each access says whether others can see it, and when, and so does
// each barrier.

#include "Builder.h"

#include "ShaderDialect/Dialect/SPIRVExtras/Ops.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"

using namespace mlir;
using namespace mlir::slangir::to_spirv;
using llvm::to_underlying;
using spirv::StorageClass;

namespace {
class MemoryUpgrader {
public:
  MemoryUpgrader(slangir::to_spirv::Builder &b, spirv::ModuleOp module);

  void upgrade(Operation *op);

private:
  void upgradeAccess(Operation *op, StringRef name);
  void upgradeImage(spirv::extras::InstructionOp op, bool isStore);
  void upgradeBarrier(Operation *op);
  Value getWord(uint32_t word);

  slangir::to_spirv::Builder &b;
  DenseSet<StringAttr> coherent, volatiles;
};
} // namespace

MemoryUpgrader::MemoryUpgrader(slangir::to_spirv::Builder &b,
                               spirv::ModuleOp module)
    : b(b) {
  for (auto global : module.getOps<spirv::GlobalVariableOp>()) {
    if (global->removeAttr("coherent"))
      coherent.insert(global.getSymNameAttr());
    if (global->removeAttr("volatile"))
      volatiles.insert(global.getSymNameAttr());
  }
}

Value MemoryUpgrader::getWord(uint32_t word) {
  Type type = b.getIntegerType(32, /*isSigned=*/false);
  return spirv::ConstantOp::create(b, type, b.getIntegerAttr(type, word));
}

/// The variable that a pointer or an image comes from, or null.
static StringAttr findVariable(Value resource) {
  Operation *source = resource.getDefiningOp();
  while (isa_and_present<spirv::AccessChainOp, spirv::LoadOp>(source))
    source = source->getOperand(0).getDefiningOp();
  auto global = dyn_cast_if_present<spirv::AddressOfOp>(source);
  return global ? global.getVariableAttr().getAttr() : nullptr;
}

void MemoryUpgrader::upgradeAccess(Operation *op, StringRef name) {
  using enum spirv::MemoryAccess;
  bool isStore = op->getNumResults() == 0;
  Value pointer = op->getOperand(0);
  StorageClass storage = getPointerType(pointer).getStorageClass();
  bool isShared =
      llvm::is_contained({StorageClass::StorageBuffer, StorageClass::Workgroup,
                          StorageClass::PhysicalStorageBuffer},
                         storage);
  if (!isShared && !volatiles.contains(findVariable(pointer)))
    return;
  spirv::MemoryAccess mask = isShared ? NonPrivatePointer : Volatile;
  SmallVector<int32_t, 2> literals(1);
  if (auto alignment = op->getAttrOfType<IntegerAttr>("alignment")) {
    mask = mask | Aligned;
    literals.push_back(alignment.getInt());
  }
  SmallVector<Value, 1> scope;
  if (coherent.contains(findVariable(pointer))) {
    mask = mask | (isStore ? MakePointerAvailable : MakePointerVisible);
    scope.push_back(getWord(to_underlying(spirv::Scope::Device)));
  }
  literals[0] = to_underlying(mask);
  Value loaded =
      b.instruction(name, isStore ? Type() : op->getResult(0).getType(),
                    op->getOperands(), literals, scope);
  if (loaded)
    op->getResult(0).replaceAllUsesWith(loaded);
  op->erase();
}

void MemoryUpgrader::upgradeImage(spirv::extras::InstructionOp op,
                                  bool isStore) {
  using enum spirv::ImageOperands;
  Value image = op.getLeading().front();
  if (cast<spirv::ImageType>(image.getType()).getDim() ==
      spirv::Dim::SubpassData)
    return;
  spirv::ImageOperands mask = NonPrivateTexel;
  if (coherent.contains(findVariable(image))) {
    mask = mask | (isStore ? MakeTexelAvailable : MakeTexelVisible);
    op.getTrailingMutable().append(
        getWord(to_underlying(spirv::Scope::Device)));
  }
  int32_t earlier = op.getLiterals() ? op.getLiterals()->front() : 0;
  op.setLiterals(ArrayRef<int32_t>(earlier | to_underlying(mask)));
}

void MemoryUpgrader::upgradeBarrier(Operation *op) {
  using enum spirv::MemorySemantics;
  OpOperand &semantics = op->getOpOperands().back();
  auto known = cast<IntegerAttr>(
      semantics.get().getDefiningOp<spirv::ConstantOp>().getValue());
  semantics.set(
      getWord(known.getUInt() | to_underlying(MakeAvailable | MakeVisible)));
}

void MemoryUpgrader::upgrade(Operation *op) {
  b.setInsertionPoint(op);
  b.setLoc(op->getLoc());
  if (isa<spirv::LoadOp, spirv::StoreOp>(op))
    return upgradeAccess(op, isa<spirv::StoreOp>(op) ? "Store" : "Load");
  auto instruction = dyn_cast<spirv::extras::InstructionOp>(op);
  StringRef name = instruction ? instruction.getInstruction() : "";
  if (name == "ControlBarrier" || name == "MemoryBarrier")
    upgradeBarrier(op);
  else if (name == "CooperativeMatrixLoadKHR" ||
           name == "CooperativeMatrixStoreKHR")
    upgradeAccess(op, name);
  else if (llvm::is_contained({"ImageRead", "ImageSparseRead", "ImageWrite"},
                              name))
    upgradeImage(instruction, name == "ImageWrite");
}

void slangir::to_spirv::Builder::useVulkanMemoryModel() {
  auto op = cast<spirv::ModuleOp>(module);
  op.setMemoryModel(spirv::MemoryModel::Vulkan);
  requirements.add(spirv::Capability::VulkanMemoryModelDeviceScope);
  MemoryUpgrader upgrader(*this, op);
  op.walk([&](Operation *inner) { upgrader.upgrade(inner); });
}
