// A table in groupshared memory, which a workgroup fills when it starts.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_TABLES_TABLE_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_TABLES_TABLE_H

#include "ShaderDialect/Dialect/ResourceOps.h"
#include "SharedWork.h"

#include <map>

namespace mlir::slangir {

/// It serves loops with the same number of rows. Columns that they compute in
/// the same way are held once.
class Table {
public:
  /// `b` is in the loop that fills the table, where a thread computes `row`.
  Table(const ImplicitLocOpBuilder &b, Value row, uint64_t rows)
      : b(b), row(row), rows(rows) {}

  /// Takes on the columns of `work`, unless that would exceed `mostBytes`.
  bool add(const SharedWork &work, uint64_t mostBytes);
  uint64_t getBytes() const;
  /// Declares the memory, stores each row, and makes the loops read theirs.
  void finish(SymbolTable &symbols, FuncOp entryPoint);

private:
  /// Where a scalar is in its row. Booleans share words: each is true if the
  /// bit of its `mask` is clear, which takes LLVM one instruction less to test.
  struct Cell {
    unsigned word;
    uint32_t mask = 0;
  };
  struct Layout {
    /// For each column that the filling loop computes, a cell for each scalar.
    llvm::MapVector<Value, SmallVector<Cell, 4>> cells;
    unsigned words = 0;
    Cell nextFlag = {0, 0};
  };
  struct Reader {
    const SharedWork *work;
    DenseMap<Value, Value> copies;
  };

  Value getWord(int64_t value);
  Value copy(Value value, Reader &reader);
  Value copyCounter(BlockArgument counter, Reader &reader);
  Value cloneSafely(Operation *op, ValueRange operands);
  Value loadIfInBounds(Value ref, BufferRefOp element);
  void place(Value column);
  Value accessQuad(unsigned quad, Value ownRow);
  void storeRow();
  void read(const Reader &reader);

  ImplicitLocOpBuilder b;
  Value row;
  uint64_t rows;
  Layout layout;
  SmallVector<Reader, 2> readers;
  /// The ops of the filling loop, by their kind and operands.
  std::map<SmallVector<const void *>, Value> computed;
  /// The first four words of every row, then the next four, and so on; and the
  /// words that are left over. One array takes fewer registers than many.
  GlobalOp quads, rest;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_TABLES_TABLE_H
