// The derivative of each operator and intrinsic.
//
// Where a function has a kink, the value is slangc's, so that a shader trains
// alike on both. A case that does not apply is a `select`, never a product with
// zero, which would let a NaN through.

#include "Rules.h"

#include <numbers>

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::autodiff;

namespace {

/// One application of an op. `d` holds the tangents of the operands `x`.
struct Point {
  SmallVector<Term, 3> x;
  SmallVector<Term, 3> d;
  Term y;
  RuleUse use;
};

using P = const Point &;
/// Emits the tangent of `y`.
using Rule = Term (*)(P);

} // namespace

static Term square(Term x) { return x * x; }
static Term rsqrt(Term x) { return apply(Intrinsic::rsqrt, x); }
static Term reciprocalOrZero(Term x) { return select(equal(x, 0), 0, 1 / x); }

//===----------------------------------------------------------------------===//
// Elementwise functions
//===----------------------------------------------------------------------===//

/// The first operand's tangent times a `slope` that may be infinite. A tangent
/// that a choice made zero stays zero, as in `acos(clamp(x, -1, 1))`. Reverse
/// mode meets the choice after the slope, and needs no test.
static Term steep(P p, Term slope) {
  if (p.use != RuleUse::Run || p.d[0].isZero())
    return p.d[0] * slope;
  return p.d[0] * select(equal(p.d[0], 0) & isInfinite(slope), 0, slope);
}

/// 1 - x^2, in a form that keeps its digits near 1.
static Term oneMinusSquare(Term x) { return (1 - x) * (1 + x); }

static Term sqrtRule(P p) {
  // The slope at 1e-7 stands in for the infinite one at zero, so that the
  // derivative of sqrt(dot(v, v)) at the origin is zero and not NaN.
  constexpr double slopeAtZero = 1581.1388300841897;
  return p.d[0] * select(equal(p.x[0], 0), slopeAtZero, 0.5 / p.y);
}

static Term powRule(P p) {
  Term base = p.x[0];
  Term exponent = p.x[1];
  // Targets leave pow(0, 0) undefined, and pow(0, -1) is infinite. A positive
  // base must keep the power, or its second derivative would lose the exponent.
  Term isPositive = base > 0;
  Term isLinear = equal(exponent, 0) | equal(exponent, 1);
  Term isSpecial = isLinear & !isPositive;
  Term lower =
      select(isSpecial, 1, apply(Intrinsic::pow, {base, exponent - 1}));
  Term byBase = steep(p, exponent * lower);
  return byBase +
         p.d[1] * select(isPositive, p.y * apply(Intrinsic::log, base), 0);
}

/// The derivative of a minimum or maximum, given where each operand is at least
/// as good as the other. They share a tie equally, and any number beats a NaN.
static Term choose(P p, Term first, Term second) {
  Term share = select(first & second, p.x[0].constant(0.5), 1);
  Term fromFirst = select(first | isNaN(p.x[1]), p.d[0], {});
  return (fromFirst + select(second | isNaN(p.x[0]), p.d[1], {})) * share;
}

static Term minRule(P p) {
  Term first = p.x[0] <= p.x[1];
  return choose(p, first, p.x[0] >= p.x[1]);
}

static Term maxRule(P p) {
  Term first = p.x[0] >= p.x[1];
  return choose(p, first, p.x[0] <= p.x[1]);
}

static Term clampRule(P p) {
  Term isInside = p.x[0] >= p.x[1];
  Term raised = select(isInside | isNaN(p.x[1]), p.d[0], p.d[1]);
  Term isAbove = p.x[0] > p.x[2];
  return select(isAbove | (p.x[1] > p.x[2]), p.d[2], raised);
}

static Term smoothstepRule(P p) {
  Term width = p.x[1] - p.x[0];
  Term t = (p.x[2] - p.x[0]) / width;
  Term shift = p.d[2] - p.d[0] - t * (p.d[1] - p.d[0]);
  Term inside = shift * (6 * t * (1 - t) / width);
  return select((t > 0) & (t < 1), inside, {});
}

//===----------------------------------------------------------------------===//
// Vectors and matrices
//===----------------------------------------------------------------------===//

static Term dotRule(Term a, Term da, Term b, Term db) {
  return dot(da, b) + dot(a, db);
}

static int64_t getSize(Term aggregate) {
  return getElementCount(aggregate.getType()).value_or(0);
}

