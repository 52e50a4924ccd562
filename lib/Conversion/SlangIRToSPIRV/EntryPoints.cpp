// Declares entry points, with their interfaces and execution modes.

#include "Converter.h"

#include "ShaderDialect/Layout/Workgroups.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_spirv;
using spirv::ExecutionMode;
using spirv::StorageClass;

void Converter::addComputeModes(FuncOp op, bool hasNeighbours) {
  StringAttr symbol = functions[op.getSymNameAttr()].symbol;
  if (hasNeighbours ||
      op.getEntryPoint().getDerivativeGroup() != DerivativeGroup::Default)
    b.addExecutionMode(symbol, hasLinearDerivatives(op)
                                   ? "DerivativeGroupLinearKHR"
                                   : "DerivativeGroupQuadsKHR");
  SmallVector<Attribute, 3> counts = getThreadCounts(op);
  SmallVector<int32_t, 3> known;
  for (Attribute &count : counts) {
    if (auto integer = dyn_cast<IntegerAttr>(count))
      known.push_back(integer.getValue().getSExtValue());
    else
      count = FlatSymbolRefAttr::get(
          globals.lookup(cast<FlatSymbolRefAttr>(count).getAttr())->symbol);
  }
  if (known.size() == counts.size())
    b.addExecutionMode(symbol, ExecutionMode::LocalSize, known);
  else
    b.addLocalSize(symbol, counts);
}

/// Vulkan cannot interpolate these, and wants to be told so.
static bool mustBeFlat(Type type) {
  while (auto array = dyn_cast<spirv::ArrayType>(type))
    type = array.getElementType();
  Type scalar = getElementTypeOrSelf(type);
  return scalar.isF64() || (scalar.isInteger() && !scalar.isInteger(1));
}

void Converter::addFragmentModes(FuncOp op, ArrayRef<const Global *> used) {
  auto add = [&](auto mode) {
    b.addExecutionMode(functions[op.getSymNameAttr()].symbol, mode);
  };
  add(ExecutionMode::OriginUpperLeft);
  EntryPointAttr modes = op.getEntryPoint();
  if (modes.getEarlyDepthStencil())
    add(ExecutionMode::EarlyFragmentTests);
  if (modes.getQuadDerivatives())
    add("QuadDerivativesKHR");
  if (modes.getRequireFullQuads())
    add("RequireFullQuadsKHR");
  if (modes.getDepthReplacing() != DepthReplacing::None)
    add(ExecutionMode::DepthReplacing);
  if (modes.getDepthReplacing() == DepthReplacing::Greater)
    add(ExecutionMode::DepthGreater);
  if (modes.getDepthReplacing() == DepthReplacing::Less)
    add(ExecutionMode::DepthLess);

  for (const Global *global : used) {
    if (global->op->getAttr("built_in") == b.getStringAttr("FragStencilRefEXT"))
      add(ExecutionMode::StencilRefReplacingEXT);
    if (global->type.getStorageClass() == StorageClass::Input &&
        mustBeFlat(global->type.getPointeeType()) &&
        !global->op->hasAttr(perVertexAttrName))
      global->op->setAttr("flat", b.getUnitAttr());
  }
}

/// Starts the entry point by filling the private copies that `loadBuiltIn`
/// made, and adds the inputs that it reads for them to `used`.
void Converter::fillBuiltInCopies(const Function &entry,
                                  SetVector<const Global *> &used) {
  b.setInsertionPointToStart(entry.body);
  for (const Global *copy : llvm::to_vector(used)) {
    if (copy->builtIn.empty() ||
        copy->type.getStorageClass() != StorageClass::Private)
      continue;
    const auto *own = llvm::find_if(used, [&](const Global *other) {
      return other != copy && other->builtIn == copy->builtIn;
    });
    const Global *input =
        own != used.end()
            ? *own
            : &addBuiltIn(copy->builtIn, copy->type.getPointeeType(),
                          StorageClass::Input);
    used.insert(input);
    Value value = b.load(b.addressOf(input->symbol, input->type));
    b.store(b.addressOf(copy->symbol, copy->type), value);
  }
}

void Converter::addEntryPoint(FuncOp op) {
  b.setLoc(op.getLoc());
  const Function &entry = functions[op.getSymNameAttr()];
  SetVector<const Function *> reached;
  SetVector<const Global *> used;
  reached.insert(&entry);
  for (size_t index = 0; index < reached.size(); ++index) {
    const Function *next = reached[index];
    reached.insert_range(next->callees);
    used.insert_range(next->globals);
    for (ArrayAttr mode : next->modes)
      b.addExecutionMode(entry.symbol, mode);
  }
  fillBuiltInCopies(entry, used);
  reachedFunctions.insert_range(reached);
  reachedGlobals.insert_range(used);

  const StageInfo &stage = getStageInfo(*op.getStage());
  if (stage.isRayTracing)
    markVolatileBuiltIns(stage, used.getArrayRef());

  // Until SPIR-V 1.4, an interface lists only inputs and outputs.
  bool listsAll = b.requirements.getVersion() >= spirv::Version::V_1_4;
  SmallVector<Attribute> interface;
  for (const Global *global : used)
    if (listsAll || global->type.getStorageClass() == StorageClass::Input ||
        global->type.getStorageClass() == StorageClass::Output)
      interface.push_back(FlatSymbolRefAttr::get(global->symbol));

  if (op.getEntryPoint().getMaximallyReconverges())
    b.addExecutionMode(entry.symbol, "MaximallyReconvergesKHR");
  b.addEntryPoint(*spirv::symbolizeExecutionModel(stage.executionModel),
                  entry.symbol, interface);
  if (stage.hasWorkgroup)
    addComputeModes(op, llvm::any_of(reached, [](const Function *next) {
                      return next->needsNeighbours;
                    }));
  if (stage.shadesPixels)
    addFragmentModes(op, used.getArrayRef());
  if (stage.readsPrimitives || stage.buildsMeshes)
    addPrimitiveModes(op, used.getArrayRef());
}

/// The code after an `OpKill` is left out, and may be all that uses a function
/// or a variable. The host should not have to bind the latter.
void Converter::eraseUnreached() {
  for (Function &converted : llvm::make_second_range(functions))
    if (!reachedFunctions.contains(&converted))
      converted.body->getParentOp()->erase();
  for (Global &global : globalStorage)
    if (global.type && !global.viewsHeap && !reachedGlobals.contains(&global))
      global.op->erase();
}
