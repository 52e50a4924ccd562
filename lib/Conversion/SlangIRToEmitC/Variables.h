// Takes a function out of SSA form: gives a variable to each value that is not
// folded into an expression.
//
// A value takes over the variable of one that has died, where both came from
// one variable of the source. That turns
//
//     %sum2 = if %c { yield (%sum + %x) } else { yield %sum }
//
// back into `if (c) { sum += x; }`.

#ifndef SHADERDIALECT_LIB_CONVERSION_SLANGIRTOEMITC_VARIABLES_H
#define SHADERDIALECT_LIB_CONVERSION_SLANGIRTOEMITC_VARIABLES_H

#include "Folding.h"

#include "llvm/ADT/ScopedHashTable.h"

#include <deque>

namespace mlir::slangir::to_emitc {

struct Variable {
  /// Null for a temporary.
  StringAttr name;
  Type type;
};

class Variables {
public:
  Variables(FuncOp function, const Folding &folding);

  /// Null for a folded value, a parameter or a reference.
  const Variable *get(Value value) const { return assigned.lookup(value); }

private:
  void visit(Block &block);
  void visit(Operation *op);
  void visitLoop(LoopOp loop);
  void assignResult(OpResult result, ArrayRef<Value> related);
  bool canTake(Variable *variable, Value value, Operation *op) const;
  void assign(Value value, Variable *variable);

  const Folding &folding;
  std::deque<Variable> storage;
  DenseMap<Value, Variable *> assigned;
  /// The variables in scope, each with the value in it; null once that is dead.
  llvm::ScopedHashTable<Variable *, Value> holders;
  llvm::ScopedHashTable<StringAttr, Variable *> byName;
};

} // namespace mlir::slangir::to_emitc

#endif // SHADERDIALECT_LIB_CONVERSION_SLANGIRTOEMITC_VARIABLES_H