static Term mapIndices(int64_t size, function_ref<Term(int64_t)> element) {
  return construct(llvm::map_to_vector(llvm::seq(size), element));
}

static Term crossByComponent(Term a, Term b) {
  return mapIndices(3, [&](int64_t i) {
    Term first = a[(i + 1) % 3] * b[(i + 2) % 3];
    return first - a[(i + 2) % 3] * b[(i + 1) % 3];
  });
}

static Term matrixTimesVector(Term matrix, Term column) {
  return mapIndices(getSize(matrix),
                    [&](int64_t i) { return dot(matrix[i], column); });
}

static Term vectorTimesMatrix(Term row, Term matrix) {
  Term sum;
  for (int64_t i : llvm::seq(getSize(row)))
    sum = sum + row[i] * matrix[i];
  return sum;
}

static Term matrixTimesMatrix(Term left, Term right) {
  return mapIndices(getSize(left), [&](int64_t i) {
    return vectorTimesMatrix(left[i], right);
  });
}

/// The product rule, for an intrinsic that is linear in each of two operands.
static Term product(P p, Term (*byComponent)(Term, Term),
                    Intrinsic::ID intrinsic) {
  auto multiply = [&](Term a, Term b) {
    if (p.use != RuleUse::TransposeByComponent || a.isZero() || b.isZero())
      return apply(intrinsic, p.y.getType(), {a, b});
    return byComponent(a, b);
  };
  Term first = multiply(p.d[0], p.x[1]);
  return first + multiply(p.x[0], p.d[1]);
}

static Term normalizeRule(P p) {
  Term across = p.d[0] - p.y * dot(p.y, p.d[0]);
  return across * rsqrt(dot(p.x[0], p.x[0]));
}

static Term reflectRule(P p) {
  Term normal = p.x[1];
  Term dCosine = dotRule(p.x[0], p.d[0], normal, p.d[1]);
  return p.d[0] - (2 * dCosine * normal + 2 * dot(p.x[0], normal) * p.d[1]);
}

static Term refractRule(P p) {
  Term incident = p.x[0];
  Term normal = p.x[1];
  Term eta = p.x[2];
  Term dEta = p.d[2];
  Term cosine = dot(normal, incident);
  Term dCosine = dotRule(incident, p.d[0], normal, p.d[1]);
  Term sine2 = 1 - square(cosine);
  Term k = 1 - square(eta) * sine2;
  Term root = apply(Intrinsic::sqrt, k);
  Term dRoot = (dCosine * (eta * cosine) - dEta * sine2) *
               (eta * reciprocalOrZero(root));
  Term along = dEta * incident + eta * p.d[0];
  Term bend = (dEta * cosine + eta * dCosine + dRoot) * normal +
              (eta * cosine + root) * p.d[1];
  return select(k >= 0, along - bend, {});
}

/// The determinant of `matrix` without one row and one column.
static Term computeMinor(Term matrix, int64_t size, int64_t row,
                         int64_t column) {
  if (size == 2)
    return matrix[1 - row][1 - column];
  SmallVector<Term> rows;
  for (int64_t i = 0; i < size; ++i) {
    SmallVector<Term> kept;
    for (int64_t j = 0; j < size && i != row; ++j)
      if (j != column)
        kept.push_back(matrix[i][j]);
    if (!kept.empty())
      rows.push_back(construct(kept));
  }
  return apply(Intrinsic::determinant, getScalarType(matrix.getType()),
               construct(rows));
}

static Term determinantRule(P p) {
  int64_t size = cast<MatrixType>(p.x[0].getType()).getRows();
  if (size == 1)
    return p.d[0][0][0];
  Term sum;
  for (int64_t row = 0; row < size; ++row) {
    SmallVector<Term> cofactors;
    for (int64_t column = 0; column < size; ++column) {
      Term minor = computeMinor(p.x[0], size, row, column);
      cofactors.push_back((row + column) % 2 ? -minor : minor);
    }
    sum = sum + dot(p.d[0][row], construct(cofactors));
  }
  return sum;
}

//===----------------------------------------------------------------------===//
// The tables
//===----------------------------------------------------------------------===//

static Term flat(P) { return {}; }

