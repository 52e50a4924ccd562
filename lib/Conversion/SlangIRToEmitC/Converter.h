// Converts the legal form to the emitc and emitsl dialects.
//
// `Folding` and `Variables` plan a function; this walk then builds each
// statement, with the ops of its expressions just before it.

#ifndef SHADERDIALECT_LIB_CONVERSION_SLANGIRTOEMITC_CONVERTER_H
#define SHADERDIALECT_LIB_CONVERSION_SLANGIRTOEMITC_CONVERTER_H

#include "Plan/Variables.h"
#include "Spelling/Spelling.h"

#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Dialect/TextureOps.h"

namespace mlir::slangir {
class TargetCodeOp;
} // namespace mlir::slangir

namespace mlir::slangir::to_emitc {

class Converter {
public:
  /// Fills `output`, which starts empty.
  Converter(ModuleOp input, Block &output, shader::Target target, bool demotes);

  LogicalResult run();

private:
  /// How the code reaches a global.
  struct Global {
    StringRef name;
    bool isWritten = false;
    /// The globals that an HLSL `cbuffer` makes of its fields.
    SmallVector<StringRef, 0> fields;
  };

  // Converter.cpp

  bool isHLSL() const { return spelling.isHLSL(); }
  LogicalResult orderFunctions(SmallVectorImpl<FuncOp> &order);
  void nameEntryPoints(ArrayRef<FuncOp> entries);
  SmallVector<GlobalOp> nameGlobals();
  LogicalResult declareGlobals(ArrayRef<GlobalOp> ops, FuncOp entry);
  LogicalResult checkSpelledTypes(Operation *op);
  /// Reports an error, and returns a stand-in for the result of `op`.
  Value refuse(Operation *op, const Twine &message);

  // Functions.cpp

  void convertFunction(FuncOp function, EffectAnalysis &effects);
  void addParameters(FuncOp function, Operation *converted);
  void finishFunction(FuncOp function);

  // GLSL/Globals.cpp and HLSL/Globals.cpp

  void declareForGLSL(GlobalOp op, FuncOp entry);
  void declareGLSLBuffer(GlobalOp op, BufferType type, Words layout);
  void declareGLSLVarying(GlobalOp op, FuncOp entry);
  void declareGLSLEntryPoint(FuncOp entry);
  void declareGLSLNeighbours(FuncOp entry);
  ArrayAttr getGLSLAttributes(FuncOp entry);
  void addGLSLHeader();
  void declareForHLSL(GlobalOp op);
  void declareCBuffer(GlobalOp op, StructType type, StringRef place);
  void addHLSLHeader();
  ArrayAttr getHLSLAttributes(FuncOp entry, bool isOnlyEntry);

  // Statements.cpp

  /// Each returns whether control goes on after what it has converted.
  bool convertStatements(Block::iterator begin, Block::iterator end);
  bool convertStatement(Operation *op);
  bool convert(IfOp op);
  void convert(SwitchOp op);
  void convert(LoopOp op);
  void convert(InsertOp op);
  void convert(DiscardOp op);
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
  Value declare(StringAttr name, Type type, bool isPrecise = false);
  void declareIfNew(const Variable *variable);
  Value getPlace(const Variable *variable);
  Value takeBackChoice(Value value);
  /// Where an `out` parameter should leave `result`.
  Value getOutput(Value result);

  // Expressions.cpp. Types are the source's, and a null one means no result.

  Type getType(Type type);
  Type getPlaceType(Type type);
  /// Builds the expression for a value of the source.
  Value get(Value value);
  SmallVector<Value, 4> get(ValueRange values);
  /// Leaves out those that are null.
  SmallVector<Value, 4> getPresent(ArrayRef<Value> values);
  /// As `get`, but may give a list in braces.
  Value getInitializer(Value value);
  Value getIndex(PathStep step);
  /// A part of a value or of a place that has `type`.
  Value getPart(Value base, Type type, PathRef path);
  Value literal(Type type, StringRef text);
  Value call(Type type, StringRef callee, ValueRange arguments);
  Value format(Type type, const Twine &text, ValueRange inputs);
  Value cast(Type type, Value input);
  Value load(Value place);
  Value byReference(Value place);
  Value constructVector(ConstructOp op);
  Value swizzle(Value vector, ArrayRef<int64_t> components);
  /// Computes `op`, whether it is folded or not.
  Value compute(Operation *op);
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
  Value compute(BitcastOp op);

  // Calls.cpp

  Value construct(Type type, ValueRange elements);
  Value method(Type type, const Twine &name, ValueRange objectAndArguments);
  FailureOr<std::string> expandPlaceholders(Operation *op, StringRef text);
  Value computeCode(Operation *op, StringRef code, bool parenthesize);
  Value compute(IntrinsicOp op);
  Value compute(TargetCodeOp op);
  Value compute(CallOp op);
  Value compute(PrintfOp op);
  Value compute(NonUniformOp op);

  // Memory.cpp

  /// The op that `ref` comes from, if that reaches into this kind of buffer.
  static BufferRefOp getBufferPlace(Value ref, BufferKind kind);
  Value getPlace(Value ref);
  Value getPlace(AccessOp op);
  Value getPlace(BufferRefOp op);
  Value getField(BufferRefOp block, int64_t index);
  Value compute(LoadOp op);
  void convert(StoreOp op);
  void convert(BufferLengthOp op);

  // Atomics.cpp

  SmallVector<Value, 4> getAtomicInputs(AtomicOp op);
  Value computeGLSLAtomic(AtomicOp op);
  void convertHLSLAtomic(AtomicOp op);

  // GLSL/Textures.cpp and HLSL/Textures.cpp

  Value computeGLSLTexture(Operation *op);
  Value getGLSLSampler(Value texture, Value sampler, bool compares);
  SmallVector<Value, 3> getGLSLCoordinate(TextureSampleOp op);
  Value readGLSLTexel(Operation *op, StringRef name, ValueRange arguments,
                      Value last = {});
  Value computeGLSLSample(TextureSampleOp op);
  Value computeGLSLGather(TextureGatherOp op);
  Value computeGLSLLoad(TextureLoadOp op);
  Value computeHLSLTexture(Operation *op);
  Value readHLSLTexel(Operation *op, const Twine &name,
                      SmallVector<Value, 4> arguments);
  Value computeHLSLGather(TextureGatherOp op);
  Value computeHLSLSample(TextureSampleOp op);
  Value computeHLSLLoad(TextureLoadOp op);
  void convertHLSLQuery(Operation *op);

  ModuleOp input;
  Block &output;
  shader::Target target;
  bool demotes;
  SymbolTable symbols;
  ImplicitLocOpBuilder b;
  Names names;
  Spelling spelling;
  bool failedAnOp = false;
  DenseMap<StringAttr, Global> globals;
  DenseMap<StringAttr, StringRef> functionNames;
  DenseMap<Type, Type> types;

  // The function in progress.

  std::optional<Folding> folding;
  std::optional<Variables> variables;
  DenseMap<const Variable *, Value> declared;
  /// Parameters, and the places that `var` ops declare.
  DenseMap<Value, Value> locals;
};

} // namespace mlir::slangir::to_emitc

#endif // SHADERDIALECT_LIB_CONVERSION_SLANGIRTOEMITC_CONVERTER_H
