// Lays out, fills and reads a table.

#include "Table.h"

#include "../Editing.h"
#include "ShaderDialect/Dialect/Constants.h"

using namespace mlir;
using namespace mlir::slangir;

/// One instruction loads this many words.
static constexpr unsigned wordsPerLoad = 4;
static constexpr unsigned wordBytes = 4;

Value Table::getWord(int64_t value) {
  return createInteger(b, b.getLoc(), row.getType(), value);
}

//===----------------------------------------------------------------------===//
// Computing a row
//===----------------------------------------------------------------------===//

/// No thread may ever come to the row, so its element need not exist.
Value Table::loadIfInBounds(Value ref, BufferRefOp element) {
  Value last = convert(b, b.getLoc(), element.getIndex(), row.getType());
  if (element.getBuffer().getType().getKind() == BufferKind::ByteAddress) {
    int64_t words =
        getElementCount(stripReference(element.getType())).value_or(1);
    last = AddOp::create(b, DivOp::create(b, last, getWord(wordBytes)),
                         getWord(words - 1));
  }
  Value count = BufferLengthOp::create(b, element.getBuffer()).getCount();
  Type type = stripReference(ref.getType());
  auto guard =
      IfOp::create(b, type, CompareOp::create(b, Predicate::Less, last, count));
  b.setInsertionPointToEnd(guard.getThenBlock());
  YieldOp::create(b, Value(LoadOp::create(b, ref)));
  b.setInsertionPointToEnd(guard.getElseBlock());
  YieldOp::create(b, createZero(b, b.getLoc(), type));
  b.setInsertionPointAfter(guard);
  return guard.getResult(0);
}

Value Table::cloneSafely(Operation *op, ValueRange operands) {
  if (isa<LoadOp>(op))
    if (auto element = getRootRef(operands[0]).getDefiningOp<BufferRefOp>();
        element && element.getIndex())
      return loadIfInBounds(operands[0], element);
  SmallVector<Value> safe(operands);
  if (auto access = dyn_cast<AccessOp>(op)) {
    Type type = stripReference(access.getBase().getType());
    Value *index = &safe.front();
    for (PathStep step : access.getPath()) {
      if (step.isDynamic()) {
        Value given = convert(b, b.getLoc(), *++index, row.getType());
        Value last = getWord(getElementCount(type).value_or(1) - 1);
        *index = IntrinsicOp::create(b, row.getType(), Intrinsic::min,
                                     ValueRange{given, last})
                     .getResult(0);
      }
      type = getElementTypeAt(type, step.isDynamic() ? 0 : step.index);
    }
  }
  Operation *clone = b.clone(*op);
  clone->setOperands(safe);
  return clone->getResult(0);
}

/// What `counter` is in this row.
Value Table::copyCounter(BlockArgument counter, Reader &reader) {
  const CountedLoop &loop = reader.work->loop;
  Type type = counter.getType();
  // The ops are only patterns for `copy`, which merges equal ones.
  Value value = convert(b, b.getLoc(), row, type);
  if (loop.countdown) {
    if (loop.lowest != 0)
      value = AddOp::create(b, value,
                            createInteger(b, b.getLoc(), type, loop.lowest));
  } else if (auto induction = loop.view.getInduction(counter.getArgNumber())) {
    if (getConstantInteger(induction->step) != 1)
      value = MulOp::create(b, value, copy(induction->step, reader));
    if (getConstantInteger(induction->init) != 0)
      value = AddOp::create(b, copy(induction->init, reader), value);
  }
  return copy(value, reader);
}

Value Table::copy(Value value, Reader &reader) {
  if (Value known = reader.copies.lookup(value))
    return known;
  const CountedLoop &loop = reader.work->loop;
  Operation *op = value.getDefiningOp();
  if (!op) {
    auto argument = cast<BlockArgument>(value);
    if (argument.getOwner()->getParentOp() == loop.view.getLoop())
      value = copyCounter(argument, reader);
    return reader.copies[argument] = value;
  }
  if (isa<SubOp>(op) && op->getOperand(0) == loop.countdown &&
      getConstantInteger(op->getOperand(1)) == loop.lowest)
    return copy(convert(b, b.getLoc(), row, value.getType()), reader);

  auto operands = llvm::map_to_vector(
      op->getOperands(), [&](Value operand) { return copy(operand, reader); });
  SmallVector<const void *> key = {op->getName().getAsOpaquePointer(),
                                   op->getAttrDictionary().getAsOpaquePointer(),
                                   value.getType().getAsOpaquePointer()};
  for (Value operand : operands)
    key.push_back(operand.getAsOpaquePointer());
  Value &clone = computed[key];
  if (!clone)
    clone = cloneSafely(op, operands);
  reader.copies[clone] = clone;
  return reader.copies[value] = clone;
}

//===----------------------------------------------------------------------===//
// Layout
//===----------------------------------------------------------------------===//

