// `spirv_asm { ... }`, and its instructions.

#ifndef SHADERDIALECT_FRONTEND_AST_ASSEMBLY_H
#define SHADERDIALECT_FRONTEND_AST_ASSEMBLY_H

#include "ShaderDialect/Frontend/AST/Expr.h"
#include "ShaderDialect/Support/AssemblyOperands.h"

namespace shader::frontend {

struct AssemblyOperand {
  /// A word of `A | B | 4`.
  struct Term {
    SourceLoc loc;
    /// Empty for a number.
    StringRef name;
    int64_t number = 0;
  };

  AssemblyOperandKind kind = AssemblyOperandKind::Literal;
  SourceLoc loc;
  int64_t number = 0;
  StringRef text;
  /// The value or the type, if the kind names an input.
  Expr *expr = nullptr;
  /// Written `&expr`.
  bool isAddress = false;
  /// The parts of a literal, which the checker combines into `number`.
  SmallVector<Term, 1> terms;
};

struct AssemblyInstruction {
  SourceLoc loc;
  /// As written, such as `OpIAdd`. Checked: without the `Op`, or else a decimal
  /// opcode that the grammar lacks.
  StringRef name;
  /// Those of `result : type = ...`, which the checker moves into `operands`.
  std::optional<AssemblyOperand> result, resultType;
  SmallVector<AssemblyOperand, 0> operands;
};

/// Its value is the `result` of the last instruction, if that has one.
struct AssemblyExpr : Node<Expr, ExprKind::Assembly> {
  using Node::Node;
  SmallVector<AssemblyInstruction, 0> instructions;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_AST_ASSEMBLY_H
