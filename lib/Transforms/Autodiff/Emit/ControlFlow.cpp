// Building and extending structured control flow.

#include "ControlFlow.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

namespace mlir::slangir::autodiff {

/// Constant indices let the elements of an array this short live in registers.
static constexpr int64_t unrolledElements = 64;

Type getCounterType(MLIRContext *context) {
  return IntegerType::get(context, 32, IntegerType::Unsigned);
}

Value createCounterConstant(Builder &builder, int64_t value) {
  return createInteger(builder, builder.getLoc(),
                       getCounterType(builder.getContext()), value);
}

Operation *createMarker(Builder &builder) {
  return createCounterConstant(builder, 0).getDefiningOp();
}

ValueRange addResults(Operation *op, TypeRange types) {
  return appendResults(op, types)->getResults().take_back(types.size());
}

IfOp createIf(Builder &builder, Value condition, function_ref<Values()> ifTrue,
              function_ref<Values()> ifFalse) {
  auto branch = IfOp::create(builder, TypeRange(), condition);
  Block *thenBlock = branch.getThenBlock();
  builder.setInsertionPointToEnd(thenBlock);
  Values values = ifTrue();
  YieldOp::create(builder, values);
  builder.setInsertionPointToEnd(branch.getElseBlock());
  YieldOp::create(builder, ifFalse());
  addResults(branch, ValueRange(values).getTypes());
  builder.setInsertionPointAfter(thenBlock->getParentOp());
  return cast<IfOp>(thenBlock->getParentOp());
}

LoopOp createLoop(Builder &builder, ValueRange inits,
                  function_ref<Value(ValueRange)> test,
                  function_ref<Values(ValueRange)> step) {
  auto loop = LoopOp::create(builder, inits.getTypes(), inits);
  ValueRange arguments = loop.getBody()->getArguments();
  builder.setInsertionPointToEnd(loop.getBody());
  Value condition = test(arguments);
  createLoopTest(builder, builder.getLoc(), condition, arguments);
  ContinueOp::create(builder, step(arguments));
  builder.setInsertionPointAfter(loop);
  return loop;
}

Value reduceElements(Builder &builder, int64_t count, Value init,
                     function_ref<Value(PathStep, Value)> step) {
  if (count <= unrolledElements) {
    for (int64_t index = 0; index < count; ++index)
      init = step(index, init);
    return init;
  }
  LoopOp loop = createLoop(
      builder, {createCounterConstant(builder, 0), init},
      [&](ValueRange state) {
        return (Term(builder, state[0]) < static_cast<double>(count))
            .getValue();
      },
      [&](ValueRange state) -> Values {
        Value next = step(state[0], state[1]);
        return {(Term(builder, state[0]) + 1).getValue(), next};
      });
  return loop.getResult(1);
}

Value createArray(Builder &builder, ArrayType type,
                  function_ref<Value(PathStep)> element) {
  if (type.getSize() <= unrolledElements)
    return ConstructOp::create(
        builder, type, llvm::map_to_vector(llvm::seq(type.getSize()), element));
  return reduceElements(
      builder, type.getSize(), createUndef(builder, builder.getLoc(), type),
      [&](PathStep index, Value array) -> Value {
        return InsertOp::create(builder, element(index), array, PathRef(index));
      });
}

/// A `float` NaN, for shaders that add floats by exchanging their bits.
static constexpr int64_t nanBits = 0x7fc00000;

Value createNaN(Builder &builder, Type type) {
  if (auto array = dyn_cast<ArrayType>(type)) {
    Value element = createNaN(builder, array.getElementType());
    return createArray(builder, array, [&](PathStep) { return element; });
  }
  if (auto record = dyn_cast<StructType>(type))
    return ConstructOp::create(
        builder, type,
        llvm::map_to_vector(record.getFields(), [&](FieldAttr field) {
          return createNaN(builder, field.getType());
        }));
  if (isFloatShaped(type))
    return createSplatConstant(builder, builder.getLoc(), type,
                               std::numeric_limits<double>::quiet_NaN());
  if (type.isInteger(1) || type.isInteger(32))
    return createInteger(builder, builder.getLoc(), type,
                         type.isInteger(1) ? 1 : nanBits);
  return createZero(builder, builder.getLoc(), type);
}

StructuredLoop getLoopOf(Block *body) {
  if (auto loop = StructuredLoop::match(cast<LoopOp>(body->getParentOp())))
    return *loop;
  llvm_unreachable("activity analysis admits only structured loops");
}

BlockArgument addCarried(Block *body, Value init) {
  BlockArgument carried =
      appendCarried(cast<LoopOp>(body->getParentOp()), init, /*name=*/{});
  appendOperands(body->getTerminator(), carried);
  return carried;
}

void setNext(BlockArgument carried, Value next) {
  carried.getOwner()->getTerminator()->setOperand(carried.getArgNumber(), next);
}

Values exposeCarried(Block *body, ValueRange carried) {
  appendOperands(getLoopOf(body).getBreak(), carried);
  return addResults(body->getParentOp(), carried.getTypes());
}

void nameDerivative(Value derivative, Value primal) {
  if (StringAttr name = getValueName(primal))
    suggestValueName(
        derivative, StringAttr::get(name.getContext(), "d_" + name.getValue()));
}

} // namespace mlir::slangir::autodiff
