// Building and extending the structured control flow that derivatives need.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_EMIT_CONTROLFLOW_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_EMIT_CONTROLFLOW_H

#include "../Analysis/Dataflow.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"
#include "ShaderDialect/Transforms/Optimize/StructuredLoop.h"
#include "Term.h"

namespace mlir::slangir::autodiff {

/// The type of the loop counters that autodiff adds.
Type getCounterType(MLIRContext *context);
Value createCounterConstant(Builder &builder, int64_t value);
/// An op without effect that nothing replaces, to remember a position.
Operation *createMarker(Builder &builder);

/// Replaces `op` with one that has its blocks and more results, and returns the
/// added ones. The caller extends the terminators.
ValueRange addResults(Operation *op, TypeRange types);

/// An `if` whose regions yield what the callbacks return.
IfOp createIf(Builder &builder, Value condition, function_ref<Values()> ifTrue,
              function_ref<Values()> ifFalse);

/// A `StructuredLoop` whose results are its arguments. The callbacks get the
/// arguments, and give the test and the next values.
LoopOp createLoop(Builder &builder, ValueRange inits,
                  function_ref<Value(ValueRange)> test,
                  function_ref<Values(ValueRange)> step);

/// Runs `step` on the elements 0 to `count`, to turn `init` into the result.
/// A short loop is unrolled.
Value reduceElements(Builder &builder, int64_t count, Value init,
                     function_ref<Value(PathStep, Value)> step);
/// An array of `type` with the elements that `element` gives.
Value createArray(Builder &builder, ArrayType type,
                  function_ref<Value(PathStep)> element);

/// A `type` whose every float is NaN, and whose every Boolean is true.
Value createNaN(Builder &builder, Type type);

/// The `StructuredLoop` whose body is `body`. A block outlives the replacement
/// of its op, so it is the stable name of a loop.
StructuredLoop getLoopOf(Block *body);
/// Adds an argument to a loop. It stays `init` until `setNext` says otherwise.
BlockArgument addCarried(Block *body, Value init);
void setNext(BlockArgument carried, Value next);
/// Makes results of the final values of a loop's arguments.
Values exposeCarried(Block *body, ValueRange carried);

/// Names `derivative` after the source's variable that held `primal`.
void nameDerivative(Value derivative, Value primal);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_EMIT_CONTROLFLOW_H
