// Converts atomics. The lanes of a vector make theirs one after another.

#include "ShaderDialect/Conversion/SlangIRToLLVM/Converter.h"
#include "ShaderDialect/Dialect/Precision.h"

using namespace mlir;
using namespace mlir::slangir;
using to_llvm::Leaves;
using KernelConverter = to_llvm::Converter;

static LLVM::AtomicBinOp getAtomicOperator(AtomicKind kind, Type scalar) {
  using enum LLVM::AtomicBinOp;
  bool isFloat = isa<FloatType>(scalar), isSigned = scalar.isSignedInteger();
  switch (kind) {
  case AtomicKind::Add:
    return isFloat ? fadd : add;
  case AtomicKind::Sub:
    return isFloat ? fsub : sub;
  case AtomicKind::Min:
    return isFloat ? fmin : isSigned ? min : umin;
  case AtomicKind::Max:
    return isFloat ? fmax : isSigned ? max : umax;
  case AtomicKind::And:
    return _and;
  case AtomicKind::Or:
    return _or;
  case AtomicKind::Xor:
    return _xor;
  default:
    return xchg;
  }
}

/// One lane's atomic on one scalar. Returns the earlier value.
Value KernelConverter::update(AtomicOp op, const Place &place, Value address,
                              ArrayRef<Value> inputs) {
  constexpr auto relaxed = LLVM::AtomicOrdering::monotonic;
  Type source = getScalarType(op.getType()), type = getLeafType(source);
  unsigned width = type.getIntOrFloatBitWidth(), alignment = width / 8;
  // On the host no other thread shares a workgroup's memory.
  bool isAlone = machine.isHost && place.isLocal;
  StringRef scope = isAlone ? "singlethread" : machine.atomicScope;
  if (op.getKind() == AtomicKind::Load)
    return LLVM::LoadOp::create(b, type, address, alignment, false, false,
                                false, false, relaxed, scope);
  if (op.getKind() == AtomicKind::Store) {
    LLVM::StoreOp::create(b, inputs[0], address, alignment, false, false, false,
                          relaxed, scope);
    return inputs[0];
  }
  if (op.getKind() == AtomicKind::CompareExchange) {
    Type word = b.getIntegerType(width);
    Value outcome = LLVM::AtomicCmpXchgOp::create(
        b, address, b.reinterpret(inputs[0], word),
        b.reinterpret(inputs[1], word), relaxed, relaxed, scope, alignment);
    return b.reinterpret(LLVM::ExtractValueOp::create(b, outcome, 0), type);
  }
  if (isAlone && op.getKind() == AtomicKind::Add) {
    Value earlier = LLVM::LoadOp::create(b, type, address);
    LLVM::StoreOp::create(b,
                          isa<FloatType>(type)
                              ? b.apply<LLVM::FAddOp>(earlier, inputs[0])
                              : b.add(earlier, inputs[0]),
                          address);
    return earlier;
  }
  return LLVM::AtomicRMWOp::create(b, getAtomicOperator(op.getKind(), source),
                                   address, inputs[0], relaxed, scope,
                                   alignment);
}

Value KernelConverter::convertAtomic(AtomicOp op, const Place &place,
                                     const Cell &cell, Leaves inputs) {
  Value active = getActiveLanes(place), addresses = getAddresses(place, cell);
  Value zero = b.getZero(cell.type);
  bool isSum = op.getKind() == AtomicKind::Add && op->use_empty();
  if (mask && isSum && place.isUniform())
    inputs[0] =
        b.reduce(Reduction::Sum, b.broadcast(b.select(mask, inputs[0], zero)));
  if (isAccumulation(op) && accumulate(place, addresses, active, inputs[0]))
    return zero;
  if (!mask || (isSum && place.isUniform()))
    return b.choose(
        active, [&] { return Leaves{update(op, place, addresses, inputs)}; },
        [&] { return Leaves{zero}; })[0];

  if (place.isUniform())
    active = b.both(mask, active);

  Type type = b.widen(cell.type);
  Value results = b.allocate(type);
  LLVM::StoreOp::create(b, b.getZero(type), results);
  b.forEachLane(active, [&](Value lane) {
    Leaves own = llvm::map_to_vector<4>(
        inputs, [&](Value input) { return b.getLane(input, lane); });
    Value earlier = update(op, place, b.getLane(addresses, lane), own);
    LLVM::StoreOp::create(
        b,
        LLVM::InsertElementOp::create(b, LLVM::LoadOp::create(b, type, results),
                                      earlier, lane),
        results);
  });
  return LLVM::LoadOp::create(b, type, results);
}

/// An atomic on a vector is one on each component.
Leaves KernelConverter::convertAtomic(AtomicOp op) {
  Place place = getPlace(op.getRef());
  Leaves results;
  for (const Cell &cell : getCells(place)) {
    Leaves inputs;
    for (Value input : op.getInputs())
      inputs.push_back(get(input)[results.size()]);
    results.push_back(convertAtomic(op, place, cell, inputs));
  }
  return results;
}
