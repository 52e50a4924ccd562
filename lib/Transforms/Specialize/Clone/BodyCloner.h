// Builds the body of an instance by cloning the body of its template.
//
// It substitutes types, resolves function values, unrolls expansions, and keeps
// only the taken region of a branch on a constant. Dispatch.cpp has the part
// that repeats ops for the cases of an existential.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_CLONE_BODYCLONER_H
#define SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_CLONE_BODYCLONER_H

#include "../Specializer.h"

#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir::specialize {

class BodyCloner {
public:
  BodyCloner(Specializer &specializer, Instance &instance);

  LogicalResult run();

private:
  using Values = SmallVector<Value, 4>;

  // BodyCloner.cpp: blocks and control flow.
  LogicalResult cloneBlock(Block &source, Block &target);
  /// Clones the ops of `source` at the builder, and collects what it yields.
  LogicalResult inlineBlock(Block &source, Values &yielded);
  LogicalResult cloneAllButTerminator(Block &source);
  LogicalResult cloneOp(Operation *op);
  LogicalResult cloneConcrete(Operation *op, ArrayRef<Type> types,
                              Values &operands);
  LogicalResult copy(Operation *op, ArrayRef<Type> types, ValueRange operands);
  LogicalResult cloneBranch(ConditionalOpInterface op, ArrayRef<Type> types,
                            Value selector);
  LogicalResult cloneLoop(LoopOp op, ArrayRef<Type> types, ValueRange inits);
  LogicalResult checkAssertions();

  // Values.cpp: packs, globals and compile-time values.
  LogicalResult cloneExpand(ExpandOp op, ArrayRef<Type> types);
  LogicalResult cloneGlobalRef(GlobalRefOp op);
  LogicalResult cloneGenericValue(GenericValueOp op, Type type);
  LogicalResult cloneAssumeType(AssumeTypeOp op, Type type, Value input);
  LogicalResult cloneConstruct(Operation *op, Type type, ValueRange elements);
  /// The path with a constant wherever it steps into a struct.
  FailureOr<Path> getConcretePath(Type whole, ArrayRef<int64_t> staticPath,
                                  ValueRange indices);
  LogicalResult clonePathOp(Operation *op, ArrayRef<int64_t> staticPath,
                            ValueRange operands);

  // Calls.cpp: function values, which exist only at compile time.
  Attribute resolveFunction(Operation *op);
  Attribute resolveDerivative(Operation *op, DerivativeMode mode,
                              DenseBoolArrayAttr active);
  Attribute lookupFunction(Value value);
  /// Clones the arguments of a call, and gives the key of its callee.
  InstanceAttr passArguments(InstanceAttr callee, ValueRange arguments,
                             Values &operands);
  LogicalResult cloneCall(Operation *op, Attribute callee, ValueRange arguments,
                          DerivativeFlowAttr flow);

  // KnownCases.cpp: existentials that need no tag.
  struct KnownCase {
    Case held;
    Value value;
  };
  LogicalResult cloneMakeExistential(MakeExistentialOp op);
  /// Whether `store` gives a variable the only value that it ever has.
  static bool isOnlyAssignment(StoreOp store);
  /// Handles `op` and returns true if it only passes on or opens a known case.
  bool followKnownCase(Operation *op);
  Value buildKnownCase(Value value, const KnownCase &known);

  // Dispatch.cpp: opened existentials.
  using Openings = llvm::SmallSetVector<OpenExistentialOp, 2>;
  /// The `open_existential` ops that `op` depends on and that have no case yet.
  Openings getOpenings(Operation *op);
  /// Returns true if `op` will be cloned at each of its uses instead of here.
  bool defer(Operation *op, const Openings &openings);
  /// Clones `first` and the ops that can share its dispatch; moves past them.
  LogicalResult cloneDispatched(Block::iterator &first,
                                const Openings &openings);
  LogicalResult dispatch(ArrayRef<OpenExistentialOp> openings,
                         function_ref<LogicalResult()> cloneCase);
  static void bindCase(OpenExistentialOp open, Case held, Bindings &scope);
  Value lookupDispatched(Value value);
  Value getVariable(Value value, Type type);

  /// The clone of a value of the template; null after an error.
  Value lookup(Value value);
  LogicalResult define(Operation *op, ValueRange results);
  void forget(Value value);
  Attribute evaluate(Attribute value);
  Type getValueType(Type type);
  std::optional<int64_t> getKnownInteger(Value clone);
  /// Whether the block being built has ended early.
  bool hasExited();

  Specializer &specializer;
  Instance &instance;
  OpBuilder builder;
  Bindings *bindings = nullptr;
  DenseMap<Value, Value> values;
  DenseMap<Value, Attribute> functions;
  /// For a variable, the case of the only value that it holds.
  DenseMap<Value, KnownCase> knownCases;
  DenseMap<Value, Value> constantVariables;
  Interpreter::Values constants;
  SmallVector<StaticAssertOp> assertions;

  /// The variables that carry a value out of its dispatch, one for each type.
  struct Storage {
    Block *block;
    DenseMap<Type, Value> variables{};
  };
  DenseMap<StringAttr, OpenExistentialOp> openingsByName;
  DenseMap<Operation *, Openings> deferred;
  DenseMap<Operation *, unsigned> boundTags;
  DenseMap<Value, Storage> storage;
  /// The variables that only ever hold the contents of one opening.
  DenseMap<Value, Value> copies;
};

} // namespace mlir::slangir::specialize

#endif // SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_CLONE_BODYCLONER_H
