// Builds atomic operations for a target that lacks them on some type.

#include "ShaderDialect/Transforms/Legalize/Atomics.h"

#include "ShaderDialect/Dialect/Ops.h"

using namespace mlir;
using namespace mlir::slangir;

static Value withBitsOf(ImplicitLocOpBuilder &b, Value value, Type type) {
  return value.getType() == type ? value : BitcastOp::create(b, type, value);
}

void slangir::retypeAtomic(AtomicOp op, Type type) {
  Type original = op.getType();
  ImplicitLocOpBuilder b(op.getLoc(), op);
  for (OpOperand &input : op.getInputsMutable())
    input.set(withBitsOf(b, input.get(), type));
  op.getResult().setType(type);
  if (op.use_empty() || type == original)
    return;
  b.setInsertionPointAfter(op);
  auto result = BitcastOp::create(b, original, op);
  op.getResult().replaceAllUsesExcept(result, result);
}

static Value buildUpdate(ImplicitLocOpBuilder &b, AtomicOp op, Value old) {
  Value input = op.getInputs().front();
  if (op.getKind() == AtomicKind::Add)
    return AddOp::create(b, old, input);
  if (op.getKind() == AtomicKind::Sub)
    return SubOp::create(b, old, input);
  return IntrinsicOp::create(b, op.getType(),
                             op.getKind() == AtomicKind::Min ? Intrinsic::min
                                                             : Intrinsic::max,
                             {old, input})
      .getResult(0);
}

Value slangir::buildAtomicLoop(ImplicitLocOpBuilder &b, AtomicOp op,
                               function_ref<Value()> getPlace) {
  if (!llvm::is_contained({AtomicKind::Load, AtomicKind::Add, AtomicKind::Sub,
                           AtomicKind::Min, AtomicKind::Max},
                          op.getKind()))
    return {};
  Value place = getPlace();
  Value first = LoadOp::create(b, place);
  if (op.getKind() == AtomicKind::Load)
    return withBitsOf(b, first, op.getType());

  auto loop = LoopOp::create(b, op.getType(), first);
  b.setInsertionPointToEnd(loop.getBody());
  Value expected = loop.getBody()->getArgument(0);
  Value old = withBitsOf(b, expected, op.getType());
  Value desired = withBitsOf(b, buildUpdate(b, op, old), first.getType());
  Value found =
      AtomicOp::create(b, first.getType(), AtomicKind::CompareExchange, place,
                       {expected, desired});
  // As numbers, a NaN would never equal itself.
  Type bits = b.getIntegerType(32, /*isSigned=*/false);
  Value foundBits = withBitsOf(b, found, bits);
  auto test = IfOp::create(b, TypeRange(),
                           CompareOp::create(b, Predicate::Equal, foundBits,
                                             withBitsOf(b, expected, bits)));
  ContinueOp::create(b, found);
  b.setInsertionPointToEnd(test.getThenBlock());
  BreakOp::create(b, old);
  b.setInsertionPointToEnd(test.getElseBlock());
  YieldOp::create(b);
  return loop.getResult(0);
}

/// No struct of the source can have this name.
static constexpr StringLiteral cellName = "atomic cell";

StructType slangir::getAtomicCell(Type integer) {
  Builder b(integer.getContext());
  return StructType::get(b.getStringAttr(cellName),
                         FieldAttr::get(b.getStringAttr("value"), integer));
}

bool slangir::isAtomicCell(Type type) {
  auto record = dyn_cast<StructType>(type);
  return record && record.getName() == cellName;
}
