// Converts control flow, and the other statements.

#include "ShaderDialect/Conversion/SlangIRToEmitC/Converter.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/EmitSL/Ops.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

//===----------------------------------------------------------------------===//
// Branches
//===----------------------------------------------------------------------===//

void Converter::declareResults(Operation *op) {
  for (Value result : op->getResults())
    if (const Variable *variable = variables->get(result))
      declareIfNew(variable);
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
    if (copies.size() != 1 ||
        (language->traits.hasEagerChoice && !folding->canSpeculate(*block)))
      return false;
    picks.push_back(copies.front());
  }
  const Variable *to = picks[0].to;
  if (to != picks[1].to || !language->canChoose(to->type))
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

/// The first statement, if it can be the condition in the loop's header. That
/// requires that whatever its `break` assigns can be assigned before the loop.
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
  Value current = b.load(place);
  Type type = current.getType();
  // `i += -1` reads better as `i--`.
  std::optional<int64_t> step = getConstantInteger(counter.step);
  bool isNegative = step && *step < 0 && *step > INT32_MIN &&
                    counter.step.getType().isSignedInteger(32);
  Value amount = isNegative
                     ? b.literal(counter.step.getType(), llvm::itostr(-*step))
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
  if (op.getUnrolling() != Unrolling::Default)
    if (StringRef text = language->spellLoopHint(op.getUnrolling());
        !text.empty())
      hint = b.getStringAttr(text);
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
  TypeSwitch<Operation *>(op)
      .Case<SwitchOp, LoopOp, InsertOp>([&](auto typed) { convert(typed); })
      .Case([&](VarOp var) {
        if (const Variable *variable = variables->get(var))
          return declareIfNew(variable);
        locals[var] = declare(getValueName(var),
                              b.convertType(var.getType().getValueType()));
      })
      .Default([&](Operation *) {
        if (auto load = dyn_cast<LoadOp>(op);
            load && variables->get(load) == variables->get(load.getRef()))
          return;
        if (getUsedStatus(op))
          declareResults(op);
        Value value = language->compute(op);
        if (!value)
          return;
        if (const Variable *variable = variables->get(op->getResult(0)))
          assignBuilt([&] { return getPlace(variable); }, value);
        else
          b.format(Type(),
                   language->traits.assignsUnusedValues ? "_ = $0" : "$0",
                   value);
      });
  return true;
}

bool Converter::convertStatements(Block::iterator begin, Block::iterator end) {
  for (Operation &op : llvm::make_range(begin, end)) {
    if (!folding->isStatement(&op))
      continue;
    b.setLoc(withoutValueNames(op.getLoc()));
    bool goesOn = convertStatement(&op);
    checkSpelledTypes(&op);
    if (!goesOn)
      return false;
  }
  return true;
}
