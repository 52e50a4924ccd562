// Converts control flow and assignments.

#include "Converter.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/EmitSL/Ops.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

static bool isUndefined(Value value) {
  return isa_and_present<UndefAttr>(getConstant(value));
}

//===----------------------------------------------------------------------===//
// Variables
//===----------------------------------------------------------------------===//

Value Converter::declare(StringAttr name, Type type) {
  return emitsl::DeclareOp::create(
      b, emitc::LValueType::get(type),
      name ? names.addLocal(name) : names.addTemporary(), Value());
}

/// The first request declares the variable.
Value Converter::getPlace(const Variable *variable) {
  Value &place = declared[variable];
  if (!place)
    place = declare(variable->name, getType(variable->type));
  return place;
}

Value Converter::getOutput(Value result) {
  const Variable *variable = variables->get(result);
  return variable
             ? getPlace(variable)
             : declare(b.getStringAttr("unused"), getType(result.getType()));
}

static bool isBraceList(Value value) {
  if (auto format = value.getDefiningOp<emitsl::FormatOp>())
    return format.getText().starts_with("{");
  auto literal = value.getDefiningOp<emitc::LiteralOp>();
  return literal && literal.getValue().starts_with("{");
}

/// Makes `value` the initializer of `place`, if that is its first mention.
static bool tryToInitialize(Value place, Value value) {
  auto op = place.getDefiningOp<emitsl::DeclareOp>();
  Block *block = value.getParentBlock();
  if (!op || op.getInitializer() || !op->use_empty() || op->getBlock() != block)
    return false;
  op->moveBefore(block, block->end());
  op.getInitializerMutable().assign(value);
  return true;
}

void Converter::assignBuilt(function_ref<Value()> getTarget, Value value) {
  Operation *last = b.getBlock()->empty() ? nullptr : &b.getBlock()->back();
  Value place = getTarget();
  if (tryToInitialize(place, value))
    return place.getDefiningOp()->setLoc(b.getLoc());
  if (isBraceList(value)) {
    // The list's own variable goes before the ops of the place.
    OpBuilder::InsertionGuard guard(b);
    b.setInsertionPointAfter(last);
    Value temporary = declare(nullptr, value.getType());
    temporary.getDefiningOp()->setOperands(value);
    value = load(temporary);
  }
  emitc::AssignOp::create(b, place, value);
}

void Converter::assign(const Variable *to, Value from) {
  if (isUndefined(from) || variables->get(from) == to)
    getPlace(to);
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
      emitc::AssignOp::create(b, getPlace(to), load(state.temporary));
    else
      assign(to, from);
    state.done = true;
    release(state);
  }
}

