// The printer for source code. It decides nothing but layout and parentheses,
// since the conversion has chosen every name, type and function.

#ifndef SHADERDIALECT_LIB_TARGET_TEXT_PRINTER_H
#define SHADERDIALECT_LIB_TARGET_TEXT_PRINTER_H

#include "Lines.h"

#include "ShaderDialect/Dialect/EmitSL/Ops.h"

namespace shader {

/// From the loosest to the tightest.
enum class Precedence : uint8_t {
  Any,
  Conditional,
  LogicalOr,
  LogicalAnd,
  BitwiseOr,
  BitwiseXor,
  BitwiseAnd,
  Equality,
  Relational,
  Shift,
  Additive,
  Multiplicative,
  Prefix,
  Postfix,
};

struct Expression {
  std::string text;
  Precedence precedence = Precedence::Postfix;

  /// The text, in parentheses if it binds more loosely than `context`.
  std::string within(Precedence context) const {
    return precedence < context ? "(" + text + ")" : text;
  }
};

class Printer {
public:
  Printer(const TextSyntax &syntax, LineDirectives directives,
          llvm::raw_ostream &os)
      : syntax(syntax), directives(directives), out(os, directives) {}

  llvm::LogicalResult print(mlir::ModuleOp module);

private:
  // Expressions.cpp

  Expression spell(mlir::Value value);
  Expression spell(mlir::Operation *op);
  Expression spellBinary(mlir::Operation *op, llvm::StringRef symbol,
                         Precedence precedence);
  Expression spellPrefix(llvm::StringRef prefix, mlir::Value operand);
  Expression spellReference(mlir::Operation *op);
  std::string spellListItem(mlir::Value item, bool isLast);
  Expression spellCall(llvm::StringRef callee, mlir::ValueRange arguments);
  Expression spellFormat(mlir::emitsl::FormatOp op);
  std::string spellAssignment(mlir::emitc::AssignOp op);
  llvm::StringRef spellType(mlir::Type type, mlir::Location loc);

  // Statements.cpp

  std::string spellDeclaration(mlir::emitsl::DeclareOp op);
  std::string spellSimpleStatement(mlir::Operation *op);
  std::string spellRegion(mlir::Region &region);
  void printStatements(mlir::Region &region);
  void printBody(mlir::Region &region);
  void printBodyAndBreak(mlir::Region &region);
  void printStatement(mlir::Operation *op);
  void printIf(mlir::emitc::IfOp op);
  void printLoop(mlir::emitsl::LoopOp op);
  void printCase(mlir::Region &region, mlir::ArrayAttr labels);
  void printCaseBlock(mlir::Region &region, mlir::ArrayAttr labels);
  void printSwitch(mlir::emitsl::SwitchOp op);

  // Declarations.cpp

  std::string spellDeclarator(llvm::StringRef qualifiers, llvm::StringRef type,
                              llvm::StringRef name,
                              llvm::StringRef annotation = "") const;
  std::string spellDeclarator(mlir::emitsl::DeclaratorAttr parts) const;
  std::string spellHeader(mlir::emitc::FuncOp op, llvm::StringRef parameters);
  void printFunction(mlir::emitc::FuncOp op);
  void printRecord(mlir::emitsl::RecordOp op);
  void printTopLevel(mlir::Operation *op);
  /// Reports the first fault only.
  void refuse(mlir::Location loc, const llvm::Twine &message);

  const TextSyntax &syntax;
  LineDirectives directives;
  LineWriter out;
  bool hasFailed = false;
  llvm::DenseMap<mlir::Value, std::string> parameterNames;
};

} // namespace shader

#endif // SHADERDIALECT_LIB_TARGET_TEXT_PRINTER_H
