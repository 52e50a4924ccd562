// Rewrites the operations that a target lacks in terms of those that it has.
// An expansion may itself use such operations, so the ops that it builds are
// examined in turn.

#include "ShaderDialect/Conversion/LegalForm.h"
#include "ShaderDialect/Conversion/Passes.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Intrinsics.h"
#include "ShaderDialect/Dialect/Ops.h"

#include "llvm/ADT/StringSwitch.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_EXPANDOPERATIONSPASS
#include "ShaderDialect/Conversion/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using shader::Target;

static Value getElement(ImplicitLocOpBuilder &b, Value aggregate,
                        int64_t index) {
  return b.createOrFold<ExtractOp>(aggregate, PathRef(PathStep(index)));
}

static Value buildAggregate(ImplicitLocOpBuilder &b, Type type,
                            function_ref<Value(int64_t)> getPart) {
  return ConstructOp::create(
      b, type,
      llvm::map_to_vector<4>(llvm::seq(*getElementCount(type)), getPart));
}

static Value cloneWith(ImplicitLocOpBuilder &b, Operation *op, Type type,
                       ValueRange operands) {
  Operation *copy = op->clone();
  copy->setLoc(b.getLoc());
  copy->setOperands(operands);
  copy->getResult(0).setType(type);
  return b.insert(copy)->getResult(0);
}

static Value splitRows(ImplicitLocOpBuilder &b, Operation *op) {
  auto type = cast<MatrixType>(op->getResult(0).getType());
  return buildAggregate(b, type, [&](int64_t row) {
    SmallVector<Value, 3> operands = op->getOperands();
    for (Value &operand : operands)
      if (isa<MatrixType>(operand.getType()))
        operand = getElement(b, operand, row);
    return cloneWith(b, op, type.getRowType(), operands);
  });
}

/// Computes `op` with `to` in place of the scalar type of its operands.
static Value computeIn(ImplicitLocOpBuilder &b, Operation *op, Type to) {
  SmallVector<Value, 3> operands;
  for (Value operand : op->getOperands())
    operands.push_back(
        b.createOrFold<CastOp>(withScalarType(operand.getType(), to), operand));
  Type type = op->getResult(0).getType();
  if (isa<CompareOp>(op))
    return cloneWith(b, op, type, operands);
  return CastOp::create(b, type,
                        cloneWith(b, op, withScalarType(type, to), operands));
}

/// Vulkan and GLSL leave a negative operand of an integer remainder undefined.
static Value expandRemainder(ImplicitLocOpBuilder &b, RemOp op) {
  Value quotient = DivOp::create(b, op.getLhs(), op.getRhs());
  if (isFloatShaped(op.getType()))
    quotient =
        IntrinsicOp::create(b, op.getType(), "trunc", quotient).getResult(0);
  return SubOp::create(b, op.getLhs(), MulOp::create(b, op.getRhs(), quotient));
}

static Value expandSelect(ImplicitLocOpBuilder &b, SelectOp op) {
  auto branch = IfOp::create(b, op.getType(), op.getCondition());
  b.setInsertionPointToEnd(branch.getThenBlock());
  YieldOp::create(b, op.getTrueValue());
  b.setInsertionPointToEnd(branch.getElseBlock());
  YieldOp::create(b, op.getFalseValue());
  return branch.getResult(0);
}

//===----------------------------------------------------------------------===//
// Linear algebra
//===----------------------------------------------------------------------===//

static Value sumOver(ImplicitLocOpBuilder &b, int64_t count,
                     function_ref<Value(int64_t)> getTerm) {
  Value sum = getTerm(0);
  for (int64_t index = 1; index < count; ++index)
    sum = AddOp::create(b, sum, getTerm(index));
  return sum;
}

static Value buildDot(ImplicitLocOpBuilder &b, Value lhs, Value rhs) {
  Value product = MulOp::create(b, lhs, rhs);
  if (!isa<VecType>(product.getType()))
    return product;
  return sumOver(b, *getElementCount(product.getType()),
                 [&](int64_t index) { return getElement(b, product, index); });
}

static Value buildVectorTimesMatrix(ImplicitLocOpBuilder &b, Value vector,
                                    Value matrix) {
  return sumOver(b, *getElementCount(matrix.getType()), [&](int64_t index) {
    Value row = getElement(b, matrix, index);
    return MulOp::create(
        b, SplatOp::create(b, row.getType(), getElement(b, vector, index)),
        row);
  });
}

