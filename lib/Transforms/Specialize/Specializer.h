// The worklist that instantiates what the entry points reach.
//
// An instance gets its signature when it is first named, and its body later.
// Existentials require a fixed point: a body dispatches on the cases known so
// far, and is rebuilt if the rest of the program adds more.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_SPECIALIZER_H
#define SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_SPECIALIZER_H

#include "Cases.h"
#include "CompileTime/Evaluator.h"
#include "CompileTime/Interpreter.h"
#include "CompileTime/LateIntegers.h"
#include "Derivatives.h"
#include "ValueTypes.h"

#include "ShaderDialect/Dialect/StructureOps.h"
#include "ShaderDialect/Layout/MemoryLayout.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"

#include <deque>

namespace mlir::slangir::specialize {

/// A place in the body of an instance, or outside all of them.
struct Site {
  Instance *instance;
  Location loc;
};

/// A concrete function.
struct Instance {
  enum class State : uint8_t { Pending, Cloning, Done, Failed };

  /// The template's arguments, and possibly an array of static arguments: for
  /// each parameter, its function, its existential's case, or `unit`.
  InstanceAttr key;
  /// Empty for a function that the specializer synthesized.
  Template source;
  FuncOp function;
  /// Where it was first named, and how many instances led there.
  Site request;
  unsigned depth = 0;
  State state = State::Pending;
  bool isDifferentiated = false;
  llvm::SmallSetVector<Instance *, 4> callees;

  Bindings getBindings() const {
    return {source.parameters, key.getArguments()};
  }
  /// Null where there are none.
  Attribute getStaticArgument(unsigned parameter) const;
};

/// Each method that returns null has reported why.
class Specializer {
public:
  explicit Specializer(ModuleOp module);

  LogicalResult run();

  /// The instance that a compile-time value names.
  Instance *getFunction(Attribute key);
  /// As `getFunction`, for a call at the current site.
  Instance *getCallee(Attribute key);
  /// Whether a function can be specialized on the case of an argument.
  bool takesKnownCase(InstanceAttr key, unsigned parameter) const;
  /// Adds a function that has no template, and takes no part in the worklist.
  Instance &addFunction(const Twine &name, FunctionType type, Location loc);
  /// The function with its body, or null, without an error, if it has none yet
  /// and cannot get one now.
  FuncOp getDefinition(StringAttr symbol);
  /// Discards the body, and queues the instance to be cloned again.
  void invalidate(Instance &instance);
  GlobalOp getGlobal(InstanceAttr key);
  /// Counts one op cloned from generic code. Fails past the limit.
  LogicalResult countOperation();

  /// The type of a value that has the generic type `type`.
  Type getValueType(Type type, Bindings &bindings);
  /// The integer that a function gives for these integers.
  Attribute callAtCompileTime(Attribute callee, ArrayAttr arguments);
  /// Null, without an error, for a type that has no size.
  std::optional<Extent> getExtent(Type type, LayoutRule rule);

  /// An error at the current site, with the specializations that led there.
  InFlightDiagnostic emitError();
  /// As `emitError`, for a runaway program: nothing more is specialized.
  InFlightDiagnostic emitFatalError();
  /// The fatal error for an interpreter that has run out of steps.
  void reportLongEvaluation();
  bool isAborted() const { return aborted; }

  MLIRContext *getContext() { return module.getContext(); }
  ModuleOp getModule() { return module; }
  Site &getSite() { return site; }
  Evaluator &getEvaluator() { return evaluator; }
  Interpreter &getInterpreter() { return interpreter; }
  LateIntegers &getLateIntegers() { return lateIntegers; }
  PackLowering &getPacks() { return packs; }
  Cases &getCases() { return cases; }
  Derivatives &getDerivatives() { return derivatives; }

private:
  void addRoots();
  void drain();
  void define(Instance &instance);
  void eraseTemplates();

  Template getTemplate(InstanceAttr key, StringRef kind,
                       function_ref<bool(Operation *)> isOfKind);
  LogicalResult checkLimits(InstanceAttr key, FuncOp source);
  void applyStaticArguments(FuncOp function, ArrayAttr statics);
  FuncOp declare(InstanceAttr key, const Template &source);
  Instance &addInstance(InstanceAttr key, Template source, FuncOp function);
  LogicalResult evaluateAttributes(Operation *op, ArrayRef<StringAttr> names,
                                   Bindings &bindings);
  StringAttr getSymbol(InstanceAttr key);
  StringAttr getFreshSymbol(const Twine &name);

  ModuleOp module;
  Templates templates;
  Evaluator evaluator;
  Interpreter interpreter;
  LateIntegers lateIntegers;
  PackLowering packs;
  Cases cases;
  Derivatives derivatives;

  std::deque<Instance> instances;
  DenseMap<Attribute, Instance *> byKey;
  DenseMap<StringAttr, Instance *> bySymbol;
  DenseMap<Attribute, GlobalOp> globals;
  DenseMap<Attribute, unsigned> instanceCounts;
  /// A stack, so that a runaway recursion soon meets the limit on depth.
  SmallVector<Instance *> worklist;
  llvm::StringMap<unsigned> symbolUses;

  Site site;
  unsigned nestedDefinitions = 0;
  unsigned operations = 0;
  bool hasErrors = false;
  bool aborted = false;
};

} // namespace mlir::slangir::specialize

#endif // SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_SPECIALIZER_H
