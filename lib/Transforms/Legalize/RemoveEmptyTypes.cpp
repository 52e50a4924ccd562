// Removes the values, fields and parameters that hold nothing, since GLSL has
// no empty struct and no target has an array without elements.
//
// Ops are first adjusted while the old types still say what their paths and
// constants mean; then every type changes at once.

#include "Editing.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_REMOVEEMPTYTYPESPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

namespace {

class Remover {
public:
  void run(ModuleOp module);

private:
  /// `type` without its empty parts; null if nothing is left.
  Type shrink(Type type);
  Type computeShrunk(Type type);
  bool isEmpty(Type type) { return !shrink(type); }
  bool changes(Operation *op);
  Attribute shrink(Attribute constant, Type type);
  ArrayRef<int64_t> getFieldNumbers(StructType record);
  DenseI64ArrayAttr shrink(ArrayRef<int64_t> path, Type type);

  /// Returns whether the op does nothing any more.
  bool adjust(Operation *op);
  void dropEmptyValues(Operation *op);
  void retype(Operation *op);

  DenseMap<Type, Type> shrunk;
  DenseMap<Type, SmallVector<int64_t>> fieldNumbers;
};

struct RemoveEmptyTypes
    : slangir::impl::RemoveEmptyTypesPassBase<RemoveEmptyTypes> {
  void runOnOperation() override { Remover().run(getOperation()); }
};

} // namespace

Type Remover::computeShrunk(Type type) {
  MLIRContext *context = type.getContext();
  return TypeSwitch<Type, Type>(type)
      .Case([&](RefType ref) {
        Type value = shrink(ref.getValueType());
        return value ? RefType::get(value) : Type();
      })
      .Case([&](ArrayType array) {
        Type element = shrink(array.getElementType());
        return element && getElementCount(array) != 0
                   ? ArrayType::get(context, element, array.getSizeAttr())
                   : Type();
      })
      .Case([&](StructType record) {
        SmallVector<FieldAttr> fields;
        for (FieldAttr field : record.getFields())
          if (Type kept = shrink(field.getType()))
            fields.push_back(field.withType(kept));
        return fields.empty() ? Type() : record.withFields(fields);
      })
      .Case([&](BufferType buffer) {
        // Only its length can still be asked for.
        Type element = shrink(buffer.getElementType());
        return BufferType::get(context, buffer.getKind(), buffer.getAccess(),
                               element ? element : getUnsignedType(context),
                               buffer.getLayout());
      })
      .Default(type);
}

Type Remover::shrink(Type type) {
  if (type.isIntOrFloat() || isa<VecType, MatrixType>(type))
    return type;
  if (auto known = shrunk.find(type); known != shrunk.end())
    return known->second;
  Type result = computeShrunk(type);
  return shrunk[type] = result;
}

Attribute Remover::shrink(Attribute constant, Type type) {
  auto elements = dyn_cast<ArrayAttr>(constant);
  if (!elements || shrink(type) == type)
    return constant;
  SmallVector<Attribute> kept;
  for (auto [index, element] : llvm::enumerate(elements))
    if (Type part = getElementTypeAt(type, index); !isEmpty(part))
      kept.push_back(shrink(element, part));
  return getAggregateConstant(type.getContext(), kept);
}

/// The number that each field has once the empty ones are gone.
ArrayRef<int64_t> Remover::getFieldNumbers(StructType record) {
  SmallVector<int64_t> &numbers = fieldNumbers[record];
  int64_t next = 0;
  for (FieldAttr field : record.getFields().drop_front(numbers.size()))
    numbers.push_back(isEmpty(field.getType()) ? next : next++);
  return numbers;
}

DenseI64ArrayAttr Remover::shrink(ArrayRef<int64_t> path, Type type) {
  MLIRContext *context = type.getContext();
  SmallVector<int64_t> result;
  for (int64_t index : path) {
    auto record = dyn_cast<StructType>(type);
    result.push_back(record ? getFieldNumbers(record)[index] : index);
    type = getElementTypeAt(type, index);
  }
  return DenseI64ArrayAttr::get(context, result);
}

bool Remover::changes(Operation *op) {
  auto differs = [&](Type type) { return shrink(type) != type; };
  if (auto global = dyn_cast<GlobalOp>(op))
    return differs(global.getType());
  if (auto function = dyn_cast<FuncOp>(op))
    return llvm::any_of(function.getArgumentTypes(), differs) ||
           llvm::any_of(function.getResultTypes(), differs);
  return llvm::any_of(op->getOperandTypes(), differs) ||
         llvm::any_of(op->getResultTypes(), differs);
}

