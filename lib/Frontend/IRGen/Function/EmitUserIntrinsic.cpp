// Emits `__intrinsic_op` outside the core library, where it names an op of
// slangc's. Nothing has checked that the signature fits that op.

#include "FunctionEmitter.h"

#include "ShaderDialect/Frontend/Diagnostics/Assembly.h"

#include "llvm/ADT/StringExtras.h"

using namespace shader::frontend;

namespace {
/// How the types of the operands and of the result must relate.
enum class Typing : uint8_t { Same, Bitwise, Compare, Select, Convert, Any };

struct UserIntrinsic {
  /// slangc's names for it, separated by spaces.
  llvm::StringLiteral names;
  llvm::StringLiteral ours;
  unsigned arity;
  Typing typing;
};
} // namespace

static const UserIntrinsic *findUserIntrinsic(StringRef name) {
  using enum Typing;
  static constexpr UserIntrinsic table[] = {
      // clang-format off
      {"add", "add", 2, Same}, {"sub", "sub", 2, Same}, {"mul", "mul", 2, Same},
      {"div", "div", 2, Same}, {"irem frem", "rem", 2, Same},
      {"neg", "neg", 1, Same}, {"not bitnot", "not", 1, Bitwise},
      {"and logicalAnd", "and", 2, Bitwise}, {"or logicalOr", "or", 2, Bitwise},
      {"xor", "xor", 2, Bitwise},
      {"shl", "shl", 2, Bitwise}, {"shr", "shr", 2, Bitwise},
      {"cmpEQ", "eq", 2, Compare}, {"cmpNE", "ne", 2, Compare},
      {"cmpLT", "lt", 2, Compare}, {"cmpLE", "le", 2, Compare},
      {"cmpGT", "gt", 2, Compare}, {"cmpGE", "ge", 2, Compare},
      {"select", "select", 3, Select},
      {"intCast floatCast castIntToFloat castFloatToInt", "cast", 1, Convert},
      {"bitCast", "bitcast", 1, Any}, {"reinterpret", "reinterpret", 1, Any},
      {"detachDerivative", "detach", 1, Same},
      {"nonUniformResourceIndex", "non_uniform", 1, Same},
      // clang-format on
  };
  for (const UserIntrinsic &row : table)
    if (llvm::is_contained(llvm::split(row.names, ' '), name))
      return &row;
  return nullptr;
}

static bool fitsTyping(Typing typing, mlir::Type result,
                       mlir::TypeRange operands) {
  mlir::Type last = operands.back();
  mlir::Type boolean = mlir::IntegerType::get(result.getContext(), 1);
  if (typing == Typing::Any)
    return ir::isValueType(last);
  if (!ir::mayBeNumeric(last) || !ir::mayBeNumeric(result))
    return false;
  if (typing == Typing::Convert)
    return ir::withScalarType(last, ir::getScalarType(result)) == result;
  if (typing == Typing::Select)
    return operands[1] == last && last == result &&
           llvm::is_contained({boolean, ir::withScalarType(last, boolean)},
                              operands[0]);
  if (typing == Typing::Bitwise && !ir::mayBeIntegral(last))
    return false;
  return llvm::all_equal(operands) &&
         result == (typing == Typing::Compare
                        ? ir::withScalarType(last, boolean)
                        : last);
}

mlir::Value FunctionEmitter::emitUserIntrinsic(FunctionDecl *decl,
                                               mlir::Type type,
                                               ArrayRef<Value> operands) {
  StringRef name = getIntrinsicName(decl);
  const UserIntrinsic *row = findUserIntrinsic(name);
  if (!row)
    return reportUnsupported("'__intrinsic_op(" + name + ")'", type);
  if (operands.size() == row->arity &&
      fitsTyping(row->typing, type, mlir::ValueRange(operands)))
    return emitValueIntrinsic(row->ours, type, operands);
  module.diags.report(decl->loc, diag::intrinsicMismatch, name);
  return createZero(type);
}