static Rule findIntrinsicRule(Intrinsic::ID intrinsic) {
  using std::numbers::ln2;
  static constexpr std::pair<Intrinsic::ID, Rule> rules[] = {
      // clang-format off
      {Intrinsic::sin, [](P p) { return p.d[0] * apply(Intrinsic::cos, p.x); }},
      {Intrinsic::cos, [](P p) {
        return p.d[0] * -apply(Intrinsic::sin, p.x); }},
      {Intrinsic::tan, [](P p) { return p.d[0] * (1 + square(p.y)); }},
      {Intrinsic::asin, [](P p) {
        return steep(p, rsqrt(oneMinusSquare(p.x[0]))); }},
      {Intrinsic::acos, [](P p) {
        return steep(p, -rsqrt(oneMinusSquare(p.x[0]))); }},
      {Intrinsic::atan, [](P p) { return p.d[0] / (1 + square(p.x[0])); }},
      {Intrinsic::atan2, [](P p) {
        return (p.d[0] * p.x[1] - p.d[1] * p.x[0]) *
               reciprocalOrZero(square(p.x[0]) + square(p.x[1])); }},
      {Intrinsic::sinh, [](P p) {
        return p.d[0] * apply(Intrinsic::cosh, p.x); }},
      {Intrinsic::cosh, [](P p) {
        return p.d[0] * apply(Intrinsic::sinh, p.x); }},
      // 1 - y^2 would cancel to zero from x = 9 on.
      {Intrinsic::tanh, [](P p) {
        return p.d[0] * square(1 / apply(Intrinsic::cosh, p.x)); }},
      {Intrinsic::asinh, [](P p) {
        return p.d[0] * rsqrt(square(p.x[0]) + 1); }},
      {Intrinsic::acosh, [](P p) {
        return steep(p, rsqrt(-oneMinusSquare(p.x[0]))); }},
      {Intrinsic::atanh, [](P p) {
        return steep(p, 1 / oneMinusSquare(p.x[0])); }},

      {Intrinsic::exp, [](P p) { return p.d[0] * p.y; }},
      {Intrinsic::exp2, [](P p) { return p.d[0] * (ln2 * p.y); }},
      {Intrinsic::log, [](P p) { return steep(p, 1 / p.x[0]); }},
      {Intrinsic::log2, [](P p) { return steep(p, 1 / (ln2 * p.x[0])); }},
      {Intrinsic::log10, [](P p) {
        return steep(p, 1 / (std::numbers::ln10 * p.x[0])); }},
      {Intrinsic::pow, powRule},
      {Intrinsic::sqrt, sqrtRule},
      {Intrinsic::rsqrt, [](P p) {
        return steep(p, -0.5 * p.y * square(p.y)); }},

      {Intrinsic::floor, flat}, {Intrinsic::ceil, flat},
      {Intrinsic::trunc, flat}, {Intrinsic::round, flat},
      {Intrinsic::sign, flat}, {Intrinsic::step, flat},
      {Intrinsic::frac, [](P p) { return p.d[0]; }},
      {Intrinsic::abs, [](P p) {
        return p.d[0] * apply(Intrinsic::sign, p.x); }},
      {Intrinsic::min, minRule},
      {Intrinsic::max, maxRule},
      {Intrinsic::clamp, clampRule},
      {Intrinsic::saturate, [](P p) {
        return select((p.x[0] >= 0) & (p.x[0] <= 1), p.d[0], {}); }},
      {Intrinsic::smoothstep, smoothstepRule},
      {Intrinsic::lerp, [](P p) {
        return p.d[0] * (1 - p.x[2]) + p.d[1] * p.x[2] +
               p.d[2] * (p.x[1] - p.x[0]); }},
      {Intrinsic::fma, [](P p) {
        return p.d[0] * p.x[1] + p.x[0] * p.d[1] + p.d[2]; }},

      {Intrinsic::dot, [](P p) {
        return dotRule(p.x[0], p.d[0], p.x[1], p.d[1]); }},
      {Intrinsic::length, [](P p) {
        return dot(p.d[0], p.x[0]) * reciprocalOrZero(p.y); }},
      {Intrinsic::distance, [](P p) {
        return dot(p.d[0] - p.d[1], p.x[0] - p.x[1]) * reciprocalOrZero(p.y); }},
      {Intrinsic::normalize, normalizeRule},
      {Intrinsic::cross, [](P p) {
        return product(p, crossByComponent, Intrinsic::cross); }},
      {Intrinsic::reflect, reflectRule},
      {Intrinsic::refract, refractRule},
      {Intrinsic::faceforward, [](P p) {
        return select(dot(p.x[2], p.x[1]) < 0, p.d[0], -p.d[0]); }},
      {Intrinsic::determinant, determinantRule},
      {Intrinsic::narrowGradient, [](P p) { return p.d[0]; }},
      {Intrinsic::transpose, [](P p) {
        return apply(Intrinsic::transpose, p.y.getType(), p.d); }},
      {Intrinsic::mul_matrix_vector, [](P p) {
        return product(p, matrixTimesVector, Intrinsic::mul_matrix_vector); }},
      {Intrinsic::mul_vector_matrix, [](P p) {
        return product(p, vectorTimesMatrix, Intrinsic::mul_vector_matrix); }},
      {Intrinsic::mul_matrix_matrix, [](P p) {
        return product(p, matrixTimesMatrix, Intrinsic::mul_matrix_matrix); }},
      // clang-format on
  };
  const auto *row = llvm::find_if(
      rules, [&](const auto &entry) { return entry.first == intrinsic; });
  return row == std::end(rules) ? nullptr : row->second;
}

