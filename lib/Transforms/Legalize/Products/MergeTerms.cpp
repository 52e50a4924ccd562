// Merges the terms of a block into larger products.

#include "MergeTerms.h"

#include "ShaderDialect/Dialect/Precision.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

#include <map>

using namespace mlir;
using namespace mlir::slangir;

using Line = ArrayRef<const Term *>;

/// How many of the first `terms` are alike and evenly spaced.
static size_t measureLine(Line terms) {
  if (terms.size() < 2)
    return terms.size();
  auto getStep = [&](size_t index) {
    return getDistance(terms[index - 1]->place.first,
                       terms[index]->place.first);
  };
  LinearIndex step = getStep(1);
  size_t length = 1;
  for (; length < std::min(terms.size(), longestSide); ++length) {
    MatrixPlace moved = terms.front()->place;
    moved.first = terms[length]->place.first;
    if (moved != terms[length]->place || !areEqual(getStep(length), step) ||
        terms[length]->isRounded != terms.front()->isRounded ||
        terms[length]->skipsZeros != terms.front()->skipsZeros)
      break;
  }
  return areEqual(step, {}) ? 1 : length;
}

std::optional<MatrixPlace> slangir::findRow(ArrayRef<Term> terms) {
  if (measureLine(llvm::to_vector(llvm::make_pointer_range(terms))) !=
      terms.size())
    return std::nullopt;
  MatrixPlace row = terms.front().place;
  row.columns = std::ssize(terms);
  if (terms.size() > 1)
    row.columnStep = getDistance(row.first, terms[1].place.first);
  return row;
}

/// The lines among the terms that have one block, one buffer and one key. A
/// term with an empty key is in none.
static SmallVector<SmallVector<const Term *>>
findLines(ArrayRef<Term> terms, size_t fewest,
          function_ref<SmallVector<Value, 1>(const Term &)> getKey) {
  std::map<SmallVector<const void *>, size_t> numbers;
  SmallVector<SmallVector<const Term *>> groups, lines;
  for (const Term &term : terms) {
    SmallVector<const void *> key;
    for (Value value : getKey(term))
      key.push_back(value.getAsOpaquePointer());
    if (key.empty())
      continue;
    key.append({term.op->getBlock(), term.place.buffer.getAsOpaquePointer(),
                term.op->getName().getAsOpaquePointer()});
    auto [known, isNew] = numbers.try_emplace(std::move(key), groups.size());
    (isNew ? groups.emplace_back() : groups[known->second]).push_back(&term);
  }
  for (SmallVector<const Term *> &group : groups) {
    llvm::sort(group, [](const Term *lhs, const Term *rhs) {
      return std::pair(getRank(lhs->place.first), lhs) <
             std::pair(getRank(rhs->place.first), rhs);
    });
    for (Line rest = group; rest.size() >= fewest;) {
      size_t length = measureLine(rest);
      if (length >= fewest)
        lines.emplace_back(rest.take_front(length));
      rest = rest.drop_front(length >= fewest ? length : 1);
    }
  }
  return lines;
}

/// The first and the last of each line, in the order of their block. Asking
/// after each change would number the whole block again.
static SmallVector<std::pair<const Term *, const Term *>>
findEnds(ArrayRef<SmallVector<const Term *>> lines) {
  return llvm::map_to_vector(lines, [](Line line) {
    auto [first, last] =
        std::ranges::minmax(line, [](const Term *lhs, const Term *rhs) {
          return lhs->op->isBeforeInBlock(rhs->op);
        });
    return std::pair(first, last);
  });
}

static Operation *buildBefore(Operation *op, const Term &term) {
  ImplicitLocOpBuilder b(withoutValueNames(op->getLoc()), op);
  return term.build(b, term.rows.front().getType());
}

static void eraseTerms(ArrayRef<SmallVector<const Term *>> lines) {
  for (Line line : lines)
    for (const Term *term : line)
      term->op->erase();
}

AddOp slangir::getOnlySum(Value value) {
  auto sum = value.hasOneUse() ? dyn_cast<AddOp>(*value.user_begin()) : nullptr;
  return sum && !isPrecise(sum) && sum->getBlock() == value.getParentBlock()
             ? sum
             : nullptr;
}

/// The last of the additions that `value` goes through.
static Value findTotal(Value value, DenseMap<Value, Value> &totals) {
  SmallVector<Value> path;
  for (AddOp sum; !totals.contains(value) && (sum = getOnlySum(value));
       value = sum)
    path.push_back(value);
  value = totals.lookup_or(value, value);
  for (Value part : path)
    totals[part] = value;
  return value;
}

Value slangir::getOtherAddend(AddOp sum, Value value) {
  return sum.getLhs() == value ? sum.getRhs() : sum.getLhs();
}

static void bypass(AddOp sum, Value kept) {
  sum.replaceAllUsesWith(kept);
  sum.erase();
}

void slangir::joinColumns(ArrayRef<Term> terms, size_t fewest) {
  DenseMap<Value, Value> totals;
  auto lines = findLines(terms, fewest, [&](const Term &term) {
    if (term.columns.size() != 1)
      return SmallVector<Value, 1>();
    return llvm::map_to_vector<1>(term.rows, [&](Value row) {
      return term.isOuter() ? row : findTotal(row, totals);
    });
  });
  auto ends = findEnds(lines);
  SmallVector<Operation *> built;
  for (auto [line, end] : llvm::zip(lines, ends)) {
    Term joined = *line.front();
    joined.place.columns = std::ssize(line);
    joined.place.columnStep =
        getDistance(joined.place.first, line[1]->place.first);
    joined.columns = llvm::map_to_vector<1>(
        line, [](const Term *term) { return term->columns.front(); });
    built.push_back(buildBefore(end.second->op, joined));
  }
  // Only now, since one line's results may be another's inputs.
  for (auto [line, end, product] : llvm::zip(lines, ends, built)) {
    for (const Term *term : line)
      if (term != end.second && !term->isOuter())
        for (Value row : term->rows)
          bypass(getOnlySum(row), getOtherAddend(getOnlySum(row), row));
    for (auto [row, result] :
         llvm::zip(end.second->rows, product->getResults())) {
      Value(row).replaceAllUsesWith(result);
      AddOp sum = getOnlySum(result);
      if (sum && isZeroValue(getOtherAddend(sum, result)))
        bypass(sum, result);
    }
  }
  eraseTerms(lines);
}

void slangir::stackRows(ArrayRef<Term> terms, size_t fewest) {
  auto lines = findLines(terms, fewest, [](const Term &term) {
    return term.rows.size() == 1 ? term.columns : SmallVector<Value, 1>();
  });
  auto ends = findEnds(lines);
  SmallVector<std::pair<Value, Value>> results;
  for (auto [line, end] : llvm::zip(lines, ends)) {
    Term stacked = *line.front();
    stacked.place.rows = std::ssize(line);
    stacked.place.rowStep =
        getDistance(stacked.place.first, line[1]->place.first);
    stacked.rows = llvm::map_to_vector<1>(
        line, [](const Term *term) { return term->rows.front(); });
    // Results must come before their uses, and factors before the addition.
    Operation *product =
        buildBefore((stacked.isOuter() ? end.second : end.first)->op, stacked);
    for (auto [row, result] : llvm::zip(stacked.rows, product->getResults()))
      results.emplace_back(row, result);
  }
  for (auto [row, result] : results)
    row.replaceAllUsesWith(result);
  eraseTerms(lines);
}
