// Sums of products with 64-bit coefficients that wrap. The checker and the
// dialect both keep compile-time integers in this form, with their own factors.

#ifndef SHADERDIALECT_SUPPORT_POLYNOMIAL_H
#define SHADERDIALECT_SUPPORT_POLYNOMIAL_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace shader {

template <typename Factor>
struct Monomial {
  uint64_t coefficient;
  llvm::SmallVector<Factor, 2> factors;
};

template <typename Factor>
struct Polynomial {
  llvm::SmallVector<Monomial<Factor>, 4> terms;

  Polynomial operator+(Polynomial other) const {
    other.terms.append(terms);
    return other;
  }

  Polynomial operator*(const Polynomial &other) const {
    Polynomial product;
    for (const auto &[coefficient, factors] : terms)
      for (Monomial<Factor> term : other.terms) {
        term.coefficient *= coefficient;
        term.factors.append(factors);
        product.terms.push_back(std::move(term));
      }
    return product;
  }

  /// Sorts the factors and the terms, merges like terms and drops those that
  /// cancel, so that equal polynomials look alike. The constant comes last.
  void canonicalize(llvm::function_ref<bool(Factor, Factor)> less) {
    for (Monomial<Factor> &term : terms)
      llvm::sort(term.factors, less);
    llvm::sort(terms, [&](const auto &lhs, const auto &rhs) {
      auto [left, right] = llvm::mismatch(lhs.factors, rhs.factors);
      return left != lhs.factors.end() &&
             (right == rhs.factors.end() || less(*left, *right));
    });
    for (size_t i = 1; i < terms.size(); ++i)
      if (terms[i - 1].factors == terms[i].factors)
        terms[i].coefficient += std::exchange(terms[i - 1].coefficient, 0);
    llvm::erase_if(terms, [](const auto &term) { return !term.coefficient; });
  }
};

} // namespace shader

#endif // SHADERDIALECT_SUPPORT_POLYNOMIAL_H
