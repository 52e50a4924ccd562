// Spells the ops on atomic cells, which WGSL can neither read nor assign.

#include "WGSL.h"

#include "ShaderDialect/Dialect/EmitSL/Ops.h"
#include "ShaderDialect/Transforms/Legalize/Atomics.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

/// The type of the aggregate that the last step of `op` goes into.
static Type getInnermostAggregate(AccessOp op) {
  Path path = op.getPath();
  return getTypeAtPath(op.getBase().getType().getValueType(),
                       PathRef(path).drop_back(!path.empty()));
}

bool WGSL::isInCell(Value ref) {
  auto access = ref.getDefiningOp<AccessOp>();
  return access && isAtomicCell(getInnermostAggregate(access));
}

/// A cell has no field in WGSL, so this takes that step back.
Value WGSL::getCellAddress(Value ref) {
  auto field = converter.getPlace(ref).getDefiningOp<emitsl::MemberOp>();
  Value cell = field.getBase();
  field.erase();
  return b.byReference(cell);
}

Value WGSL::computeCellAccess(Operation *op) {
  if (auto load = dyn_cast<LoadOp>(op))
    return b.call(load.getType(), "atomicLoad", getCellAddress(load.getRef()));
  auto store = cast<StoreOp>(op);
  Value value = converter.get(store.getValue());
  return b.call(Type(), "atomicStore", {getCellAddress(store.getRef()), value});
}

/// WGSL's exchange may fail for no reason, so it is tried until it has one:
///
///   while (true) {
///     let attempt = atomicCompareExchangeWeak(&cell, expected, desired);
///     if (attempt.exchanged || attempt.old_value != expected) {
///       found = attempt.old_value;
///       break;
///     }
///   }
void WGSL::convertCompareExchange(AtomicOp op) {
  Type type = op.getType(), truth = b.getI1Type();
  Value found = converter.isUsed(op) ? converter.getOutput(op) : Value();
  // The place of a parameter is an expression, which belongs in the loop.
  if (found && !found.getDefiningOp<emitsl::DeclareOp>())
    found.getDefiningOp()->erase();
  auto loop = emitsl::LoopOp::create(b, Value(), StringAttr(), /*once=*/false);
  OpBuilder::InsertionGuard guard(b);
  Names::Scope scope(converter.names);
  b.createBlock(&loop.getBodyRegion());

  SmallVector<Value, 4> arguments{getCellAddress(op.getRef())};
  arguments.append(converter.get(op.getInputs()));
  // The struct that it returns has no name, and the declaration needs none.
  Value tried = b.call(type, "atomicCompareExchangeWeak", arguments);
  Value attempt =
      converter.declare(b.getStringAttr("attempt"), tried.getType());
  attempt.getDefiningOp()->setOperands(tried);
  attempt.getDefiningOp<emitsl::DeclareOp>().setImmutable(true);
  auto getField = [&](Type field, StringRef name) -> Value {
    return emitsl::MemberOp::create(b, b.convertType(field), b.load(attempt),
                                    name);
  };
  Value exchanged = getField(truth, "exchanged");
  Value earlier = getField(type, "old_value");
  Value differs =
      emitc::CmpOp::create(b, truth, emitc::CmpPredicate::ne, earlier,
                           converter.get(op.getInputs().front()));
  auto test = emitc::IfOp::create(
      b, emitc::LogicalOrOp::create(b, b.getI1Type(), exchanged, differs),
      /*addThenBlock=*/false, /*addElseBlock=*/false);
  b.createBlock(&test.getThenRegion());
  if (found)
    converter.setOutput(op, getField(type, "old_value"));
  emitsl::JumpOp::create(b, "break", Value());
  emitc::YieldOp::create(b);
}

Value WGSL::computeAtomic(AtomicOp op) {
  if (!isInCell(op.getRef()))
    return converter.refuse(op, op.getRef().getDefiningOp<TexelRefOp>()
                                    ? "WGSL has no atomic operations on texels"
                                    : "WGSL has no atomic operations here");
  AtomicKind kind = op.getKind();
  if (kind == AtomicKind::CompareExchange) {
    convertCompareExchange(op);
    return {};
  }
  if (kind == AtomicKind::Load && !converter.isUsed(op))
    return {};
  SmallVector<Value, 4> arguments{getCellAddress(op.getRef())};
  arguments.append(converter.get(op.getInputs()));
  StringRef name = stringifyAtomicKind(kind);
  return b.call(converter.isUsed(op) ? op.getType() : Type(),
                "atomic" + name.take_front().upper() + name.drop_front().str(),
                arguments);
}
