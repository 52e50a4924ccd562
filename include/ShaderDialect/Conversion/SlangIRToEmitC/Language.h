// What the conversion to EmitC asks of a shading language.
//
// The shared code writes what the C family has in common. A language sees each
// type, op and place first, and passes on those that it spells in the common
// way.

#ifndef SHADERDIALECT_CONVERSION_SLANGIRTOEMITC_LANGUAGE_H
#define SHADERDIALECT_CONVERSION_SLANGIRTOEMITC_LANGUAGE_H

#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Dialect/StructureOps.h"

#include "llvm/ADT/StringSet.h"

namespace mlir::slangir::to_emitc {

class Builder;
class Converter;
class Spelling;

/// An intrinsic that has no row is an error in that language.
struct IntrinsicSpelling {
  Intrinsic::ID intrinsic;
  /// Empty for a function with the intrinsic's own name. Otherwise it is
  /// written as in `__intrinsic_asm`: either the name of a function that takes
  /// the operands, or code in which `$0` is the first operand and `$TR` the
  /// result's type. An intrinsic without operands always gives code.
  StringRef text;
  /// The extension that declares it.
  StringRef extension;
};

struct LanguageTraits {
  StringRef name;
  /// The reserved words, separated by spaces.
  StringRef keywords, functions;
  ArrayRef<IntrinsicSpelling> intrinsics;
  /// What ends a literal of each type.
  StringRef halfSuffix, floatSuffix, doubleSuffix, int64Suffix;
  /// Formats that make a number of its bits. A double has its low word first.
  const char *floatFromBits, *doubleFromBits;
  /// A file has one entry point, which is called `main`.
  bool hasOnlyMain;
  /// Structs and arrays have no constructors, only lists in braces. A list can
  /// initialize a variable, but is not an expression.
  bool initializesWithBraces;
  /// `?:`, or what stands for it, may evaluate both of its sides.
  bool hasEagerChoice;
  /// A field hides a type of the same name from the fields that follow it.
  bool fieldsHideTypes;
  /// It does not reserve the words that HLSL and GLSL have in common.
  bool hasOwnVocabulary;
  /// A value is no statement, so one that is not used is assigned to `_`.
  bool assignsUnusedValues;
};

class Language {
public:
  Language(const LanguageTraits &traits, Converter &converter);
  virtual ~Language() = default;

  const LanguageTraits &traits;
  const IntrinsicSpelling *findSpelling(Intrinsic::ID intrinsic) const;

  // Names, types and constants

  /// A keyword or a built-in type. Nothing may have such a name.
  virtual bool isKeyword(StringRef name) const;
  /// A built-in function. Only a field may have such a name.
  virtual bool isFunction(StringRef name) const;
  virtual std::string spellType(Type type) = 0;
  virtual std::string spellAggregate(Attribute constant, Type type) = 0;
  /// Empty if the language has no such hint.
  virtual StringRef spellLoopHint(Unrolling unrolling);
  /// One step of a derived constant; see Dialect/DerivedConstants.h.
  virtual std::string spellDerivation(StringRef operation,
                                      ArrayRef<std::string> operands,
                                      Type type);

  // Declarations. Those that return an attribute give an `emitsl.declarator`.

  virtual void beginModule(ArrayRef<FuncOp> entries) = 0;
  virtual void declareGlobal(GlobalOp op) = 0;
  /// `isBlock` says that the field is a member of a constant buffer.
  virtual Attribute declareField(FieldAttr field, StringRef name, bool isBlock);
  /// `source` may be null.
  virtual Attribute declareParameter(BlockArgument argument, StringRef name,
                                     ParameterAttr source);
  /// Adds what the signature of the `emitc.func` has besides its parameters.
  virtual void declareFunction(FuncOp function, Operation *converted) = 0;
  virtual void finishModule() {}

  // Code

  /// Builds the code for `op`. Returns its value, or null if it has no result
  /// or the code has assigned the results.
  virtual Value compute(Operation *op) = 0;
  /// Whether `choose` takes values of this type.
  virtual bool canChoose(Type type) const { return true; }
  /// Builds `?:` from converted values.
  virtual Value choose(Type type, Value condition, Value ifTrue, Value ifFalse);
  /// The place that the result of `op` refers to.
  virtual Value getPlace(Operation *op);
  /// The place of a field of a constant buffer.
  virtual Value getField(BufferRefOp block, int64_t index);
  /// Whether the code for `op` gives its result through an `out` parameter.
  virtual bool needsStatement(Operation *op) const { return false; }
  /// Whether the code for the operand's op mentions it more than once.
  virtual bool repeatsOperand(OpOperand &operand) const;

protected:
  Converter &converter;
  Builder &b;
  Spelling &spelling;
  llvm::StringSet<> keywords, functions;
};

using LanguageFactory = std::unique_ptr<Language> (*)(Converter &converter);

/// `float` for `float3` or `float3x2`. Empty unless `name` ends in such sizes.
StringRef dropSizes(StringRef name);

} // namespace mlir::slangir::to_emitc

#endif // SHADERDIALECT_CONVERSION_SLANGIRTOEMITC_LANGUAGE_H