/// By expansion along `row`, over the given columns.
static Value buildDeterminant(ImplicitLocOpBuilder &b, Value matrix,
                              int64_t row, ArrayRef<int64_t> columns) {
  return sumOver(b, columns.size(), [&](int64_t index) {
    Value term = getElement(b, getElement(b, matrix, row), columns[index]);
    SmallVector<int64_t, 4> others(columns);
    others.erase(others.begin() + index);
    if (!others.empty())
      term =
          MulOp::create(b, term, buildDeterminant(b, matrix, row + 1, others));
    return index % 2 ? NegOp::create(b, term) : term;
  });
}

/// Returns null unless `op` is a product, transpose or determinant.
static Value expandMatrixIntrinsic(ImplicitLocOpBuilder &b, IntrinsicOp op) {
  StringRef name = op.getIntrinsicName();
  Type type = op.getResult(0).getType();
  Value lhs = op.getInputs().front(), rhs = op.getInputs().back();
  if (name == "mul_vector_matrix")
    return buildVectorTimesMatrix(b, lhs, rhs);
  if (name == "mul_matrix_vector")
    return buildAggregate(b, type, [&](int64_t row) {
      return IntrinsicOp::create(b, getScalarType(type), "dot",
                                 {getElement(b, lhs, row), rhs})
          .getResult(0);
    });
  if (name == "mul_matrix_matrix")
    return buildAggregate(b, type, [&](int64_t row) {
      return buildVectorTimesMatrix(b, getElement(b, lhs, row), rhs);
    });
  if (name == "transpose")
    return buildAggregate(b, type, [&](int64_t row) {
      return buildAggregate(
          b, getElementTypeAt(type, row), [&](int64_t column) {
            return getElement(b, getElement(b, lhs, column), row);
          });
    });
  if (name == "determinant")
    return buildDeterminant(
        b, lhs, 0, llvm::to_vector(llvm::seq(*getElementCount(lhs.getType()))));
  return {};
}

/// `any` and `all` of a matrix are those of its combined rows.
static Value expandAnyOrAll(ImplicitLocOpBuilder &b, IntrinsicOp op) {
  Value input = op.getInputs().front();
  if (!isAggregate(input.getType()))
    return input;
  int64_t count = *getElementCount(input.getType());
  if (isa<VecType>(input.getType()) && count > 1)
    return {};
  Value combined = getElement(b, input, 0);
  for (int64_t index = 1; index < count; ++index) {
    Value next = getElement(b, input, index);
    combined = op.getIntrinsicName() == "any"
                   ? OrOp::create(b, combined, next).getResult()
                   : AndOp::create(b, combined, next).getResult();
  }
  return cloneWith(b, op, op.getResult(0).getType(), combined);
}

//===----------------------------------------------------------------------===//
// What each target lacks
//===----------------------------------------------------------------------===//

static bool isForeignMatrix(Type type) {
  auto matrix = dyn_cast<MatrixType>(type);
  return matrix && !isNativeMatrix(matrix);
}

static bool isOnlySinglePrecision(StringRef instruction) {
  return llvm::StringSwitch<bool>(instruction)
      .Cases({"GL.Sin", "GL.Cos", "GL.Tan", "GL.Asin", "GL.Acos", "GL.Atan",
              "GL.Atan2", "GL.Sinh", "GL.Cosh", "GL.Tanh", "GL.Asinh",
              "GL.Acosh", "GL.Atanh", "GL.Exp", "GL.Exp2", "GL.Log", "GL.Log2",
              "GL.Pow"},
             true)
      .Default(false);
}

static Value expandIntrinsic(ImplicitLocOpBuilder &b, IntrinsicOp op,
                             Target target) {
  if (op.getInputs().empty())
    return {};
  const IntrinsicInfo &info = op.getInfo();
  Type type = op.getInputs().front().getType();
  Type scalar = getScalarType(type);
  if (isa<MatrixType>(type) &&
      (info.signature == IntrinsicSignature::Elementwise ||
       info.signature == IntrinsicSignature::Classify))
    return splitRows(b, op);
  if (info.name == "any" || info.name == "all")
    return expandAnyOrAll(b, op);
  if (info.name == "dot" &&
      (!isa<FloatType>(scalar) || getElementCount(type).value_or(1) == 1))
    return buildDot(b, op.getInputs()[0], op.getInputs()[1]);
  if (scalar.isF64() && isOnlySinglePrecision(info.spirvFloat))
    return computeIn(b, op, b.getF32Type());
  bool takesDerivative = info.spirvFloat.starts_with("DPd") ||
                         info.spirvFloat.starts_with("Fwidth");
  if (takesDerivative && !scalar.isF32())
    return computeIn(b, op, b.getF32Type());
  if (llvm::any_of(op.getInputs().getTypes(), isForeignMatrix) ||
      isForeignMatrix(op.getResult(0).getType()))
    return expandMatrixIntrinsic(b, op);
  return {};
}

