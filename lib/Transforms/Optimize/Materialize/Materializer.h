// Puts one function's arrays into variables.
//
// Each SSA version of an array has a place in memory. An op that makes a new
// version reuses the old one's place if it is the last use, and copies it if
// not. A chain of inserts through branches and loops thus stores to one `var`.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_MATERIALIZE_MATERIALIZER_H
#define SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_MATERIALIZE_MATERIALIZER_H

#include "ArrayLiveness.h"
#include "ReferenceSignature.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::slangir {

/// What the functions of a module share.
struct MaterializeContext {
  explicit MaterializeContext(ModuleOp module);
  /// The private global that holds `constant`.
  GlobalOp getTable(ConstantOp constant);

  SymbolTable symbols;
  DenseMap<StringAttr, ReferenceSignature> signatures;
  DenseMap<std::pair<Type, Attribute>, GlobalOp> tables;
};

class Materializer {
public:
  Materializer(FuncOp function, MaterializeContext &context);
  void run();

private:
  /// Where an array is. Without an entry, it is only in its SSA value.
  struct Home {
    Value place;
    /// Whether `place` is a whole variable that only this value occupies.
    bool isOwned = false;
    /// Without a place, the SSA value that stands for it.
    Value copy;
  };
  using Transfer = std::pair<Value, Value>;

  void convertParameters();
  void visitBlock(Block &block);
  void visit(Operation *op);
  void visitExtract(ExtractOp op);
  void visitInsert(InsertOp op);
  void visitCall(CallOp op);
  void visitReturn(ReturnOp op);
  void visitLoop(LoopOp op);
  void assignResults(Operation *op);
  void removeReplaced();

  Value createVariable(Type type, Value namesake);
  Value getPlace(Value value);
  Value takePlace(OpOperand &operand, Value namesake);
  Value read(Value value);
  void write(Value value, Value place);
  void transfer(ArrayRef<Transfer> transfers);
  void define(Value value, Value variable);

  FuncOp function;
  MaterializeContext &context;
  const ReferenceSignature &signature;
  ArrayLiveness liveness;
  ExitMap exits;
  OpBuilder builder;
  /// The location of the op being visited.
  Location loc;
  DenseMap<Value, Home> homes;
  /// The function's new parameters.
  SmallVector<Value> parameters;
  /// The ops stay until the walk ends, since liveness refers to them.
  SmallVector<Operation *> replaced, regionOps;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_MATERIALIZE_MATERIALIZER_H
