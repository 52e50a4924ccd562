// Declares variables where they are first needed, and assigns to them.

#include "ShaderDialect/Conversion/SlangIRToEmitC/Converter.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/EmitSL/Ops.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

static bool isUndefined(Value value) {
  return isa_and_present<UndefAttr>(getConstant(value));
}

Value Converter::declare(StringAttr name, Type type, bool isPrecise) {
  return emitsl::DeclareOp::create(
      b, emitc::LValueType::get(type),
      name ? names.addLocal(name) : names.addTemporary(), Value(), isPrecise);
}

void Converter::declareIfNew(const Variable *variable) {
  Value &place = declared[variable];
  if (!place)
    place = declare(variable->name, b.convertType(variable->type),
                    variable->isPrecise);
}

Value Converter::getPlace(const Variable *variable) {
  declareIfNew(variable);
  Value place = declared[variable];
  if (variable->parameter)
    return emitc::DereferenceOp::create(b, b.getPlaceType(variable->type),
                                        place);
  return place;
}

/// `Folding` makes every `if` a statement, since it cannot tell which will
/// become a `?:`. If the previous statement put such a choice in a temporary,
/// and this is its only use, this removes the temporary and returns the choice.
Value Converter::takeBackChoice(Value value) {
  const Variable *variable = variables->get(value);
  if (variable->name || variable->isShared || !value.getDefiningOp<IfOp>() ||
      !folding->isUsedOnce(value))
    return {};
  auto op = getPlace(variable).getDefiningOp<emitsl::DeclareOp>();
  if (op->getBlock() != b.getBlock() || !op.getInitializer() ||
      !op->use_empty() ||
      std::any_of(std::next(op->getIterator()), b.getBlock()->end(),
                  [](Operation &next) { return emitsl::isStatement(&next); }))
    return {};
  Value choice = op.getInitializer();
  op.erase();
  declared.erase(variable);
  return choice;
}

Value Converter::getOutput(Value result) {
  const Variable *variable = variables->get(result);
  return variable ? getPlace(variable)
                  : declare(b.getStringAttr("unused"),
                            b.convertType(result.getType()));
}

void Converter::setOutput(Value result, Value value) {
  assignBuilt([&] { return getOutput(result); }, value);
}

static bool isBraceList(Value value) {
  if (auto format = value.getDefiningOp<emitsl::FormatOp>())
    return format.getText().starts_with("{");
  auto literal = value.getDefiningOp<emitc::LiteralOp>();
  return literal && literal.getValue().starts_with("{");
}

/// Makes `value` the initializer of `place`, if that is its first mention.
static bool tryToInitialize(Value place, Value value, Block *block) {
  auto op = place.getDefiningOp<emitsl::DeclareOp>();
  if (!op || op.getInitializer() || !op->use_empty() || op->getBlock() != block)
    return false;
  op->moveBefore(block, block->end());
  op.getInitializerMutable().assign(value);
  return true;
}

void Converter::assignBuilt(function_ref<Value()> getTarget, Value value) {
  Operation *last = b.getBlock()->empty() ? nullptr : &b.getBlock()->back();
  Value place = getTarget();
  if (tryToInitialize(place, value, b.getBlock()))
    return place.getDefiningOp()->setLoc(b.getLoc());
  if (isBraceList(value)) {
    // The list's own variable goes before the ops of the place.
    OpBuilder::InsertionGuard guard(b);
    b.setInsertionPointAfter(last);
    Value temporary = declare(nullptr, value.getType());
    temporary.getDefiningOp()->setOperands(value);
    value = b.load(temporary);
  }
  emitc::AssignOp::create(b, place, value);
}

void Converter::assign(const Variable *to, Value from) {
  if (isUndefined(from) || variables->isIn(from, to))
    declareIfNew(to);
  else
    assignBuilt([&] { return getPlace(to); }, getInitializer(from));
}

void Converter::collectReads(Value value,
                             SmallVectorImpl<const Variable *> &reads) {
  if (const Variable *variable = variables->get(value))
    return reads.push_back(variable);
  Operation *op = value.getDefiningOp();
  if (op && !folding->isStatement(op))
    for (Value operand : op->getOperands())
      collectReads(operand, reads);
}

/// Assigns as if all at once: a variable is written after the others have read
/// it, and a cycle goes through a temporary.
void Converter::assignTogether(ArrayRef<Copy> copies) {
  struct State {
    SmallVector<const Variable *, 4> reads;
    Value temporary;
    bool done = false;
  };
  SmallVector<State> states(copies.size());
  DenseMap<const Variable *, unsigned> readers, writers;
  for (auto [index, copy] : llvm::enumerate(copies)) {
    writers[copy.to] = index;
    collectReads(copy.from, states[index].reads);
    llvm::erase(states[index].reads, copy.to);
    for (const Variable *read : states[index].reads)
      ++readers[read];
  }
  std::deque<unsigned> ready;
  for (auto [index, copy] : llvm::enumerate(copies))
    if (!readers.lookup(copy.to))
      ready.push_back(index);
  auto release = [&](State &state) {
    for (const Variable *read : std::exchange(state.reads, {}))
      if (--readers[read] == 0 && writers.contains(read))
        ready.push_back(writers[read]);
  };

  for (size_t next = 0; next < copies.size() || !ready.empty();) {
    if (ready.empty()) {
      if (State &state = states[next]; !state.done) {
        Value value = getInitializer(copies[next].from);
        state.temporary = declare(nullptr, value.getType());
        state.temporary.getDefiningOp()->setOperands(value);
        release(state);
      }
      ++next;
      continue;
    }
    auto [to, from] = copies[ready.front()];
    State &state = states[ready.front()];
    ready.pop_front();
    if (state.temporary)
      emitc::AssignOp::create(b, getPlace(to), b.load(state.temporary));
    else
      assign(to, from);
    state.done = true;
    release(state);
  }
}

SmallVector<Converter::Copy> Converter::getCopies(Operation *terminator) {
  auto exit = dyn_cast<ExitOpInterface>(terminator);
  ValueRange targets = exit ? exit.getDestinations() : ValueRange();
  Value counter;
  if (auto next = dyn_cast<ContinueOp>(terminator))
    if (auto found = folding->getCounter(next.getTarget()))
      counter = found->variable;
  SmallVector<Copy> copies;
  for (auto [target, from] : llvm::zip(targets, terminator->getOperands()))
    if (const Variable *to = variables->get(target); to && target != counter &&
                                                     !isUndefined(from) &&
                                                     !variables->isIn(from, to))
      copies.push_back({to, from});
  return copies;
}

void Converter::convert(InsertOp op) {
  const Variable *variable = variables->get(op);
  assign(variable, op.getAggregate());
  if (isUndefined(op.getValue()))
    return;
  assignBuilt(
      [&] { return getPart(getPlace(variable), op.getType(), op.getPath()); },
      getInitializer(op.getValue()));
}
