// Takes a function out of SSA form: gives a variable to each value that is not
// folded into an expression.
//
// A value takes over the variable of one that has died, where both came from
// one variable of the source. That turns
//
//     %sum2 = if %c { yield (%sum + %x) } else { yield %sum }
//
// back into `if (c) { sum += x; }`.

#ifndef SHADERDIALECT_CONVERSION_SLANGIRTOEMITC_VARIABLES_H
#define SHADERDIALECT_CONVERSION_SLANGIRTOEMITC_VARIABLES_H

#include "ShaderDialect/Conversion/SlangIRToEmitC/Folding.h"

#include "llvm/ADT/ScopedHashTable.h"

#include <deque>

namespace mlir::slangir::to_emitc {

struct Variable {
  /// Null for a temporary.
  StringAttr name;
  Type type;
  /// The reference parameter that this variable is, or null.
  Value parameter;
  /// Whether it holds more than one value in its life.
  bool isShared = false;
  /// Whether one of those is the result of a precise op.
  bool isPrecise = false;
};

class Variables {
public:
  Variables(FuncOp function, const Folding &folding);

  /// Null for a folded value or a parameter. A reference has a variable only if
  /// it carries a value through a call, or into and out of this function.
  const Variable *get(Value value) const;
  /// Whether assigning `value` to `variable` would change nothing.
  bool isIn(Value value, const Variable *variable) const;

private:
  void visit(Block &block);
  void visit(Operation *op);
  void visitLoop(LoopOp loop);
  void visitStore(StoreOp store);
  bool visitLoad(LoadOp load);
  void assignResult(OpResult result, ArrayRef<Value> related);
  void absorbBranches(OpResult result);
  bool canTake(Variable *variable, Value value, Operation *op) const;
  void assign(Value value, Variable *variable);
  Variable *find(Value value) const;

  const Folding &folding;
  std::deque<Variable> storage;
  DenseMap<Value, Variable *> assigned;
  /// The variables of inner blocks that turned out to be outer ones.
  mutable DenseMap<Variable *, Variable *> absorbed;
  /// The variables in scope, each with the value in it; null once that is dead.
  llvm::ScopedHashTable<Variable *, Value> holders;
  llvm::ScopedHashTable<StringAttr, Variable *> byName;
  /// Whether a parameter's last store would overwrite a live value.
  bool clobbersParameter = false;
};

} // namespace mlir::slangir::to_emitc

#endif // SHADERDIALECT_CONVERSION_SLANGIRTOEMITC_VARIABLES_H
