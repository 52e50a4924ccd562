// Compile-time integers in canonical form.
//
// Factors and monomials are ordered by their text, because an order by address
// would differ from run to run. Coefficients wrap, as the target's integers do.

#include "ShaderDialect/Dialect/Attributes.h"

#include "Syntax.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace mlir;
using namespace mlir::slangir;

static std::string getText(Attribute attr) {
  std::string text;
  llvm::raw_string_ostream(text) << attr;
  return text;
}

namespace {
struct Term {
  uint64_t coefficient;
  ArrayAttr monomial;
};
} // namespace

static SmallVector<Term> getTerms(Attribute integer) {
  MLIRContext *context = integer.getContext();
  if (auto constant = dyn_cast<IntegerAttr>(integer))
    return {{static_cast<uint64_t>(constant.getValue().getSExtValue()),
             ArrayAttr::get(context, {})}};
  auto polynomial = dyn_cast<PolynomialAttr>(integer);
  if (!polynomial)
    return {{1, ArrayAttr::get(context, integer)}};
  SmallVector<Term> terms;
  for (auto [coefficient, monomial] :
       llvm::zip(polynomial.getCoefficients(), polynomial.getMonomials()))
    terms.push_back({static_cast<uint64_t>(coefficient), monomial});
  return terms;
}

/// The simplest attribute for the sum of `terms`.
static Attribute getSum(MLIRContext *context, ArrayRef<Term> terms) {
  uint64_t constant = 0;
  std::map<std::string, Term> merged;
  for (const Term &term : terms) {
    if (term.monomial.empty())
      constant += term.coefficient;
    else
      merged.try_emplace(getText(term.monomial), Term{0, term.monomial})
          .first->second.coefficient += term.coefficient;
  }

  SmallVector<int64_t> coefficients;
  SmallVector<ArrayAttr> monomials;
  for (const Term &term : llvm::make_second_range(merged)) {
    if (term.coefficient == 0)
      continue;
    coefficients.push_back(term.coefficient);
    monomials.push_back(term.monomial);
  }
  if (monomials.empty())
    return getCompileTimeInteger(context, constant);
  if (constant != 0) {
    coefficients.push_back(constant);
    monomials.push_back(ArrayAttr::get(context, {}));
  }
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
  SmallVector<Term> terms = getTerms(lhs);
  terms.append(getTerms(rhs));
  return getSum(lhs.getContext(), terms);
}

Attribute slangir::multiplyIntegers(Attribute lhs, Attribute rhs) {
  SmallVector<Term> products;
  for (const Term &left : getTerms(lhs)) {
    for (const Term &right : getTerms(rhs)) {
      auto factors = llvm::to_vector(left.monomial);
      llvm::append_range(factors, right.monomial);
      llvm::sort(factors, [](Attribute a, Attribute b) {
        return getText(a) < getText(b);
      });
      products.push_back({left.coefficient * right.coefficient,
                          ArrayAttr::get(lhs.getContext(), factors)});
    }
  }
  return getSum(lhs.getContext(), products);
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
  auto printTerm = [&](const Term &term) {
    llvm::ListSeparator times(" * ");
    if (term.coefficient != 1 || term.monomial.empty())
      printer << StringRef(times) << static_cast<int64_t>(term.coefficient);
    for (Attribute factor : term.monomial)
      printer << StringRef(times) << factor;
  };
  printer << '<';
  llvm::interleave(getTerms(*this), printer, printTerm, " + ");
  printer << '>';
}