static Rule findRule(Operation *op) {
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
    return findIntrinsicRule(intrinsic.getIntrinsic());
  if (isa<NegOp>(op))
    return [](P p) { return -p.d[0]; };
  if (isa<AddOp>(op))
    return [](P p) { return p.d[0] + p.d[1]; };
  if (isa<SubOp>(op))
    return [](P p) { return p.d[0] - p.d[1]; };
  if (isa<MulOp>(op))
    return [](P p) { return p.d[0] * p.x[1] + p.x[0] * p.d[1]; };
  if (isa<DivOp>(op))
    return [](P p) { return (p.d[0] - p.y * p.d[1]) / p.x[1]; };
  if (isa<RemOp>(op))
    return [](P p) {
      return p.d[0] - p.d[1] * apply(Intrinsic::trunc, p.x[0] / p.x[1]);
    };
  return nullptr;
}

/// Finds where `op` turns an infinity into a finite result, so that its slope
/// is taken to be zero. An infinite quotient counts only as the argument of an
/// exponential: 1 / (1 / x) still has the slope 1 at 0.
static Term findSaturation(Operation *op, P p, const Infinities &infinities) {
  auto whereOverflowed = [&](unsigned operand) {
    return infinities.mayOverflow(op->getOperand(operand))
               ? isInfinite(p.x[operand])
               : Term();
  };
  if (isa<DivOp>(op))
    return whereOverflowed(1);
  if (!isa<IntrinsicOp>(op))
    return {};
  Intrinsic::ID intrinsic = cast<IntrinsicOp>(op).getIntrinsic();
  if (intrinsic == Intrinsic::atan || intrinsic == Intrinsic::rsqrt)
    return whereOverflowed(0);
  if (intrinsic == Intrinsic::atan2 &&
      infinities.mayOverflow(op->getOperand(0)))
    return isInfinite(p.x[0]) | isInfinite(p.x[1]);
  if (intrinsic == Intrinsic::atan2)
    return whereOverflowed(1);
  if (intrinsic == Intrinsic::pow &&
      llvm::any_of(op->getOperands(), [&](Value operand) {
        return infinities.mayOverflow(operand);
      }))
    return equal(p.y, 0) & isInfinite(p.x[0] + p.x[1]);
  if (!infinities.mayBeInfinite(op->getOperand(0)))
    return {};
  if (intrinsic == Intrinsic::exp || intrinsic == Intrinsic::exp2)
    return equal(p.y, 0);
  return intrinsic == Intrinsic::tanh ? isInfinite(p.x[0]) : Term();
}

Linearization autodiff::applyRule(Builder &builder, Operation *op,
                                  Operation *copy, ArrayRef<Value> tangents,
                                  const Infinities &infinities, RuleUse use) {
  Point point{{}, {}, widen(builder, copy->getResult(0)), use};
  for (auto [operand, tangent] : llvm::zip(copy->getOperands(), tangents)) {
    point.x.push_back(widen(builder, operand));
    point.d.emplace_back(builder, tangent);
  }
  Term tangent = findRule(op)(point);
  return {tangent, findSaturation(op, point, infinities)};
}

bool autodiff::hasRule(Operation *op) { return findRule(op) != nullptr; }

bool autodiff::isPiecewiseConstant(Operation *op) {
  return isa<IntrinsicOp>(op) && findRule(op) == flat;
}
