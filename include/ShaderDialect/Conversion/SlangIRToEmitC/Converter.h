// Converts the legal form to the emitc and emitsl dialects.
//
// `Folding` and `Variables` plan a function; this walk then builds each
// statement, with the ops of its expressions just before it. Whatever differs
// between languages is left to a `Language`.

#ifndef SHADERDIALECT_CONVERSION_SLANGIRTOEMITC_CONVERTER_H
#define SHADERDIALECT_CONVERSION_SLANGIRTOEMITC_CONVERTER_H

#include "ShaderDialect/Conversion/SlangIRToEmitC/Builder.h"
#include "ShaderDialect/Conversion/SlangIRToEmitC/Variables.h"
#include "ShaderDialect/Dialect/TextureOps.h"

namespace mlir::slangir {
class PreludeOp;
class TargetCodeOp;
} // namespace mlir::slangir

namespace mlir::slangir::to_emitc {

class Converter {
public:
  /// Fills `output`, which starts empty.
  Converter(ModuleOp input, Block &output, LanguageFactory createLanguage,
            bool demotes);

  LogicalResult run();

  // The rest of the public members are for the language. Their operands are
  // slangir's, and the values that they return are converted ones.

  /// Builds the expression for a value.
  Value get(Value value);
  SmallVector<Value, 4> get(ValueRange values);
  /// Leaves out those that are null.
  SmallVector<Value, 4> getPresent(ArrayRef<Value> values);
  Value getIndex(PathStep step);
  /// A part of a converted value or place, whose type in slangir is `type`.
  Value getPart(Value base, Type type, PathRef path);
  Value getPlace(Value ref);
  /// The operands of the function that `getAtomicName` gives, after the place.
  SmallVector<Value, 4> getAtomicInputs(AtomicOp op);
  /// The spellings that the C family shares.
  Value computeCommon(Operation *op);
  Value getCommonPlace(Operation *op);
  /// A product of matrices, for a language that calls our rows columns.
  Value multiplyInReverse(IntrinsicOp op);

  bool isUsed(Value value) const { return folding->isUsed(value); }
  bool hasVariable(Value value) const { return variables->get(value); }
  /// The place where an `out` parameter should leave `result`.
  Value getOutput(Value result);
  /// Assigns the converted `value` to that place.
  void setOutput(Value result, Value value);
  /// Declares a local variable of a converted `type`.
  Value declare(StringAttr name, Type type, bool isPrecise = false);
  /// Reports an error, which makes the conversion fail at its end.
  void report(Operation *op, const Twine &message);
  /// The same, and returns a stand-in for the result of `op`.
  Value refuse(Operation *op, const Twine &message);

  struct Global {
    StringRef name;
    bool isWritten = false;
  };
  const Global &getGlobal(GlobalOp op) { return globals[op.getSymNameAttr()]; }
  /// The text of its first value; empty if it has none.
  std::string getInitializer(GlobalOp op);
  StringRef getFunctionName(StringAttr symbol) { return functionNames[symbol]; }

  ModuleOp input;
  Block &output;
  /// Whether a discarded invocation goes on as a helper.
  const bool demotes;
  SymbolTable symbols;
  const std::unique_ptr<Language> language;
  Names names;
  Spelling spelling;
  Builder b;

private:
  // Converter.cpp

  void nameEntryPoints(ArrayRef<FuncOp> entries);
  SmallVector<GlobalOp> nameGlobals();
  void declareGlobals(ArrayRef<GlobalOp> ops);
  void checkSpelledTypes(Operation *op);

  // Functions.cpp

  void convertFunction(FuncOp function, EffectAnalysis &effects);
  void addParameters(FuncOp function, Operation *converted);
  void finishFunction(FuncOp function);

  // Statements.cpp

  /// Each returns whether control goes on after what it has converted.
  bool convertStatements(Block::iterator begin, Block::iterator end);
  bool convertStatement(Operation *op);
  bool convert(IfOp op);
  void convert(SwitchOp op);
  void convert(LoopOp op);
  void convert(InsertOp op);
  void convertExit(Operation *op);
  void convertRegion(Block &block, Region &into);
  bool convertAsChoice(IfOp op);
  IfOp findTest(LoopOp loop);
  void addStep(Region &region, const Folding::Counter &counter);
  bool isEmpty(Block &block);
  void declareResults(Operation *op);

  // Assignments.cpp

  struct Copy {
    const Variable *to;
    Value from;
  };
  /// What a terminator assigns, without what is in place already.
  SmallVector<Copy> getCopies(Operation *terminator);
  void assignTogether(ArrayRef<Copy> copies);
  void collectReads(Value value, SmallVectorImpl<const Variable *> &reads);
  void assign(const Variable *to, Value from);
  /// `getTarget` runs last, since `value` may need a statement of its own.
  void assignBuilt(function_ref<Value()> getTarget, Value value);
  void declareIfNew(const Variable *variable);
  Value getPlace(const Variable *variable);
  Value takeBackChoice(Value value);

  // Expressions.cpp

  /// As `get`, but may give a list in braces.
  Value getInitializer(Value value);
  Value constructVector(ConstructOp op);
  Value swizzle(Value vector, ArrayRef<int64_t> components);
  Value compute(ConstructOp op);
  Value compute(SplatOp op);
  Value compute(SwizzleOp op);

  // Operators.cpp

  Value getCondition(Value value, bool negated);
  Value getScalarIfSplat(Value value);
  Value choose(Type type, Value condition, Value ifTrue, Value ifFalse);
  Value computeOperator(Operation *op);
  Value computeLogic(Operation *op);
  Value computeComparison(CompareOp op, Predicate predicate);
  Value compute(SelectOp op);

  // Calls.cpp

  FailureOr<std::string> expandPlaceholders(Operation *op, StringRef text);
  Value computeCode(Operation *op, StringRef code, bool parenthesize);
  Value compute(IntrinsicOp op);
  Value compute(TargetCodeOp op);
  Value compute(PreludeOp op);
  Value compute(CallOp op);

  // Memory.cpp

  Value getPlace(AccessOp op);
  Value getPlace(BufferRefOp op);
  Value compute(LoadOp op);
  Value compute(StoreOp op);

  bool failedAnOp = false, lacksType = false;
  DenseMap<StringAttr, Global> globals;
  DenseMap<StringAttr, StringRef> functionNames;
  llvm::StringSet<> preludes;

  // The function in progress.

  std::optional<Folding> folding;
  std::optional<Variables> variables;
  DenseMap<const Variable *, Value> declared;
  /// Parameters, and the places that `var` ops declare.
  DenseMap<Value, Value> locals;
};

/// The op that `ref` comes from, if that reaches into this kind of buffer.
BufferRefOp getBufferPlace(Value ref, BufferKind kind);
/// Such as `Add`. A load and a subtraction become an addition, and a store
/// becomes an exchange.
StringRef getAtomicName(AtomicKind kind);
/// False for a bitcast that a conversion between integers can do.
bool reinterpretsFloat(BitcastOp op);

inline bool isTextureOp(Operation *op) {
  return isa<TextureSampleOp, TextureGatherOp, TextureLevelOp, TextureLoadOp,
             TextureStoreOp, TextureSizeOp, TextureCountOp>(op);
}

} // namespace mlir::slangir::to_emitc

#endif // SHADERDIALECT_CONVERSION_SLANGIRTOEMITC_CONVERTER_H
