// Gives the payloads of amplification and mesh shaders their globals.
//
// A `groupshared` variable that is dispatched becomes the payload itself, so
// that each thread can fill its own part. Any other argument is copied.

#include "Payloads.h"

#include "../Editing.h"
#include "Parts.h"
#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/Ops.h"

#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::slangir;

static constexpr unsigned payloadOperand = 3;

static GlobalOp addPayload(SymbolTable &symbols, FuncOp function, Location loc,
                           StringRef name, Type type) {
  return addGlobal(symbols, function, loc, name, AddressSpace::Workgroup, type,
                   {.varying = {.role = VaryingRole::Payload}});
}

/// The load of the payload, if nothing comes between it and the dispatch.
static LoadOp getPayloadLoad(IntrinsicOp dispatch) {
  auto load = dispatch.getOperand(payloadOperand).getDefiningOp<LoadOp>();
  return load && load->getNextNode() == dispatch && load->hasOneUse() ? load
                                                                      : nullptr;
}

/// The `groupshared` variable that all of `dispatches` take, or null.
static GlobalOp findSharedPayload(ArrayRef<IntrinsicOp> dispatches,
                                  SymbolTable &symbols) {
  auto getGlobal = [&](IntrinsicOp dispatch) -> GlobalOp {
    LoadOp load = getPayloadLoad(dispatch);
    auto ref = load ? load.getRef().getDefiningOp<GlobalRefOp>() : nullptr;
    if (!ref || ref.getSpace() != AddressSpace::Workgroup)
      return {};
    return symbols.lookup<GlobalOp>(ref.getGlobalAttr().getAttr());
  };
  auto globals = llvm::map_to_vector(dispatches, getGlobal);
  return llvm::all_equal(globals) ? globals.front() : nullptr;
}

static bool holdsNoBytes(Type type) {
  if (auto array = dyn_cast<ArrayType>(type))
    return getElementCount(array) == 0 || holdsNoBytes(array.getElementType());
  auto record = dyn_cast<StructType>(type);
  return record && llvm::all_of(record.getFields(), [](FieldAttr field) {
           return holdsNoBytes(field.getType());
         });
}

static void copyPayload(IntrinsicOp dispatch, GlobalOp global) {
  ImplicitLocOpBuilder b(dispatch.getLoc(), dispatch);
  Value value = dispatch.getOperand(payloadOperand);
  Value ref = GlobalRefOp::create(b, global);
  if (global.getType() == value.getType())
    StoreOp::create(b, value, ref);
  dispatch.setOperand(payloadOperand, ref);
}

/// `DispatchMesh` implies a barrier, which a copy must come after.
static void awaitWriters(IntrinsicOp dispatch) {
  LoadOp load = getPayloadLoad(dispatch);
  if (!load || getRootRef(load.getRef()).getDefiningOp<VarOp>())
    return;
  ImplicitLocOpBuilder b(dispatch.getLoc(), load);
  IntrinsicOp::create(b, TypeRange(),
                      Intrinsic::GroupMemoryBarrierWithGroupSync, ValueRange());
}

void slangir::sendPayloads(ModuleOp module, SymbolTable &symbols) {
  llvm::MapVector<Type, SmallVector<IntrinsicOp>> byType;
  module.walk([&](IntrinsicOp op) {
    if (op.getIntrinsic() == Intrinsic::DispatchMesh &&
        !isa<RefType>(op.getOperand(payloadOperand).getType()))
      byType[op.getOperand(payloadOperand).getType()].push_back(op);
  });
  SmallVector<Operation *> otherStages;
  for (FuncOp function : module.getOps<FuncOp>())
    if (function.getStage() &&
        !getStageInfo(*function.getStage()).launchesMeshes)
      otherStages.push_back(function);
  SetVector<Operation *> ordinary = getReachedSymbols(otherStages, symbols);

  for (auto &[type, dispatches] : byType) {
    bool isEmpty = holdsNoBytes(type);
    if (GlobalOp shared = findSharedPayload(dispatches, symbols);
        shared && !isEmpty && !ordinary.contains(shared)) {
      shared.editDecorations([](Decorations &decorations) {
        decorations.varying.role = VaryingRole::Payload;
      });
      for (IntrinsicOp dispatch : dispatches) {
        LoadOp load = getPayloadLoad(dispatch);
        dispatch.setOperand(payloadOperand, load.getRef());
        load.erase();
      }
      continue;
    }
    // HLSL needs a payload, and no target has an empty struct.
    OpBuilder builder(module);
    Type stored =
        isEmpty ? StructType::get(
                      builder.getStringAttr("EmptyPayload"),
                      FieldAttr::get(builder.getStringAttr("unused"),
                                     getUnsignedType(module.getContext())))
                : type;
    IntrinsicOp first = dispatches.front();
    GlobalOp global = addPayload(symbols, first->getParentOfType<FuncOp>(),
                                 first.getLoc(), "taskPayload", stored);
    for (IntrinsicOp dispatch : dispatches) {
      awaitWriters(dispatch);
      copyPayload(dispatch, global);
    }
  }
}

void slangir::receivePayload(FuncOp function, const SourceParameter &parameter,
                             SymbolTable &symbols) {
  GlobalOp global = addPayload(symbols, function, parameter.location,
                               parameter.attribute.getName(), parameter.type);
  readInParts(
      parameter.argument,
      [&](OpBuilder &builder, Location loc, PathRef path, Type) -> Value {
        Value ref = GlobalRefOp::create(builder, loc, global);
        return LoadOp::create(builder, loc,
                              accessPath(builder, loc, ref, path));
      });
}
