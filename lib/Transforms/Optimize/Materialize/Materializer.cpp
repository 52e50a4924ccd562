// Puts one function's arrays into variables.

#include "Materializer.h"

#include "../ConstantPool.h"
#include "../TypeShapes.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"
#include "mlir/IR/Iterators.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;

Materializer::Materializer(FuncOp function, MaterializeContext &context)
    : function(function), context(context),
      signature(context.signatures.at(function.getSymNameAttr())),
      liveness(function), exits(function), builder(function.getContext()),
      loc(function.getLoc()) {}

//===----------------------------------------------------------------------===//
// Places
//===----------------------------------------------------------------------===//

// Variables are declared at the function's start, since one may be reused for
// the result of any enclosing op.
Value Materializer::createVariable(Type type, Value namesake) {
  auto atEntry = OpBuilder::atBlockBegin(&function.front());
  return VarOp::create(atEntry, withValueNames(loc, getValueName(namesake)),
                       RefType::get(type));
}

/// The SSA value for `value`, at the builder.
Value Materializer::read(Value value) {
  Home home = homes.lookup(value);
  if (home.copy)
    return home.copy;
  return home.place ? LoadOp::create(builder, loc, home.place) : value;
}

/// Stores `value`, a result of `read`, and skips its undefined elements.
void Materializer::write(Value value, Value place) {
  auto parts = value.getDefiningOp<ConstructOp>();
  if (parts && isa<ArrayType>(value.getType()) &&
      llvm::any_of(parts.getElements(), isUndef)) {
    for (auto [index, part] : llvm::enumerate(parts.getElements()))
      if (!isUndef(part))
        write(part, AccessOp::create(builder, loc, place,
                                     PathStep(static_cast<int64_t>(index))));
  } else if (!isUndef(value)) {
    StoreOp::create(builder, loc, value, place);
  }
}

/// A place that holds `value`. If it is new, the store follows the definition.
Value Materializer::getPlace(Value value) {
  if (auto constant = value.getDefiningOp<ConstantOp>())
    return GlobalRefOp::create(builder, loc, context.getTable(constant));
  if (Value place = homes.lookup(value).place)
    return place;
  Value made = read(value);
  Value variable = createVariable(value.getType(), value);
  OpBuilder::InsertionGuard guard(builder);
  if (made.getDefiningOp())
    builder.setInsertionPointAfterValue(made);
  else if (made.getParentBlock() == &function.front())
    builder.setInsertionPointAfterValue(variable);
  else
    builder.setInsertionPointToStart(made.getParentBlock());
  write(made, variable);
  // Liveness tracks only arrays, so a matrix's variable is never reused.
  homes[value] = {variable, holdsArray(value.getType()),
                  holdsArray(value.getType()) ? Value() : made};
  return variable;
}

/// A variable that holds `operand` and may be overwritten.
Value Materializer::takePlace(OpOperand &operand, Value namesake) {
  Home home = homes.lookup(operand.get());
  if (home.isOwned &&
      (!holdsArray(operand.get().getType()) || liveness.isLastUse(operand)))
    return home.place;
  Value variable = createVariable(operand.get().getType(), namesake);
  write(read(operand.get()), variable);
  return variable;
}

/// Copies each value to its place, as a parallel assignment.
void Materializer::transfer(ArrayRef<Transfer> transfers) {
  SmallVector<Transfer> copies;
  for (auto [value, place] : transfers)
    if (homes.lookup(value).place != place)
      copies.emplace_back(read(value), place);
  for (auto [value, place] : copies)
    write(value, place);
}

/// Whether the only use of `value` is by a call or a return in its own block.
static bool isHandedOn(Value value) {
  if (!value.hasOneUse())
    return false;
  Operation *user = *value.user_begin();
  return isa<CallOp, ReturnOp>(user) &&
         user->getBlock() == value.getParentBlock();
}