void Table::place(Value column) {
  auto [entry, isNew] = layout.cells.try_emplace(column);
  if (!isNew)
    return;
  bool isBoolean = getScalarType(column.getType()).isInteger(1);
  Cell &flag = layout.nextFlag;
  while (std::ssize(entry->second) <
         getElementCount(column.getType()).value_or(1)) {
    if (!isBoolean) {
      entry->second.push_back({layout.words++});
      continue;
    }
    if (flag.mask == 0)
      flag = {layout.words++, 1};
    entry->second.push_back(flag);
    flag.mask *= 2;
  }
}

uint64_t Table::getBytes() const {
  // A vector of three takes the room of four.
  unsigned padding = layout.words % wordsPerLoad == wordsPerLoad - 1;
  return rows * wordBytes * (layout.words + padding);
}

bool Table::add(const SharedWork &work, uint64_t mostBytes) {
  Layout before = layout;
  Reader reader{&work, DenseMap<Value, Value>()};
  for (Value column : work.columns)
    place(copy(column, reader));
  if (getBytes() > mostBytes) {
    layout = std::move(before);
    return false;
  }
  readers.push_back(std::move(reader));
  return true;
}

//===----------------------------------------------------------------------===//
// Storing and reading
//===----------------------------------------------------------------------===//

static Value getScalar(ImplicitLocOpBuilder &b, Value value, size_t index) {
  return isa<VecType>(value.getType())
             ? ExtractOp::create(b, value,
                                 PathStep(static_cast<int64_t>(index)))
             : value;
}

static Value join(ImplicitLocOpBuilder &b, ArrayRef<Value> scalars, Type type) {
  return isa<VecType>(type) ? ConstructOp::create(b, type, scalars)
                            : scalars.front();
}

Value Table::accessQuad(unsigned quad, Value ownRow) {
  bool isWhole = quad < layout.words / wordsPerLoad;
  if (isWhole && quad != 0)
    ownRow =
        AddOp::create(b, ownRow, getWord(static_cast<int64_t>(quad * rows)));
  return accessPath(b, b.getLoc(),
                    GlobalRefOp::create(b, isWhole ? quads : rest),
                    PathStep(ownRow));
}

void Table::storeRow() {
  SmallVector<Value> words(layout.words);
  for (auto &[column, cells] : layout.cells)
    for (auto [index, cell] : llvm::enumerate(cells)) {
      Value scalar = getScalar(b, column, index), &word = words[cell.word];
      if (cell.mask == 0) {
        word = b.createOrFold<BitcastOp>(row.getType(), scalar);
        continue;
      }
      Value zero = getWord(0);
      Value bit = SelectOp::create(b, scalar, zero, getWord(cell.mask));
      word = word ? OrOp::create(b, word, bit) : bit;
    }
  for (unsigned first = 0; first < layout.words; first += wordsPerLoad) {
    Value ref = accessQuad(first / wordsPerLoad, row);
    auto some = ArrayRef(words).drop_front(first).take_front(wordsPerLoad);
    StoreOp::create(b, join(b, some, stripReference(ref.getType())), ref);
  }
}

void Table::read(const Reader &reader) {
  Value own = reader.work->loop.createRow();
  // Each block loads anew, which is cheaper than registers across a branch.
  DenseMap<std::pair<Block *, unsigned>, Value> loads;
  for (Value column : reader.work->columns) {
    b.setInsertionPointAfterValue(column);
    SmallVector<Value> scalars;
    for (Cell cell : layout.cells[reader.copies.at(column)]) {
      unsigned quad = cell.word / wordsPerLoad;
      Value &loaded = loads[{column.getParentBlock(), quad}];
      if (!loaded)
        loaded = LoadOp::create(b, accessQuad(quad, own));
      Value word = getScalar(b, loaded, cell.word % wordsPerLoad);
      if (cell.mask == 0) {
        scalars.push_back(
            b.createOrFold<BitcastOp>(getScalarType(column.getType()), word));
        continue;
      }
      Value bit = AndOp::create(b, word, getWord(cell.mask));
      scalars.push_back(
          CompareOp::create(b, Predicate::Equal, bit, getWord(0)));
    }
    column.replaceAllUsesWith(join(b, scalars, column.getType()));
  }
}

void Table::finish(SymbolTable &symbols, FuncOp entryPoint) {
  auto declare = [&](unsigned words, uint64_t count) {
    Type element = row.getType();
    if (words > 1)
      element = VecType::get(element, words);
    return addGlobal(symbols, entryPoint, b.getLoc(), "loopTable",
                     AddressSpace::Workgroup,
                     ArrayType::get(element, static_cast<int64_t>(count)));
  };
  if (unsigned whole = layout.words / wordsPerLoad)
    quads = declare(wordsPerLoad, whole * rows);
  if (unsigned left = layout.words % wordsPerLoad)
    rest = declare(left, rows);
  storeRow();
  for (const Reader &reader : readers)
    read(reader);
}
