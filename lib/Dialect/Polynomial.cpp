// Compile-time integers in canonical form.
//
// Factors and monomials are ordered by their text, because an order by address
// would differ from run to run. Coefficients wrap, as the target's integers do.

#include "ShaderDialect/Dialect/Attributes.h"

#include "ShaderDialect/Support/Polynomial.h"
#include "Syntax.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::slangir;

using Polynomial = shader::Polynomial<Attribute>;

static Polynomial toPolynomial(Attribute integer) {
  if (auto constant = dyn_cast<IntegerAttr>(integer))
    return {{{static_cast<uint64_t>(constant.getValue().getSExtValue()), {}}}};
  auto attribute = dyn_cast<PolynomialAttr>(integer);
  if (!attribute)
    return {{{1, {integer}}}};
  Polynomial sum;
  for (auto [coefficient, monomial] :
       llvm::zip(attribute.getCoefficients(), attribute.getMonomials()))
    sum.terms.push_back(
        {static_cast<uint64_t>(coefficient), llvm::to_vector<2>(monomial)});
  return sum;
}

/// The simplest attribute for `sum`.
static Attribute fromPolynomial(MLIRContext *context, Polynomial sum) {
  DenseMap<Attribute, std::string> texts;
  for (const auto &term : sum.terms)
    for (Attribute factor : term.factors)
      if (auto [text, isNew] = texts.try_emplace(factor); isNew)
        llvm::raw_string_ostream(text->second) << factor;
  sum.canonicalize([&](Attribute lhs, Attribute rhs) {
    return texts.at(lhs) < texts.at(rhs);
  });

  SmallVector<int64_t> coefficients;
  SmallVector<ArrayAttr> monomials;
  for (const auto &[coefficient, factors] : sum.terms) {
    coefficients.push_back(static_cast<int64_t>(coefficient));
    monomials.push_back(ArrayAttr::get(context, factors));
  }
  if (monomials.empty() || monomials[0].empty())
    return getCompileTimeInteger(context,
                                 monomials.empty() ? 0 : coefficients[0]);
  if (monomials.size() == 1 && coefficients[0] == 1 && monomials[0].size() == 1)
    return monomials[0][0];
  return PolynomialAttr::get(context, coefficients, monomials);
}

IntegerAttr slangir::getCompileTimeInteger(MLIRContext *context,
                                           int64_t value) {
  return IntegerAttr::get(IntegerType::get(context, 64), value);
}

bool slangir::mayBeCompileTimeInteger(Attribute value) {
  if (auto integer = dyn_cast<IntegerAttr>(value))
    return integer.getType().isSignlessInteger(64);
  return isa<ParamAttr, PolynomialAttr, ApplyAttr, LookupAttr, InstanceAttr>(
      value);
}

Attribute slangir::addIntegers(Attribute lhs, Attribute rhs) {
  return fromPolynomial(lhs.getContext(),
                        toPolynomial(lhs) + toPolynomial(rhs));
}

Attribute slangir::multiplyIntegers(Attribute lhs, Attribute rhs) {
  return fromPolynomial(lhs.getContext(),
                        toPolynomial(lhs) * toPolynomial(rhs));
}

Attribute PolynomialAttr::parse(AsmParser &parser, Type) {
  if (parser.parseLess())
    return {};
  Attribute sum = getCompileTimeInteger(parser.getContext(), 0);
  do {
    Attribute product = getCompileTimeInteger(parser.getContext(), 1);
    do {
      SMLoc location = parser.getCurrentLocation();
      Attribute factor;
      if (parseGenericArgument(parser, factor))
        return {};
      if (!mayBeCompileTimeInteger(factor)) {
        parser.emitError(location) << "expected a compile-time integer";
        return {};
      }
      product = multiplyIntegers(product, factor);
    } while (succeeded(parser.parseOptionalStar()));
    sum = addIntegers(sum, product);
  } while (succeeded(parser.parseOptionalPlus()));
  return parser.parseGreater() ? Attribute() : sum;
}

void PolynomialAttr::print(AsmPrinter &printer) const {
  auto printTerm = [&](const shader::Monomial<Attribute> &term) {
    llvm::ListSeparator times(" * ");
    if (term.coefficient != 1 || term.factors.empty())
      printer << StringRef(times) << static_cast<int64_t>(term.coefficient);
    for (Attribute factor : term.factors)
      printer << StringRef(times) << factor;
  };
  printer << '<';
  llvm::interleave(toPolynomial(*this).terms, printer, printTerm, " + ");
  printer << '>';
}
