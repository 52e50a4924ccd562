// Runs concrete code on constants.

#include "Interpreter.h"

#include "../Specializer.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Support/Limits.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;
namespace limits = shader::limits;

namespace {
/// A part of a variable.
struct Place {
  Attribute *variable;
  Type type;
  SmallVector<int64_t, 4> path;
};
} // namespace

/// The one value that is ever stored to `ref`, a whole variable, or null.
static Value getOnlyStoredValue(Value ref) {
  Value stored;
  for (Operation *user : ref.getUsers()) {
    auto store = dyn_cast<StoreOp>(user);
    if (store ? static_cast<bool>(stored) : !isa<LoadOp>(user))
      return {};
    if (store)
      stored = store.getValue();
  }
  return ref.getDefiningOp<VarOp>() ? stored : Value();
}

/// The state of one function. `run` executes all its ops in order, and `get`
/// executes on demand only those that a value depends on.
class Interpreter::Frame {
public:
  Frame(Interpreter &interpreter, Values &values, Effort effort)
      : interpreter(interpreter), values(values), effort(effort) {}

  Attribute get(Value value);
  /// Runs a function, and gives its results. A reference has a null argument.
  FailureOr<SmallVector<Attribute>> run(FuncOp function,
                                        ArrayRef<Attribute> arguments);

private:
  LogicalResult execute(Operation *op);
  LogicalResult executeBlock(Block &block);
  LogicalResult executeBranch(ConditionalOpInterface op);
  LogicalResult executeLoop(LoopOp op);
  LogicalResult executeCall(CallOp op);
  LogicalResult executeAccess(AccessOp op);
  LogicalResult executeLoad(LoadOp op);
  LogicalResult executeStore(StoreOp op);
  LogicalResult fold(Operation *op);
  LogicalResult getAll(ValueRange operands, SmallVectorImpl<Attribute> &all);
  LogicalResult set(ValueRange results, ArrayRef<Attribute> constants);
  std::optional<int64_t> getInteger(Value value);

  Interpreter &interpreter;
  Values &values;
  Effort effort;
  DenseMap<Value, Place> places;
  std::deque<Attribute> variables;
  /// The terminator that control is leaving through, and its operands.
  ExitOpInterface exit;
  SmallVector<Attribute> passed;
};

Attribute Interpreter::Frame::get(Value value) {
  if (Attribute constant = getConstant(value))
    return constant;
  auto [known, isNew] = values.try_emplace(value);
  Operation *op = value.getDefiningOp();
  if (!isNew || !op)
    return known->second;
  bool succeeds = succeeded(execute(op)) && !exit;
  exit = nullptr;
  return succeeds ? values.lookup(value) : nullptr;
}

std::optional<int64_t> Interpreter::Frame::getInteger(Value value) {
  if (auto integer = dyn_cast_if_present<IntegerAttr>(get(value)))
    return getIntegerValue(integer);
  return std::nullopt;
}

LogicalResult Interpreter::Frame::getAll(ValueRange operands,
                                         SmallVectorImpl<Attribute> &all) {
  for (Value operand : operands)
    if (!all.emplace_back(get(operand)))
      return failure();
  return success();
}

LogicalResult Interpreter::Frame::set(ValueRange results,
                                      ArrayRef<Attribute> constants) {
  for (auto [result, constant] : llvm::zip(results, constants))
    values[result] = constant;
  return success(results.size() == constants.size() &&
                 !llvm::is_contained(constants, Attribute()));
}

LogicalResult Interpreter::Frame::execute(Operation *op) {
  llvm::SaveAndRestore nested(interpreter.depth, interpreter.depth + 1);
  if (++interpreter.steps > limits::compileTimeSteps ||
      interpreter.depth > limits::nesting)
    return failure();
  return TypeSwitch<Operation *, LogicalResult>(op)
      .Case([](ConstantOp) { return success(); })
      .Case(
          [&](ConditionalOpInterface branch) { return executeBranch(branch); })
      .Case([&](LoopOp loop) { return executeLoop(loop); })
      .Case([&](CallOp call) { return executeCall(call); })
      .Case([&](VarOp var) {
        variables.push_back(UndefAttr::get(op->getContext()));
        places[var] = {&variables.back(), var.getType().getValueType(), {}};
        return success();
      })
      .Case([&](AccessOp access) { return executeAccess(access); })
      .Case([&](LoadOp load) { return executeLoad(load); })
      .Case([&](StoreOp store) { return executeStore(store); })
      .Default([&](Operation *) { return fold(op); });
}

LogicalResult Interpreter::Frame::executeBlock(Block &block) {
  for (Operation &op : block.without_terminator()) {
    if (failed(execute(&op)))
      return failure();
    if (exit)
      return success();
  }
  SmallVector<Attribute> operands;
  if (failed(getAll(block.back().getOperands(), operands)))
    return failure();
  exit = dyn_cast<ExitOpInterface>(block.back());
  passed = std::move(operands);
  return success(exit != nullptr);
}

LogicalResult Interpreter::Frame::executeBranch(ConditionalOpInterface op) {
  std::optional<int64_t> selector = getInteger(op.getSelector());
  if (!selector || failed(executeBlock(op.getTakenRegion(*selector).front())))
    return failure();
  if (exit.getTarget() != op)
    return success();
  exit = nullptr;
  return set(op->getResults(), passed);
}

