// Looks up instructions and enumerants.

#include "ShaderDialect/Dialect/SPIRVExtras/Grammar.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace mlir::spirv;
using namespace mlir::spirv::extras;

#include "Grammar.inc"

template <typename Row, typename Predicate>
static const Row *findRow(ArrayRef<Row> rows, Predicate matches) {
  const Row *row = find_if(rows, matches);
  return row == rows.end() ? nullptr : row;
}

template <typename Row>
static const Row *findSorted(ArrayRef<Row> rows, StringRef name) {
  const Row *row = partition_point(
      rows, [&](const Row &other) { return other.name < name; });
  return row != rows.end() && row->name == name ? row : nullptr;
}

ArrayRef<EnumerantInfo> extras::getEnumerants(StringRef category) {
  const EnumerantInfo *first =
      partition_point(enumerants, [&](const EnumerantInfo &row) {
        return row.category < category;
      });
  return {first, std::partition_point(first, std::end(enumerants),
                                      [&](const EnumerantInfo &row) {
                                        return row.category == category;
                                      })};
}

bool InstructionInfo::takesIds(size_t count) const {
  for (auto [kind, quantifier, category] : operands) {
    if (count == 0)
      return quantifier != Quantifier::One;
    if (kind == OperandKind::Literal)
      return false;
    count = quantifier == Quantifier::Any ? 0 : count - 1;
  }
  return count == 0;
}

const InstructionInfo *extras::lookupInstruction(StringRef name) {
  return findSorted(ArrayRef(instructions), name);
}

const InstructionInfo *extras::lookupInstruction(uint32_t opcode) {
  return findRow(ArrayRef(instructions), [&](const InstructionInfo &row) {
    return row.code == opcode && !row.isExtended;
  });
}

const EnumerantInfo *extras::lookupEnumerant(StringRef category,
                                             StringRef name) {
  return findSorted(getEnumerants(category), name);
}

const EnumerantInfo *extras::lookupQualifiedEnumerant(StringRef name) {
  return findRow(ArrayRef(enumerants), [&](const EnumerantInfo &row) {
    StringRef rest = name;
    return rest.consume_front(row.category) && rest.consume_front(row.name) &&
           (rest.empty() || rest == "Mask");
  });
}
