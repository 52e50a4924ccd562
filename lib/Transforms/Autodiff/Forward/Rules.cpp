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
using P = const Point &;
} // namespace

static Term square(Term x) { return x * x; }
static Term rsqrt(Term x) { return apply("rsqrt", x); }
static Term reciprocalOrZero(Term x) { return select(x > 0, 1 / x, 0); }

//===----------------------------------------------------------------------===//
// Elementwise functions
//===----------------------------------------------------------------------===//

static Term sqrtRule(P p) {
  // The slope at 1e-7 stands in for the infinite one at zero, so that the
  // derivative of sqrt(dot(v, v)) at the origin is zero and not NaN.
  constexpr double slopeAtZero = 1581.1388300841897;
  return p.d[0] * select(p.x[0] > 0, 0.5 / p.y, slopeAtZero);
}

static Term powRule(P p) {
  Term base = p.x[0];
  Term exponent = p.x[1];
  // Targets leave pow(0, 0) undefined, and pow(0, -1) is infinite. A positive
  // base must keep the power, or its second derivative would lose the exponent.
  Term isPositive = base > 0;
  Term isLinear = equal(exponent, 0) | equal(exponent, 1);
  Term isSpecial = isLinear & !isPositive;
  Term lower = select(isSpecial, 1, apply("pow", {base, exponent - 1}));
  Term byBase = p.d[0] * (exponent * lower);
  return byBase + p.d[1] * select(isPositive, p.y * apply("log", base), 0);
}

/// The derivative of a minimum or maximum. The operands share a tie equally.
static Term choose(P p, Term first, Term second) {
  Term share = select(first & second, p.x[0].constant(0.5), 1);
  Term fromFirst = select(first, p.d[0], {});
  return (fromFirst + select(second, p.d[1], {})) * share;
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
  Term raised = select(p.x[0] >= p.x[1], p.d[0], p.d[1]);
  return select(p.x[0] > p.x[2], p.d[2], raised);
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

/// The product rule, for an intrinsic that is linear in each of two operands.
static Term product(P p, StringRef name) {
  Term first = apply(name, p.y.getType(), {p.d[0], p.x[1]});
  return first + apply(name, p.y.getType(), {p.x[0], p.d[1]});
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
  Term root = apply("sqrt", k);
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
  return apply("determinant", getScalarType(matrix.getType()), construct(rows));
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

static Rule findIntrinsicRule(StringRef name) {
  using std::numbers::ln2;
  static constexpr std::pair<llvm::StringLiteral, Rule> rules[] = {
      // clang-format off
      {"sin", [](P p) { return p.d[0] * apply("cos", p.x); }},
      {"cos", [](P p) { return p.d[0] * -apply("sin", p.x); }},
      {"tan", [](P p) { return p.d[0] * (1 + square(p.y)); }},
      {"asin", [](P p) { return p.d[0] * rsqrt(1 - square(p.x[0])); }},
      {"acos", [](P p) { return p.d[0] * -rsqrt(1 - square(p.x[0])); }},
      {"atan", [](P p) { return p.d[0] / (1 + square(p.x[0])); }},
      {"atan2", [](P p) {
        return (p.d[0] * p.x[1] - p.d[1] * p.x[0]) *
               reciprocalOrZero(square(p.x[0]) + square(p.x[1])); }},
      {"sinh", [](P p) { return p.d[0] * apply("cosh", p.x); }},
      {"cosh", [](P p) { return p.d[0] * apply("sinh", p.x); }},
      {"tanh", [](P p) { return p.d[0] * (1 - square(p.y)); }},
      {"asinh", [](P p) { return p.d[0] * rsqrt(square(p.x[0]) + 1); }},
      {"acosh", [](P p) { return p.d[0] * rsqrt(square(p.x[0]) - 1); }},
      {"atanh", [](P p) { return p.d[0] / (1 - square(p.x[0])); }},

      {"exp", [](P p) { return p.d[0] * p.y; }},
      {"exp2", [](P p) { return p.d[0] * (ln2 * p.y); }},
      {"log", [](P p) { return p.d[0] / p.x[0]; }},
      {"log2", [](P p) { return p.d[0] / (ln2 * p.x[0]); }},
      {"pow", powRule},
      {"sqrt", sqrtRule},
      {"rsqrt", [](P p) { return p.d[0] * (-0.5 * p.y * square(p.y)); }},

      {"floor", flat}, {"ceil", flat}, {"trunc", flat}, {"round", flat},
      {"sign", flat}, {"step", flat},
      {"frac", [](P p) { return p.d[0]; }},
      {"abs", [](P p) { return p.d[0] * apply("sign", p.x); }},
      {"min", minRule},
      {"max", maxRule},
      {"clamp", clampRule},
      {"saturate", [](P p) {
        return select((p.x[0] >= 0) & (p.x[0] <= 1), p.d[0], {}); }},
      {"smoothstep", smoothstepRule},
      {"lerp", [](P p) {
        return p.d[0] * (1 - p.x[2]) + p.d[1] * p.x[2] +
               p.d[2] * (p.x[1] - p.x[0]); }},
      {"fma", [](P p) { return p.d[0] * p.x[1] + p.x[0] * p.d[1] + p.d[2]; }},

      {"dot", [](P p) { return dotRule(p.x[0], p.d[0], p.x[1], p.d[1]); }},
      {"length", [](P p) { return dot(p.d[0], p.x[0]) * reciprocalOrZero(p.y); }},
      {"distance", [](P p) {
        return dot(p.d[0] - p.d[1], p.x[0] - p.x[1]) * reciprocalOrZero(p.y); }},
      {"normalize", normalizeRule},
      {"cross", [](P p) { return product(p, "cross"); }},
      {"reflect", reflectRule},
      {"refract", refractRule},
      {"faceforward", [](P p) {
        return select(dot(p.x[2], p.x[1]) < 0, p.d[0], -p.d[0]); }},
      {"determinant", determinantRule},
      {"transpose", [](P p) { return apply("transpose", p.y.getType(), p.d); }},
      {"mul_matrix_vector", [](P p) { return product(p, "mul_matrix_vector"); }},
      {"mul_vector_matrix", [](P p) { return product(p, "mul_vector_matrix"); }},
      {"mul_matrix_matrix", [](P p) { return product(p, "mul_matrix_matrix"); }},
      // clang-format on
  };
  const auto *row = llvm::find_if(
      rules, [&](const auto &entry) { return entry.first == name; });
  return row == std::end(rules) ? nullptr : row->second;
}

Rule autodiff::findRule(Operation *op) {
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
    return findIntrinsicRule(intrinsic.getIntrinsicName());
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
    return
        [](P p) { return p.d[0] - p.d[1] * apply("trunc", p.x[0] / p.x[1]); };
  return nullptr;
}

bool autodiff::isPiecewiseConstant(Operation *op) {
  return isa<IntrinsicOp>(op) && findRule(op) == flat;
}