SmallVector<Converter::Copy> Converter::getCopies(Operation *terminator) {
  ValueRange targets;
  Value counter;
  if (auto next = dyn_cast<ContinueOp>(terminator)) {
    targets = next.getTarget().getBody()->getArguments();
    if (auto found = folding->getCounter(next.getTarget()))
      counter = found->variable;
  } else if (Operation *exited = getExited(terminator)) {
    targets = exited->getResults();
  }
  SmallVector<Copy> copies;
  for (auto [target, from] : llvm::zip(targets, terminator->getOperands()))
    if (const Variable *to = variables->get(target); to && target != counter &&
                                                     !isUndefined(from) &&
                                                     variables->get(from) != to)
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

//===----------------------------------------------------------------------===//
// Branches
//===----------------------------------------------------------------------===//

void Converter::declareResults(Operation *op) {
  for (Value result : op->getResults())
    if (const Variable *variable = variables->get(result))
      getPlace(variable);
}

void Converter::convertRegion(Block &block, Region &into) {
  OpBuilder::InsertionGuard guard(b);
  Names::Scope scope(names);
  b.createBlock(&into);
  convertStatements(block.begin(), block.end());
  if (isa<emitc::IfOp>(into.getParentOp()))
    emitc::YieldOp::create(b);
}

static bool hasOnlyTerminator(Block &block, const Folding &folding) {
  return llvm::none_of(block.without_terminator(),
                       [&](Operation &op) { return folding.isStatement(&op); });
}

bool Converter::isEmpty(Block &block) {
  return isa<YieldOp>(block.back()) && hasOnlyTerminator(block, *folding) &&
         getCopies(&block.back()).empty();
}

/// Converts an `if` that only picks a value as `?:`, `&&` or `||`.
bool Converter::convertAsChoice(IfOp op) {
  SmallVector<Copy, 2> picks;
  for (Block *block : {op.getThenBlock(), op.getElseBlock()}) {
    if (!isa<YieldOp>(block->back()) || !hasOnlyTerminator(*block, *folding))
      return false;
    SmallVector<Copy> copies = getCopies(&block->back());
    if (copies.size() != 1)
      return false;
    picks.push_back(copies.front());
  }
  const Variable *to = picks[0].to;
  if (to != picks[1].to || (isHLSL() && isa<ArrayType, StructType>(to->type)))
    return false;
  assignBuilt(
      [&] { return getPlace(to); },
      choose(to->type, op.getCondition(), picks[0].from, picks[1].from));
  return true;
}

bool Converter::convert(IfOp op) {
  if (convertAsChoice(op)) {
    declareResults(op);
    return true;
  }
  declareResults(op);
  Block *first = op.getThenBlock(), *second = op.getElseBlock();
  auto leaves = [](Block *block) {
    return isa<BreakOp, ContinueOp, ReturnOp>(block->back());
  };
  bool negated = leaves(second) ? !leaves(first) : isEmpty(*first);
  if (negated)
    std::swap(first, second);
  if (isEmpty(*first))
    return true;
  auto converted =
      emitc::IfOp::create(b, getCondition(op.getCondition(), negated),
                          /*addThenBlock=*/false, /*addElseBlock=*/false);
  convertRegion(*first, converted.getThenRegion());
  // No `else` follows a `return`, a `break` or a `continue`.
  if (leaves(first))
    return convertStatements(second->begin(), second->end());
  if (!isEmpty(*second))
    convertRegion(*second, converted.getElseRegion());
  return true;
}

void Converter::convert(SwitchOp op) {
  declareResults(op);
  Type type = op.getSelector().getType();
  SmallVector<Attribute> labels;
  SmallVector<Block *> blocks;
  for (auto [region, list] : llvm::zip(
           op.getCases(), op.getLabels().getAsRange<DenseI64ArrayAttr>())) {
    if (list.empty())
      continue;
    SmallVector<Attribute> spelled;
    for (int64_t label : list.asArrayRef())
      spelled.push_back(b.getStringAttr(spelling.getConstant(
          b.getIntegerAttr(type, APInt(type.getIntOrFloatBitWidth(), label,
                                       /*isSigned=*/true,
                                       /*implicitTrunc=*/true)),
          type)));
    labels.push_back(b.getArrayAttr(spelled));
    blocks.push_back(&region.front());
  }
  if (Block &otherwise = op.getCases().back().front(); !isEmpty(otherwise)) {
    labels.push_back(b.getArrayAttr({}));
    blocks.push_back(&otherwise);
  }
  if (blocks.empty())
    return;
  auto converted = emitsl::SwitchOp::create(
      b, get(op.getSelector()), b.getArrayAttr(labels), blocks.size());
  for (auto [block, region] : llvm::zip(blocks, converted.getCases()))
    convertRegion(*block, region);
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

/// The block of `test` that is a `break`.
static Block *getExit(IfOp test) {
  return isa<BreakOp>(test.getThenBlock()->back()) ? test.getThenBlock()
                                                   : test.getElseBlock();
}

/// The first statement, if it can be the condition in the loop's header: its
/// `break` assigns only what can be assigned before the loop instead.
IfOp Converter::findTest(LoopOp loop) {
  auto test =
      dyn_cast<IfOp>(*llvm::find_if(*loop.getBody(), [&](Operation &op) {
        return folding->isStatement(&op);
      }));
  if (!test || test.getNumResults() > 0 || !folding->hasContinue(loop))
    return nullptr;
  Block *exit = getExit(test);
  Block *other =
      exit == test.getThenBlock() ? test.getElseBlock() : test.getThenBlock();
  if (!isa<BreakOp>(exit->back()) || !hasOnlyTerminator(*exit, *folding) ||
      !isEmpty(*other))
    return nullptr;
  auto isEarly = [&](Copy copy) {
    return !declared.contains(copy.to) && getConstant(copy.from) &&
           llvm::none_of(loop.getBody()->getArguments(), [&](Value argument) {
             return variables->get(argument) == copy.to;
           });
  };
  return llvm::all_of(getCopies(&exit->back()), isEarly) ? test : nullptr;
}

void Converter::addStep(Region &region, const Folding::Counter &counter) {
  b.createBlock(&region);
  Value place = getPlace(variables->get(counter.variable));
  Value current = load(place);
  Type type = current.getType();
  // `i += -1` reads better as `i--`.
  std::optional<int64_t> step = getConstantInteger(counter.step);
  bool isNegative = step && *step < 0 && *step > INT32_MIN &&
                    counter.step.getType().isSignedInteger(32);
  Value amount = isNegative
                     ? literal(counter.step.getType(), llvm::itostr(-*step))
                     : get(counter.step);
  Value next = counter.countsDown != isNegative
                   ? emitc::SubOp::create(b, type, current, amount).getResult()
                   : emitc::AddOp::create(b, type, current, amount).getResult();
  emitc::AssignOp::create(b, place, next);
}

void Converter::convert(LoopOp op) {
  std::optional<Folding::Counter> counter = folding->getCounter(op);
  const Variable *counted =
      counter ? variables->get(counter->variable) : nullptr;
  bool isCounterLocal =
      counter && llvm::none_of(op.getResults(), [&](Value result) {
        return variables->get(result) == counted;
      });
  IfOp test = findTest(op);
  for (auto [argument, init] :
       llvm::zip(op.getBody()->getArguments(), op.getInits()))
    if (!isCounterLocal || argument != counter->variable)
      assign(variables->get(argument), init);
  if (test)
    assignTogether(getCopies(&getExit(test)->back()));
  declareResults(op);

  Names::Scope scope(names);
  if (isCounterLocal)
    assign(counted, op.getInits()[counter->variable.getArgNumber()]);
  StringAttr hint;
  if (op.getUnrolling() != Unrolling::Default) {
    spelling.requireExtension("GL_EXT_control_flow_attributes");
    hint = b.getStringAttr(op.getUnrolling() == Unrolling::Never ? "loop"
                                                                 : "unroll");
  }
  bool once = !folding->hasContinue(op);
  auto loop = emitsl::LoopOp::create(
      b, isCounterLocal ? getPlace(counted) : Value(), hint, once);
  OpBuilder::InsertionGuard guard(b);
  if (test) {
    b.createBlock(&loop.getCondition());
    emitsl::ConditionOp::create(
        b, getCondition(test.getCondition(),
                        getExit(test) == test.getThenBlock()));
  }
  if (counter)
    addStep(loop.getStep(), *counter);
  Block *body = b.createBlock(&loop.getBodyRegion());
  convertStatements(test ? std::next(test->getIterator())
                         : op.getBody()->begin(),
                    op.getBody()->end());
  auto last = dyn_cast_if_present<emitsl::JumpOp>(
      body->empty() ? nullptr : &body->back());
  if (last && last.getKeyword() == (once ? "break" : "continue"))
    last.erase();
}

//===----------------------------------------------------------------------===//
// Statements
//===----------------------------------------------------------------------===//

void Converter::convertExit(Operation *op) {
  assignTogether(getCopies(op));
  if (isa<BreakOp, ContinueOp, ReturnOp>(op))
    emitsl::JumpOp::create(b, op->getName().stripDialect(),
                           isa<ReturnOp>(op) && op->getNumOperands()
                               ? get(op->getOperand(0))
                               : Value());
}

bool Converter::convertStatement(Operation *op) {
  if (op->hasTrait<OpTrait::IsTerminator>()) {
    convertExit(op);
    return isa<YieldOp>(op);
  }
  if (auto branch = dyn_cast<IfOp>(op))
    return convert(branch);
  if (isHLSL() && isa<TextureSizeOp, TextureCountOp>(op)) {
    convertHLSLQuery(op);
    return true;
  }
  TypeSwitch<Operation *>(op)
      .Case<SwitchOp, LoopOp, InsertOp, StoreOp, BufferLengthOp>(
          [&](auto typed) { convert(typed); })
      .Case([&](VarOp var) {
        locals[var] =
            declare(getValueName(var), getType(var.getType().getValueType()));
      })
      .Case([&](DiscardOp) { emitsl::JumpOp::create(b, "discard", Value()); })
      .Default([&](Operation *) {
        Value value = compute(op);
        if (!value)
          return;
        if (const Variable *variable = variables->get(op->getResult(0)))
          assignBuilt([&] { return getPlace(variable); }, value);
        else
          format(Type(), "$0", value);
      });
  return true;
}

bool Converter::convertStatements(Block::iterator begin, Block::iterator end) {
  for (Operation &op : llvm::make_range(begin, end)) {
    if (!folding->isStatement(&op))
      continue;
    b.setLoc(withoutValueNames(op.getLoc()));
    if (!convertStatement(&op))
      return false;
  }
  return true;
}