static bool isElementwise(Operation *op) {
  return isa<NegOp, NotOp, AddOp, SubOp, MulOp, DivOp, RemOp, AndOp, OrOp,
             XorOp, ShlOp, ShrOp, CompareOp, SelectOp, CastOp, SplatOp>(op);
}

static bool hasMatrixForm(Operation *op, MatrixType type, Target target) {
  if (target == Target::SPIRV || !isNativeMatrix(type))
    return false;
  if (auto choice = dyn_cast<SelectOp>(op))
    return !isAggregate(choice.getCondition().getType());
  return isa<NegOp, AddOp, SubOp, MulOp, DivOp>(op);
}

static bool treatsBooleansAsNumbers(Operation *op) {
  if (auto compare = dyn_cast<CompareOp>(op))
    return compare.getPredicate() != Predicate::Equal &&
           compare.getPredicate() != Predicate::NotEqual;
  return isa<NegOp, AddOp, SubOp, MulOp, DivOp, RemOp, ShlOp, ShrOp>(op);
}

/// The value that replaces `op`, or null if `target` has the operation.
static Value expand(ImplicitLocOpBuilder &b, Operation *op, Target target) {
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
    return expandIntrinsic(b, intrinsic, target);
  if (!isElementwise(op))
    return {};
  Type type = op->getResult(0).getType();
  if (auto matrix = dyn_cast<MatrixType>(type))
    return hasMatrixForm(op, matrix, target) ? Value() : splitRows(b, op);
  if (auto choice = dyn_cast<SelectOp>(op))
    return isa<ArrayType, StructType>(type) && target != Target::GLSL
               ? expandSelect(b, choice)
               : Value();
  Type scalar = getScalarType(op->getOperand(0).getType());
  if (scalar.isInteger(1) && treatsBooleansAsNumbers(op))
    return computeIn(b, op, b.getIntegerType(32, /*isSigned=*/true));
  if (auto remainder = dyn_cast<RemOp>(op))
    if (scalar.isSignedInteger() ||
        (isa<FloatType>(scalar) && target != Target::SPIRV))
      return expandRemainder(b, remainder);
  return {};
}

/// Generic code is left for the conversion to refuse.
static bool hasKnownShape(Type type) {
  if (auto matrix = dyn_cast<MatrixType>(type))
    return getElementCount(matrix) > 0 && hasKnownShape(matrix.getRowType());
  return !isa<VecType>(type) || getElementCount(type) > 0;
}

namespace {

struct ExpandOperationsPass
    : slangir::impl::ExpandOperationsPassBase<ExpandOperationsPass> {
  using Base::Base;

  void runOnOperation() override { expandRegions(getOperation()); }

  void expandRegions(Operation *parent) {
    for (Region &region : parent->getRegions())
      for (Block &block : region)
        for (auto at = block.begin(); at != block.end();)
          at = visit(&*at);
  }

  /// Returns where to go on.
  Block::iterator visit(Operation *op) {
    expandRegions(op);
    if (op->getNumResults() != 1 ||
        !llvm::all_of(op->getOperandTypes(), hasKnownShape) ||
        !hasKnownShape(op->getResult(0).getType()))
      return std::next(op->getIterator());
    Block *block = op->getBlock();
    Operation *previous = op->getPrevNode();
    // Only the last value of an expansion is the variable that has the name.
    auto name = dyn_cast<NameLoc>(op->getLoc());
    ImplicitLocOpBuilder builder(name ? name.getChildLoc() : op->getLoc(), op);
    Value replacement = expand(builder, op, target);
    if (!replacement)
      return std::next(op->getIterator());
    if (name && op->getPrevNode() != previous)
      op->getPrevNode()->setLoc(name);
    op->getResult(0).replaceAllUsesWith(replacement);
    op->erase();
    return previous ? std::next(previous->getIterator()) : block->begin();
  }
};

} // namespace
