// Passes an op's adjoint back to its operands.

#include "Transpose.h"

#include "../Forward/Rules.h"

namespace mlir::slangir::autodiff {
namespace {

/// Transposes one op, in each operand that `isActive`.
class Transposer {
public:
  Transposer(Builder &builder, TangentTypes &types, Adjoints &adjoints,
             function_ref<bool(Value)> isActive)
      : builder(builder), types(types), adjoints(adjoints), isActive(isActive) {
  }

  /// Returns false, and emits nothing, if `op` is not linear.
  bool transpose(Operation *op, Adjoint adjoint);

private:
  void transposeArithmetic(Operation *op, Adjoint adjoint);
  bool transposeAggregate(Operation *op, Adjoint adjoint);
  bool transposeIntrinsic(IntrinsicOp op, Adjoint adjoint);
  void transposeInsert(InsertOp op, Adjoint adjoint);

  /// Adds what `contribution` emits, if the operand needs it.
  void pass(Value operand, function_ref<Adjoint()> contribution) {
    if (isActive(operand))
      adjoints.add(operand, contribution());
  }
  Term term(Value value) { return widen(builder, value); }

  Builder &builder;
  TangentTypes &types;
  Adjoints &adjoints;
  function_ref<bool(Value)> isActive;
};

} // namespace

void Transposer::transposeArithmetic(Operation *op, Adjoint adjoint) {
  Term d = term(adjoint.value);
  auto same = [&] { return adjoint; };
  auto negated = [&] { return adjoint.moved((-d).getValue()); };
  auto scaled = [&](Value factor, Term product) {
    return adjoints.scale(adjoint, factor, product.getValue(), isa<DivOp>(op));
  };
  Value first = op->getOperand(0);
  Value last = op->getOperands().back();

  if (isa<AddOp>(op)) {
    pass(first, same);
    pass(last, same);
  } else if (isa<SubOp>(op)) {
    pass(first, same);
    pass(last, negated);
  } else if (isa<NegOp>(op)) {
    pass(first, negated);
  } else if (isa<AttachTangentOp>(op)) {
    pass(last, same);
  } else if (isa<MulOp>(op)) {
    pass(first, [&] { return scaled(last, d * term(last)); });
    pass(last, [&] { return scaled(first, d * term(first)); });
  } else if (isa<DivOp>(op)) {
    pass(first, [&] { return scaled(last, d / term(last)); });
  } else if (isa<CastOp>(op)) {
    pass(first, [&] {
      return adjoint.moved(
          convertFloats(builder, adjoint.value, types.get(first.getType())));
    });
  } else {
    pass(cast<SelectOp>(op).getTrueValue(),
         [&] { return adjoints.restrict(adjoint, first); });
    pass(last,
         [&] { return adjoints.restrict(adjoint, (!term(first)).getValue()); });
  }
}

void Transposer::transposeInsert(InsertOp op, Adjoint adjoint) {
  Type part = op.getValue().getType();
  std::optional<Path> path = types.getPath(op.getType(), op.getPath());
  if (!path || !types.get(part))
    return pass(op.getAggregate(), [&] { return adjoint; });
  pass(op.getValue(), [&] { return adjoints.getPart(adjoint, *path, part); });
  pass(op.getAggregate(),
       [&] { return adjoints.withoutPart(adjoint, *path, part); });
}

bool Transposer::transposeAggregate(Operation *op, Adjoint adjoint) {
  Type type = op->getResult(0).getType();
  if (auto extract = dyn_cast<ExtractOp>(op)) {
    Value whole = extract.getAggregate();
    if (auto path = types.getPath(whole.getType(), extract.getPath()))
      adjoints.addAt(whole, *path, type, adjoint);
  } else if (auto swizzle = dyn_cast<SwizzleOp>(op)) {
    Type scalar = getScalarType(type);
    for (auto [index, component] : llvm::enumerate(swizzle.getComponents()))
      adjoints.addAt(swizzle.getInput(), PathStep(component), scalar,
                     adjoints.getPart(adjoint,
                                      PathStep(static_cast<int64_t>(index)),
                                      scalar));
  } else if (auto insert = dyn_cast<InsertOp>(op)) {
    transposeInsert(insert, adjoint);
  } else if (auto splat = dyn_cast<SplatOp>(op)) {
    pass(splat.getInput(), [&] {
      return adjoints.sumCopies(adjoint, type, splat.getInput().getType());
    });
  } else if (auto bitcast = dyn_cast<BitcastOp>(op)) {
    // Dropping the last floats and adding zeros are each other's transposes.
    pass(bitcast.getInput(), [&] {
      Adjoint whole = adjoints.withScalarMask(adjoint);
      whole.gaps = allGaps;
      return whole.moved(
          BitcastOp::create(builder, types.get(bitcast.getInput().getType()),
                            whole.value, bitcast.getAsStored()));
    });
  } else if (isa<ConstructOp>(op)) {
    for (auto [index, element] : llvm::enumerate(op->getOperands()))
      if (auto path =
              types.getPath(type, PathStep(static_cast<int64_t>(index))))
        pass(element, [&] {
          return adjoints.getPart(adjoint, *path, element.getType());
        });
  } else {
    return false;
  }
  return true;
}

static Term outer(Term column, Term row) {
  SmallVector<Term> rows;
  for (int64_t index : llvm::seq(cast<VecType>(column.getType()).getSize()))
    rows.push_back(column[index] * row);
  return construct(rows);
}

static Term transposed(Term matrix) {
  auto type = cast<MatrixType>(matrix.getType());
  return apply(
      Intrinsic::transpose,
      MatrixType::get(type.getElementType(), type.getColumns(), type.getRows()),
      matrix);
}

/// The adjoint of one operand of a product, whose result's adjoint is `d`.
static Term transposeProduct(Intrinsic::ID intrinsic, bool isLeft, Term a,
                             Term b, Term d) {
  Type type = (isLeft ? a : b).getType();
  if (intrinsic == Intrinsic::dot)
    return d * (isLeft ? b : a);
  if (intrinsic == Intrinsic::cross)
    return isLeft ? apply(intrinsic, {b, d}) : apply(intrinsic, {d, a});
  if (intrinsic == Intrinsic::mul_matrix_vector)
    return isLeft ? outer(d, b)
                  : apply(Intrinsic::mul_vector_matrix, type, {d, a});
  if (intrinsic == Intrinsic::mul_vector_matrix)
    return isLeft ? apply(Intrinsic::mul_matrix_vector, type, {b, d})
                  : outer(a, d);
  return isLeft ? apply(intrinsic, type, {d, transposed(b)})
                : apply(intrinsic, type, {transposed(a), d});
}

bool Transposer::transposeIntrinsic(IntrinsicOp op, Adjoint adjoint) {
  Intrinsic::ID intrinsic = op.getIntrinsic();
  ValueRange inputs = op.getInputs();
  if (intrinsic == Intrinsic::transpose) {
    adjoint = adjoints.withScalarMask(adjoint);
    pass(inputs[0], [&] {
      return adjoint.rearranged(transposed(term(adjoint.value)).getValue());
    });
    return true;
  }
  if (intrinsic == Intrinsic::narrowGradient) {
    Type wide = adjoint.value.getType();
    Value narrow = convertFloats(builder, adjoint.value,
                                 withScalarType(wide, builder.getF16Type()));
    adjoint.gaps = 0;
    pass(inputs[0],
         [&] { return adjoint.moved(convertFloats(builder, narrow, wide)); });
    return true;
  }
  // The other products mix components, so a NaN would spread from one without
  // an adjoint.
  if (intrinsic != Intrinsic::dot && adjoint.isPartial())
    return false;
  for (auto [index, input] : llvm::enumerate(inputs))
    pass(input, [&] {
      Term product = transposeProduct(intrinsic, index == 0, term(inputs[0]),
                                      term(inputs[1]), term(adjoint.value));
      return adjoints.scale(adjoint, inputs[1 - index], product.getValue());
    });
  return true;
}

bool Transposer::transpose(Operation *op, Adjoint adjoint) {
  // These two are linear in the tangents, though not in the values.
  Linearity linearity = isa<AttachTangentOp, BitcastOp>(op) ? Linearity::Linear
                                                            : getLinearity(op);
  if (linearity == Linearity::None ||
      (linearity == Linearity::LinearInFirst && isActive(op->getOperand(1))))
    return false;
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
    return transposeIntrinsic(intrinsic, adjoint);
  if (!transposeAggregate(op, adjoint))
    transposeArithmetic(op, adjoint);
  return true;
}

void propagateAdjoint(Builder &builder, TangentTypes &types, Adjoints &adjoints,
                      const Infinities &infinities, Operation *op,
                      Adjoint adjoint, function_ref<bool(Value)> isActive) {
  if (llvm::none_of(op->getOperands(), isActive) ||
      Transposer(builder, types, adjoints, isActive).transpose(op, adjoint))
    return;

  // The forward rule goes into a scratch block whose arguments are the
  // tangents.
  Block scratch;
  Builder ruleBuilder(builder.getLoc(), builder.getContext());
  ruleBuilder.setInsertionPointToEnd(&scratch);
  Values tangents;
  for (Value operand : op->getOperands()) {
    Value tangent =
        scratch.addArgument(getWideType(operand.getType()), builder.getLoc());
    tangents.push_back(isActive(operand) ? tangent : Value());
  }
  auto [tangent, isSaturated] = applyRule(
      ruleBuilder, op, op, tangents, infinities,
      adjoint.isPartial() ? RuleUse::TransposeByComponent : RuleUse::Transpose);

  // The ops that compute partial derivatives move into the function, so that
  // only the linear ops stay in the scratch block.
  auto isLinear = [&](Value value) {
    return value.getParentBlock() == &scratch;
  };
  for (Operation &emitted : llvm::make_early_inc_range(scratch))
    if (llvm::none_of(emitted.getOperands(), isLinear))
      emitted.moveBefore(builder.getInsertionBlock(),
                         builder.getInsertionPoint());
  if (tangent.isZero())
    return;

  if (Value saturated = isSaturated.getValue())
    adjoint = adjoints.restrict(adjoint, NotOp::create(builder, saturated),
                                MaskKind::Saturation);
  adjoints.add(tangent.getValue(), adjoint);
  Transposer transposer(builder, types, adjoints, isLinear);
  for (Operation &linear : llvm::reverse(scratch))
    if (Adjoint partial = adjoints.take(linear.getResult(0)))
      transposer.transpose(&linear, partial);
  for (auto [operand, argument] :
       llvm::zip(op->getOperands(), scratch.getArguments()))
    adjoints.add(operand, adjoints.take(argument));
}

} // namespace mlir::slangir::autodiff