/// Records that `variable` now holds `value`.
void Materializer::define(Value value, Value variable) {
  if (holdsArray(value.getType()) || isHandedOn(value)) {
    homes[value] = {variable, /*isOwned=*/true};
  } else if (llvm::all_of(value.getUsers(), llvm::IsaPred<ExtractOp>)) {
    // No other value reuses this variable, so parts can be read from it later.
    homes[value] = {variable};
  } else {
    Location named = withValueNames(loc, getValueName(value));
    value.replaceAllUsesWith(LoadOp::create(builder, named, variable));
  }
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

void Materializer::visitExtract(ExtractOp op) {
  Value whole = op.getAggregate();
  Home home = homes.lookup(whole);
  bool inMemory = home.place && !home.copy;
  if (!inMemory && (op.getIndices().empty() || isa<VecType>(whole.getType())))
    return op.getAggregateMutable().set(read(whole));

  replaced.push_back(op);
  Path path = op.getPath();
  PathRef toVector = PathRef(path).drop_back();
  if (!inMemory && op.getIndices().size() == 1 && path.back().isDynamic() &&
      isa<VecType>(getTypeAtPath(whole.getType(), toVector))) {
    Value vector = ExtractOp::create(builder, loc, read(whole), toVector);
    return op.replaceAllUsesWith(
        ExtractOp::create(builder, op.getLoc(), vector, path.back())
            .getResult());
  }

  Value base = getPlace(whole);
  Value part = AccessOp::create(builder, loc, base, path);
  if (!holdsArray(op.getType()))
    return op.replaceAllUsesWith(
        LoadOp::create(builder, op.getLoc(), part).getResult());
  if (getConstant(whole) || isReadOnly(base) ||
      (homes.lookup(whole).isOwned && liveness.isIntactWhileUsed(op)))
    homes[op] = {.place = part};
  else
    homes[op] = {.copy = LoadOp::create(builder, op.getLoc(), part)};
}

void Materializer::visitInsert(InsertOp op) {
  if (isa<VecType>(op.getType()) ||
      (isa<MatrixType>(op.getType()) && op.getIndices().empty()))
    return;
  Value value = read(op.getValue());
  Value variable = takePlace(op.getAggregateMutable(), op);
  write(value, AccessOp::create(builder, loc, variable, op.getPath()));
  define(op, variable);
  replaced.push_back(op);
}

void Materializer::visitCall(CallOp op) {
  const ReferenceSignature &callee =
      context.signatures.at(op.getCalleeAttr().getAttr());
  SmallVector<Value> arguments;
  for (auto [attribute, input, result] : callee.parameters) {
    if (!result)
      arguments.push_back(read(op.getOperand(*input)));
    else if (input)
      arguments.push_back(
          takePlace(op->getOpOperand(*input), op.getResult(*result)));
    else
      arguments.push_back(createVariable(op.getResult(*result).getType(),
                                         op.getResult(*result)));
  }
  if (callee.type.getNumResults() == op.getNumResults())
    return op->setOperands(arguments);

  auto call =
      CallOp::create(builder, loc, callee.type.getResults(), op.getCalleeAttr(),
                     arguments, DerivativeFlowAttr());
  if (callee.returnsValue) {
    Value returned = op.getResult(0);
    suggestValueName(call.getResult(0), getValueName(returned));
    if (holdsArray(returned.getType()))
      homes[returned] = {.copy = call.getResult(0)};
    else
      returned.replaceAllUsesWith(call.getResult(0));
  }
  for (auto [parameter, argument] : llvm::zip(callee.parameters, arguments))
    if (parameter.result)
      define(op.getResult(*parameter.result), argument);
  replaced.push_back(op);
}

void Materializer::visitReturn(ReturnOp op) {
  SmallVector<Value, 1> returned;
  if (signature.returnsValue)
    returned.push_back(read(op.getOperand(0)));
  SmallVector<Transfer> outputs;
  for (auto [parameter, place] : llvm::zip(signature.parameters, parameters))
    if (parameter.result)
      outputs.emplace_back(op.getOperand(*parameter.result), place);
  transfer(outputs);
  op->setOperands(returned);
}

/// Picks a variable for each array result of `op`. To save a copy, it prefers
/// one in which a source already has the array, and uses it for the last time.
void Materializer::assignResults(Operation *op) {
  if (llvm::none_of(op->getResultTypes(), holdsArray))
    return;
  OpList sources = exits.getSources(op);
  SmallPtrSet<Value, 8> taken;
  SmallVector<OpResult> arrays;
  for (OpResult result : op->getResults()) {
    if (!holdsArray(result.getType()))
      continue;
    arrays.push_back(result);
    Value variable;
    for (Operation *source : sources) {
      OpOperand &given = source->getOpOperand(result.getResultNumber());
      Home home = homes.lookup(given.get());
      if (!variable && home.isOwned && liveness.isLastUse(given) &&
          taken.insert(home.place).second)
        variable = home.place;
    }
    define(result,
           variable ? variable : createVariable(result.getType(), result));
  }
  for (Operation *source : sources) {
    builder.setInsertionPoint(source);
    transfer(llvm::map_to_vector(arrays, [&](OpResult result) {
      return Transfer(source->getOperand(result.getResultNumber()),
                      homes.at(result).place);
    }));
  }
}

void Materializer::visitLoop(LoopOp op) {
  auto arrays = llvm::filter_to_vector(
      op.getBody()->getArguments(),
      [](BlockArgument argument) { return holdsArray(argument.getType()); });
  for (BlockArgument argument : arrays)
    define(argument,
           takePlace(op->getOpOperand(argument.getArgNumber()), argument));
  visitBlock(*op.getBody());
  for (Operation *next : exits.get(op).continues) {
    builder.setInsertionPoint(next);
    transfer(llvm::map_to_vector(arrays, [&](BlockArgument argument) {
      return Transfer(next->getOperand(argument.getArgNumber()),
                      homes.at(argument).place);
    }));
  }
}

void Materializer::visit(Operation *op) {
  builder.setInsertionPoint(op);
  loc = withoutValueNames(op->getLoc());
  if (op->getNumRegions() > 0) {
    if (auto loop = dyn_cast<LoopOp>(op))
      visitLoop(loop);
    else
      for (Region &region : op->getRegions())
        visitBlock(region.front());
    assignResults(op);
    regionOps.push_back(op);
    return;
  }
  TypeSwitch<Operation *>(op)
      .Case([&](ExtractOp extract) { visitExtract(extract); })
      .Case([&](InsertOp insert) { visitInsert(insert); })
      .Case([&](CallOp call) { visitCall(call); })
      .Case([&](ReturnOp exit) { visitReturn(exit); })
      .Case([&](LoadOp load) {
        if (holdsArray(load.getType()) && isReadOnly(load.getRef()))
          homes[load] = {.place = load.getRef()};
      })
      .Case([](ExitOpInterface) {})
      .Default([&](Operation *) {
        for (OpOperand &operand : op->getOpOperands())
          if (holdsArray(operand.get().getType()))
            operand.set(read(operand.get()));
      });
}

void Materializer::visitBlock(Block &block) {
  // Visiting an op may put a store after an earlier one, but nothing after it.
  for (Operation &op : llvm::make_early_inc_range(block))
    visit(&op);
}

//===----------------------------------------------------------------------===//
// The function
//===----------------------------------------------------------------------===//

/// Appends the new parameters to the entry block's arguments.
void Materializer::convertParameters() {
  Block &entry = function.front();
  builder.setInsertionPointToStart(&entry);
  for (auto [parameter, type] :
       llvm::zip(signature.parameters, signature.type.getInputs())) {
    Value old = parameter.input ? entry.getArgument(*parameter.input) : Value();
    StringAttr name = parameter.attribute.getName();
    parameters.push_back(entry.addArgument(
        type, old ? old.getLoc()
                  : withValueNames(loc, name.empty() ? StringAttr() : name)));
    if (!old)
      continue;
    if (parameter.result)
      define(old, parameters.back());
    else if (holdsArray(type))
      homes[old] = {.copy = parameters.back()};
    else
      old.replaceAllUsesWith(parameters.back());
  }
}

static BitVector findArrays(TypeRange types) {
  BitVector arrays(types.size());
  for (auto [index, type] : llvm::enumerate(types))
    arrays[index] = holdsArray(type);
  return arrays;
}

void Materializer::removeReplaced() {
  for (Operation *op : replaced) {
    op->dropAllUses();
    op->erase();
  }
  for (Operation *op : regionOps) {
    if (auto loop = dyn_cast<LoopOp>(op))
      eraseCarried(loop, findArrays(loop.getBody()->getArgumentTypes()),
                   exits.get(loop).continues);
    eraseResults(op, findArrays(op->getResultTypes()), exits.getSources(op));
  }
  function.front().eraseArguments(0, function.getNumArguments());
  // Whole arrays are unused once their parts are read or written directly.
  function.walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (isa<ConstantOp, ConstructOp, LoadOp, AccessOp>(op) && op->use_empty())
      op->erase();
  });
}

void Materializer::run() {
  Operation *first = &function.front().front();
  convertParameters();
  for (Operation &op : llvm::make_early_inc_range(
           llvm::make_range(first->getIterator(), function.front().end())))
    visit(&op);
  removeReplaced();
}