bool Remover::adjust(Operation *op) {
  if (op->getNumRegions() != 0 || isa<CallOp>(op))
    return false;
  if (op->getNumResults() == 1 && isEmpty(op->getResult(0).getType()))
    return true;
  // An element of an array that has none is arbitrary.
  if (isa<ExtractOp, AccessOp>(op) && isEmpty(op->getOperand(0).getType())) {
    OpBuilder builder(op);
    Type type = op->getResult(0).getType();
    Value any = isa<RefType>(type)
                    ? VarOp::create(builder, op->getLoc(), shrink(type))
                    : createUndef(builder, op->getLoc(), shrink(type));
    op->getResult(0).replaceAllUsesWith(any);
    return true;
  }
  return TypeSwitch<Operation *, bool>(op)
      .Case([&](GlobalOp global) {
        if (isEmpty(global.getType()))
          return true;
        if (Attribute value = global.getValueAttr())
          global.setValueAttr(shrink(value, global.getType()));
        return false;
      })
      .Case([&](ConstantOp constant) {
        constant.setValueAttr(shrink(constant.getValue(), constant.getType()));
        return false;
      })
      .Case([&](StoreOp store) { return isEmpty(store.getValue().getType()); })
      .Case([&](InsertOp insert) {
        bool doesNothing = isEmpty(insert.getValue().getType());
        if (doesNothing)
          insert.replaceAllUsesWith(insert.getAggregate());
        else
          insert.setStaticPathAttr(
              shrink(insert.getStaticPath(), insert.getType()));
        return doesNothing;
      })
      .Case([&](ExtractOp extract) {
        extract.setStaticPathAttr(
            shrink(extract.getStaticPath(), extract.getAggregate().getType()));
        return false;
      })
      .Case([&](AccessOp access) {
        access.setStaticPathAttr(shrink(
            access.getStaticPath(), access.getBase().getType().getValueType()));
        return false;
      })
      .Default(false);
}

/// Replaces `op` with one that has only the results that are not empty.
void Remover::dropEmptyValues(Operation *op) {
  auto holdsNothing = [&](Value value) { return isEmpty(value.getType()); };
  if (auto function = dyn_cast<FuncOp>(op)) {
    if (!function.isDeclaration())
      eraseFromSignature(function, [&](const SourceParameter &parameter) {
        return isEmpty(parameter.type);
      });
    return retype(op);
  }
  if (auto loop = dyn_cast<LoopOp>(op)) {
    for (Value argument : loop.getBody()->getArguments())
      if (holdsNothing(argument))
        argument.dropAllUses();
    loop.getBody()->eraseArguments(holdsNothing);
  }
  if (llvm::none_of(op->getResults(), holdsNothing))
    return retype(op);

  auto kept = llvm::filter_to_vector(ValueRange(op->getResults()),
                                     std::not_fn(holdsNothing));
  Operation *smaller = Operation::create(
      op->getLoc(), op->getName(), ValueRange(kept).getTypes(),
      op->getOperands(), op->getDiscardableAttrDictionary(),
      op->getPropertiesStorage(), {}, op->getNumRegions());
  OpBuilder(op).insert(smaller);
  for (auto [to, from] :
       llvm::zip_equal(smaller->getRegions(), op->getRegions()))
    to.takeBody(from);
  for (auto [from, to] : llvm::zip_equal(kept, smaller->getResults()))
    from.replaceAllUsesWith(to);
  op->dropAllUses();
  op->erase();
  retype(smaller);
}

void Remover::retype(Operation *op) {
  auto shrinkAll = [&](TypeRange types) {
    return llvm::map_to_vector(types, [&](Type type) { return shrink(type); });
  };
  for (Value result : op->getResults())
    result.setType(shrink(result.getType()));
  for (Region &region : op->getRegions())
    if (!region.empty())
      for (Value argument : region.getArguments())
        argument.setType(shrink(argument.getType()));
  if (auto global = dyn_cast<GlobalOp>(op))
    global.setType(shrink(global.getType()));
  if (auto function = dyn_cast<FuncOp>(op);
      function && !function.isDeclaration())
    function.setType(FunctionType::get(op->getContext(),
                                       shrinkAll(function.getArgumentTypes()),
                                       shrinkAll(function.getResultTypes())));
}

void Remover::run(ModuleOp module) {
  SmallVector<Operation *> affected;
  module.walk([&](Operation *op) {
    if (changes(op))
      affected.push_back(op);
  });

  SmallVector<Operation *> dead;
  llvm::erase_if(affected, [&](Operation *op) {
    bool isDead = adjust(op);
    if (isDead)
      dead.push_back(op);
    return isDead;
  });
  for (Operation *op : affected) {
    // A function removes the operands of its own returns.
    if (isa<ReturnOp>(op))
      continue;
    BitVector operands(op->getNumOperands());
    for (OpOperand &operand : op->getOpOperands())
      operands[operand.getOperandNumber()] = isEmpty(operand.get().getType());
    if (operands.any())
      op->eraseOperands(operands);
  }
  for (Operation *op : dead) {
    op->dropAllUses();
    op->erase();
  }
  for (Operation *op : affected)
    dropEmptyValues(op);
}
