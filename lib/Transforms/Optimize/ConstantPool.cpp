// One op for each constant, at the start of a block.

#include "ConstantPool.h"

#include "ShaderDialect/Dialect/Constants.h"

using namespace mlir;
using namespace mlir::slangir;

ConstantPool::ConstantPool(Block &entry) : entry(entry) {
  while (auto constant = dyn_cast<ConstantOp>(getEnd()))
    adopt(constant);
}

ConstantPool::~ConstantPool() {
  for (Operation *constant : llvm::make_second_range(constants))
    if (constant->use_empty())
      constant->erase();
}

Operation *ConstantPool::getEnd() const {
  return last ? last->getNextNode() : &entry.front();
}

Value ConstantPool::get(Type type, Attribute value) {
  Operation *&constant = constants[{type, value}];
  if (!constant) {
    OpBuilder builder(&entry,
                      last ? std::next(last->getIterator()) : entry.begin());
    last = constant =
        ConstantOp::create(builder, builder.getUnknownLoc(), type, value);
  }
  return constant->getResult(0);
}

Value ConstantPool::getUndef(Type type) {
  return get(type, UndefAttr::get(type.getContext()));
}

Value ConstantPool::getBool(bool value) {
  auto constant = BoolAttr::get(entry.getParent()->getContext(), value);
  return get(cast<IntegerAttr>(constant).getType(), constant);
}

void ConstantPool::adopt(ConstantOp op) {
  Operation *&constant = constants[{op.getType(), op.getValue()}];
  if (constant) {
    op->replaceAllUsesWith(constant);
    op.erase();
    return;
  }
  if (op != getEnd())
    op->moveBefore(getEnd());
  last = constant = op;
}

bool slangir::isUndef(Value value) {
  return isa_and_present<UndefAttr>(getConstant(value));
}
