// WGSL evaluates each expression of constants when it creates a shader or a
// pipeline. An overflow, an infinity or a NaN is an error there, even in code
// that never runs, and so are some constant operands, such as a divisor of
// zero. A variable puts the evaluation off until run time:
//
//   var t0 = 0x7f800000u;
//   let far = bitcast<f32>(t0);

#include "WGSL.h"

#include "ShaderDialect/Dialect/Constants.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

static bool holdsNonFinite(Attribute constant) {
  if (auto elements = dyn_cast<ArrayAttr>(constant))
    return llvm::any_of(elements, holdsNonFinite);
  auto real = dyn_cast<FloatAttr>(constant);
  return real && !real.getValue().isFinite();
}

static Value throughVariable(ImplicitLocOpBuilder &b, Value value) {
  Value variable = VarOp::create(b, RefType::get(value.getType()));
  StoreOp::create(b, value, variable);
  return LoadOp::create(b, variable);
}

static Value buildFromBits(ImplicitLocOpBuilder &b, Attribute constant,
                           Type type) {
  if (!holdsNonFinite(constant))
    return createConstant(b, b.getLoc(), type, constant);
  if (auto elements = dyn_cast<ArrayAttr>(constant)) {
    DenseMap<Attribute, Value> built;
    SmallVector<Value> parts;
    for (auto [index, element] : llvm::enumerate(elements)) {
      Value &part = built[element];
      if (!part || isa<StructType>(type))
        part = buildFromBits(b, element, getElementTypeAt(type, index));
      parts.push_back(part);
    }
    return ConstructOp::create(b, type, parts);
  }
  APFloat real = cast<FloatAttr>(constant).getValue();
  if (bool losesBits = false; !type.isF32())
    real.convert(APFloat::IEEEsingle(), APFloat::rmTowardZero, &losesBits);
  Value bits =
      createInteger(b, b.getLoc(), b.getIntegerType(32, /*isSigned=*/false),
                    real.bitcastToAPInt().getSExtValue());
  Value single = BitcastOp::create(b, b.getF32Type(), throughVariable(b, bits));
  return b.createOrFold<CastOp>(type, single);
}

/// The scalars of a constant scalar or vector; empty for any other value.
static SmallVector<double, 4> getKnownScalars(Value value) {
  SmallVector<double, 4> scalars;
  Attribute constant = getConstant(value);
  Type type = value.getType();
  for (int64_t index : llvm::seq(getElementCount(type).value_or(1))) {
    Attribute scalar = constant && isAggregate(type)
                           ? getConstantElement(constant, type, index)
                           : constant;
    if (auto real = dyn_cast_if_present<FloatAttr>(scalar))
      scalars.push_back(real.getValueAsDouble());
    else if (auto integer = dyn_cast_if_present<IntegerAttr>(scalar))
      scalars.push_back(static_cast<double>(getIntegerValue(integer)));
    else
      return {};
  }
  return scalars;
}

static bool isKnownTo(Value value, function_ref<bool(double)> holds) {
  SmallVector<double, 4> scalars = getKnownScalars(value);
  return !scalars.empty() && llvm::all_of(scalars, holds);
}

static bool isKnownBelow(Value low, Value high) {
  SmallVector<double, 4> lows = getKnownScalars(low);
  return !lows.empty() && llvm::equal(lows, getKnownScalars(high), std::less());
}

/// The operand that WGSL may refuse even beside others that are not constant.
static OpOperand *findCheckedOperand(Operation *op,
                                     const DenseSet<Value> &early) {
  auto unless = [&](bool isSafe, unsigned index) {
    return isSafe || !early.contains(op->getOperand(index))
               ? nullptr
               : &op->getOpOperand(index);
  };
  if (isa<DivOp, RemOp>(op))
    return unless(
        isFloatShaped(op->getResult(0).getType()) ||
            isKnownTo(op->getOperand(1), [](double x) { return x != 0; }),
        1);
  if (isa<ShlOp, ShrOp>(op))
    return unless(
        isKnownTo(op->getOperand(1), [](double x) { return x >= 0 && x < 32; }),
        1);
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  if (!intrinsic)
    return nullptr;
  switch (intrinsic.getIntrinsic()) {
  case Intrinsic::clamp:
  case Intrinsic::smoothstep: {
    unsigned low = intrinsic.getIntrinsic() == Intrinsic::clamp ? 1 : 0;
    Value high = op->getOperand(low + 1);
    return unless(
        !early.contains(high) || isKnownBelow(op->getOperand(low), high), low);
  }
  case Intrinsic::ldexp:
    return unless(
        isKnownTo(op->getOperand(1), [](double x) { return x <= 16; }), 1);
  default:
    return nullptr;
  }
}

/// `early` holds the values that WGSL would evaluate before run time.
static void hideConstantsOf(Operation *op, DenseSet<Value> &early) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  if (auto constant = dyn_cast<ConstantOp>(op)) {
    if (!holdsNonFinite(constant.getValue())) {
      early.insert(constant);
      return;
    }
    constant.replaceAllUsesWith(
        buildFromBits(b, constant.getValue(), constant.getType()));
    return constant.erase();
  }
  bool isEarly = op->getNumOperands() > 0 &&
                 llvm::all_of(op->getOperands(), [&](Value operand) {
                   return early.contains(operand);
                 });
  if (isEarly &&
      isa<AccessOp, LoadOp, ConstructOp, SplatOp, ExtractOp, SwizzleOp,
          SelectOp, CompareOp, NotOp, AndOp, OrOp, XorOp>(op)) {
    early.insert(op->getResult(0));
    return;
  }
  OpOperand *operand = findCheckedOperand(op, early);
  if (!operand && isEarly &&
      isa<NegOp, AddOp, SubOp, MulOp, DivOp, RemOp, ShlOp, ShrOp, CastOp,
          BitcastOp, IntrinsicOp>(op))
    operand = &op->getOpOperand(0);
  if (operand)
    operand->set(throughVariable(b, operand->get()));
}

/// A global's first value is evaluated early too, so entry points assign it.
static void assignAtEntryPoints(GlobalOp global, ModuleOp module) {
  Attribute value = global.getValueAttr();
  for (FuncOp entry : module.getOps<FuncOp>()) {
    if (!entry.getStage() || entry.isDeclaration())
      continue;
    auto b =
        ImplicitLocOpBuilder::atBlockBegin(global.getLoc(), &entry.front());
    Value first = createConstant(b, b.getLoc(), global.getType(), value);
    StoreOp::create(b, first, GlobalRefOp::create(b, global));
    global.removeValueAttr();
  }
}

void WGSL::hideConstants(ModuleOp module) {
  DenseSet<StringAttr> constants;
  for (GlobalOp global : module.getOps<GlobalOp>()) {
    Attribute value = global.getValueAttr();
    if (value && global.getSpace() == AddressSpace::Private &&
        holdsNonFinite(value))
      assignAtEntryPoints(global, module);
    else if (value)
      constants.insert(global.getSymNameAttr());
  }
  DenseSet<Value> early;
  module.walk([&](Operation *op) {
    if (auto ref = dyn_cast<GlobalRefOp>(op);
        ref && constants.contains(ref.getGlobalAttr().getAttr()))
      early.insert(ref);
    else if (op->getNumResults() == 1)
      hideConstantsOf(op, early);
  });
}