LogicalResult Interpreter::Frame::executeLoop(LoopOp op) {
  SmallVector<Attribute> carried;
  if (failed(getAll(op.getInits(), carried)))
    return failure();
  while (++interpreter.steps <= limits::compileTimeSteps &&
         succeeded(set(op.getBody()->getArguments(), carried)) &&
         succeeded(executeBlock(*op.getBody()))) {
    if (exit.getTarget() != op)
      return success();
    if (isa<BreakOp>(std::exchange(exit, nullptr)))
      return set(op.getResults(), passed);
    carried = passed;
  }
  return failure();
}

LogicalResult Interpreter::Frame::executeCall(CallOp op) {
  if (effort == Effort::Expressions && op->getNumOperands() != 0)
    return failure();
  StringAttr symbol = op.getCalleeAttr().getAttr();
  if (op->getNumOperands() == 0 && op->getNumResults() == 1)
    return set(op.getResults(), interpreter.call(symbol, {}));

  SmallVector<Attribute> arguments;
  for (Value operand : op.getArguments())
    if (!arguments.emplace_back(places.contains(operand) ? nullptr
                                                         : get(operand)) &&
        !places.contains(operand))
      return failure();
  FuncOp callee = interpreter.specializer.getDefinition(symbol);
  if (!callee)
    return failure();
  Values locals;
  Frame frame(interpreter, locals, Effort::Everything);
  for (auto [parameter, operand] :
       llvm::zip(callee.getArguments(), op.getArguments()))
    if (places.contains(operand))
      frame.places[parameter] = places[operand];
  FailureOr<SmallVector<Attribute>> results = frame.run(callee, arguments);
  return succeeded(results) ? set(op.getResults(), *results) : failure();
}

FailureOr<SmallVector<Attribute>>
Interpreter::Frame::run(FuncOp function, ArrayRef<Attribute> arguments) {
  if (arguments.size() != function.getNumArguments())
    return failure();
  (void)set(function.getArguments(), arguments);
  if (failed(executeBlock(function.getBody().front())))
    return failure();
  return passed;
}

LogicalResult Interpreter::Frame::executeAccess(AccessOp op) {
  if (!places.contains(op.getBase()))
    return failure();
  Place place = places[op.getBase()];
  for (const PathStep &step : op.getPath())
    place.path.push_back(step.isDynamic() ? getInteger(step.value).value_or(-1)
                                          : step.index);
  places[op] = std::move(place);
  return success();
}

LogicalResult Interpreter::Frame::executeLoad(LoadOp op) {
  if (auto found = places.find(op.getRef()); found != places.end()) {
    const Place &place = found->second;
    return set(op.getResult(),
               getConstantPart(*place.variable, place.type, place.path));
  }
  Value stored =
      effort == Effort::Everything ? getOnlyStoredValue(op.getRef()) : Value();
  return stored ? set(op.getResult(), get(stored)) : failure();
}

LogicalResult Interpreter::Frame::executeStore(StoreOp op) {
  Attribute value = get(op.getValue());
  if (!value || !places.contains(op.getRef()))
    return failure();
  const Place &place = places[op.getRef()];
  // Copying an element counts as a step.
  auto mayCopy = [&](int64_t count) {
    return (interpreter.steps += count) <= limits::compileTimeSteps;
  };
  *place.variable = replaceConstantPart(*place.variable, place.type, place.path,
                                        value, mayCopy);
  return success(*place.variable != nullptr);
}

LogicalResult Interpreter::Frame::fold(Operation *op) {
  if (op->getNumRegions() != 0 || op->getNumResults() == 0)
    return failure();
  // Fold a copy, since a folder may modify its op to suit these operands.
  OwningOpRef<Operation *> copy;
  SmallVector<OpFoldResult, 1> folded;
  while (folded.empty()) {
    SmallVector<Attribute> operands;
    if (failed(getAll((copy ? *copy : op)->getOperands(), operands)))
      return failure();
    if (!copy)
      copy = op->clone();
    if (failed(copy->fold(operands, folded)))
      return failure();
  }
  return set(op->getResults(),
             llvm::map_to_vector(folded, [&](OpFoldResult result) {
               auto value = dyn_cast<Value>(result);
               return value ? get(value) : cast<Attribute>(result);
             }));
}

Attribute Interpreter::call(StringAttr symbol, ArrayRef<Attribute> arguments) {
  if (depth == 0)
    steps = 0;
  std::pair key(symbol, ArrayAttr::get(symbol.getContext(), arguments));
  if (auto known = results.find(key); known != results.end())
    return known->second;
  FuncOp function = specializer.getDefinition(symbol);
  if (!function)
    return {};
  Values values;
  FailureOr<SmallVector<Attribute>> returned =
      Frame(*this, values, Effort::Everything).run(function, arguments);
  Attribute result;
  if (succeeded(returned) && returned->size() == 1)
    result = returned->front();
  results[key] = result;
  return result;
}

Attribute Interpreter::evaluate(Value value, Effort effort, Values &known) {
  if (depth == 0)
    steps = 0;
  return Frame(*this, known, effort).get(value);
}

bool Interpreter::hasRunOut() const { return steps > limits::compileTimeSteps; }
