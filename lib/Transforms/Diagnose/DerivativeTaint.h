// Follows derivatives forward through one function, before specialization.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_DIAGNOSE_DERIVATIVETAINT_H
#define SHADERDIALECT_LIB_TRANSFORMS_DIAGNOSE_DERIVATIVETAINT_H

#include "ShaderDialect/Transforms/Diagnose/ForwardFlow.h"

#include "llvm/ADT/SetVector.h"

namespace mlir::slangir::diagnose {

/// A direct or indirect call, with its callee if that is known.
struct CallSite {
  Operation *op;
  ValueRange arguments;
  DerivativeFlow flow;
  /// Null for a requirement or a derivative.
  FuncOp callee;

  /// The parameter that takes an argument, or null if it is not known.
  ParameterAttr getParameter(size_t index) const;
  bool isNoDiff(size_t index) const;
  /// Whether the parameter is `no_diff` only because of its type.
  bool hasPlainType(size_t index) const;
  bool dropsResult() const;
  StringRef getName() const;
};

/// Says which types and variables of one function can hold a derivative.
class DerivativeScope {
public:
  DerivativeScope(FuncOp function, SymbolTable &symbols);

  enum class Place : uint8_t {
    Holds,
    /// Declared `no_diff`, so dropping the derivative of a store is intended.
    Detaches,
    Loses,
  };
  Place classify(Value ref) const;
  /// Whether `type` is `IDifferentiable`, or a pack with such an element.
  bool hasDifferential(Type type) const;
  /// Also true of a container such as `Tuple<float, int>`, which holds a
  /// derivative only until it leaves the function.
  bool isDifferentiable(Type type) const;
  bool dropsArgument(const CallSite &call, size_t index) const;
  std::optional<CallSite> getCall(Operation *op) const;

  FuncOp function;
  SmallVector<ParameterAttr> parameters;

private:
  SymbolTable &symbols;
  DenseSet<Type> annotated;
};

/// A taint analysis, in which a variable's bit is set if it may be tainted.
/// Subclasses choose the sources of the taint, and check where it arrives.
class DerivativeTaint : public ForwardFlow {
public:
  explicit DerivativeTaint(const DerivativeScope &scope) : scope(scope) {}

protected:
  /// Called where a tainted value is stored.
  virtual void visitTaintedStore(StoreOp store) = 0;
  /// Says whether the results and the outputs of a call are tainted.
  virtual bool visitCall(const CallSite &call, bool hasTaintedInput) = 0;
  virtual void visitReturn(ReturnOp op) {}

  /// For a reference, whether the value that it refers to is tainted.
  bool isTainted(Value value) const;
  void taint(Value value);

  const DerivativeScope &scope;

private:
  void visit(Operation *op) override;
  void write(Value ref, bool isTainted);
  void passThrough(const CallSite &call);

  DenseSet<Value> tainted;
};

} // namespace mlir::slangir::diagnose

#endif // SHADERDIALECT_LIB_TRANSFORMS_DIAGNOSE_DERIVATIVETAINT_H
