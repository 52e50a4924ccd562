// Takes the address of a place in a buffer apart.

#include "ShaderDialect/Transforms/Optimize/Addresses.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/ResourceOps.h"

using namespace mlir;
using namespace mlir::slangir;

/// Bounds the search, since an expression may use its parts many times.
static constexpr unsigned deepestIndex = 12;

/// Adds `scale` times `value`. All arithmetic wraps, as the shader's does.
static void addTerm(LinearIndex &index, Value value, uint32_t scale,
                    unsigned depth = 0) {
  if (std::optional<int64_t> constant = getConstantInteger(value)) {
    index.constant = static_cast<int32_t>(index.constant + scale * *constant);
    return;
  }
  Operation *op = depth < deepestIndex ? value.getDefiningOp() : nullptr;
  auto addOperand = [&](unsigned operand, uint32_t factor) {
    addTerm(index, op->getOperand(operand), scale * factor, depth + 1);
  };
  if (isa_and_present<CastOp>(op) && op->getOperand(0).getType().isInteger(32))
    return addOperand(0, 1);
  if (isa_and_present<AddOp, SubOp>(op)) {
    addOperand(0, 1);
    return addOperand(1, isa<AddOp>(op) ? 1 : -1);
  }
  if (isa_and_present<MulOp, ShlOp>(op))
    if (std::optional<int64_t> factor = getConstantInteger(op->getOperand(1)))
      return addOperand(0, isa<MulOp>(op) ? *factor : 1U << (*factor & 31));
  index.terms.emplace_back(value, scale);
}

LinearIndex slangir::getLinearIndex(Value value) {
  LinearIndex index{.value = value};
  Operation *op = value.getDefiningOp();
  if (isa_and_present<ShrOp, DivOp>(op) && getConstant(op->getOperand(1))) {
    index.division = op;
    index.value = op->getOperand(0);
  }
  if (value.getType().isInteger(32))
    addTerm(index, index.value, 1);
  else
    index.terms.emplace_back(index.value, 1);
  return index;
}

/// Follows `handle` to the parameter that holds it, and names that part of it.
static Attribute findMemory(Value handle, const SymbolTable &symbols,
                            SmallVectorImpl<Value> &keys) {
  Builder builder(handle.getContext());
  SmallVector<Attribute> steps;
  Operation *op = handle.getDefiningOp();
  for (; isa_and_present<AccessOp, ExtractOp, BufferRefOp, LoadOp>(op);
       op = (handle = op->getOperand(0)).getDefiningOp()) {
    llvm::append_range(keys, op->getOperands().drop_front());
    Path path = isa<AccessOp>(op)    ? cast<AccessOp>(op).getPath()
                : isa<ExtractOp>(op) ? cast<ExtractOp>(op).getPath()
                                     : Path();
    // An array's elements count as one memory, as any index may name any.
    Type type = stripReference(op->getOperand(0).getType());
    auto *first = steps.begin();
    for (PathStep step : path) {
      if (isa<StructType>(type))
        first = steps.insert(first, builder.getI64IntegerAttr(step.index)) + 1;
      type = getElementTypeAt(type, step.isDynamic() ? 0 : step.index);
    }
  }
  if (auto global = dyn_cast_if_present<GlobalRefOp>(op)) {
    StringAttr name = global.getGlobalAttr().getAttr();
    if (symbols.lookup<GlobalOp>(name)
            .getDecorations()
            .getResource()
            .getAliased())
      return builder.getUnitAttr();
    steps.push_back(name);
    return isReadOnly(global) ? builder.getArrayAttr(steps) : nullptr;
  }
  auto parameter = dyn_cast<BlockArgument>(handle);
  auto function = parameter
                      ? dyn_cast<FuncOp>(parameter.getOwner()->getParentOp())
                      : nullptr;
  if (!function || !function.getStage())
    return nullptr;
  steps.push_back(builder.getI32IntegerAttr(
      static_cast<int32_t>(parameter.getArgNumber())));
  return builder.getArrayAttr(steps);
}

static void appendIndices(Value ref, Address &address) {
  auto access = ref.getDefiningOp<AccessOp>();
  if (!access) {
    auto element = ref.getDefiningOp<BufferRefOp>();
    address.handle = element.getBuffer();
    return address.indices.push_back(getLinearIndex(element.getIndex()));
  }
  appendIndices(access.getBase(), address);
  Type type = stripReference(access.getBase().getType());
  for (PathStep step : access.getPath()) {
    address.indices.push_back(
        step.isDynamic()
            ? getLinearIndex(step.value)
            : LinearIndex{.constant = static_cast<int32_t>(step.index),
                          .isField = isa<StructType>(type)});
    type = getElementTypeAt(type, step.isDynamic() ? 0 : step.index);
  }
}

std::optional<Address> slangir::getAddress(Value ref,
                                           const SymbolTable &symbols) {
  auto element = getRootRef(ref).getDefiningOp<BufferRefOp>();
  if (!element || !element.getIndex())
    return std::nullopt;
  Address address;
  appendIndices(ref, address);
  address.memory = findMemory(address.handle, symbols, address.keys);
  for (const LinearIndex &index : address.indices)
    if (!index.terms.empty())
      address.keys.push_back(index.value);
  llvm::erase_if(address.keys, [](Value key) { return getConstant(key); });
  return address;
}

/// Whether two handles are one, or are found by the same steps.
static bool isSameHandle(Value lhs, Value rhs) {
  Operation *left = lhs.getDefiningOp(), *right = rhs.getDefiningOp();
  return lhs == rhs ||
         (isa_and_present<AccessOp, ExtractOp, BufferRefOp, LoadOp,
                          GlobalRefOp>(left) &&
          right && isMemoryEffectFree(left) &&
          OperationEquivalence::isEquivalentTo(
              left, right,
              [](Value a, Value b) { return success(isSameHandle(a, b)); },
              nullptr, OperationEquivalence::IgnoreLocations));
}

bool Address::isInSameBuffer(const Address &other) const {
  return isSameHandle(handle, other.handle);
}

bool Address::isNear(const Address &other) const {
  auto getDivisor = [](const LinearIndex &index) {
    return index.division
               ? std::pair(isa<DivOp>(index.division),
                           getConstantInteger(index.division->getOperand(1)))
               : std::pair(false, std::optional<int64_t>());
  };
  return isInSameBuffer(other) &&
         llvm::equal(indices, other.indices,
                     [&](const LinearIndex &lhs, const LinearIndex &rhs) {
                       return getDivisor(lhs) == getDivisor(rhs) &&
                              std::ranges::is_permutation(lhs.terms, rhs.terms);
                     });
}

size_t Address::getAxis() const {
  size_t axis = indices.size() - 1;
  while (indices[axis].isField)
    --axis;
  return axis;
}

bool Address::isInLine(const Address &other) const {
  for (size_t index : llvm::seq(indices.size()))
    if (index != getAxis() &&
        indices[index].constant != other.indices[index].constant)
      return false;
  return true;
}

Value slangir::moveAlong(ImplicitLocOpBuilder &b, Value ref,
                         const Address &address, Value distance) {
  auto getIndex = [&](const LinearIndex &index) -> PathStep {
    if (&index != &address.indices[address.getAxis()]) {
      if (index.division)
        return index.division->getResult(0);
      return index.value ? PathStep(index.value) : PathStep(index.constant);
    }
    Value start = index.value ? index.value
                              : createInteger(b, b.getLoc(), distance.getType(),
                                              index.constant);
    Value moved = AddOp::create(
        b, start, b.createOrFold<CastOp>(start.getType(), distance));
    if (!index.division)
      return moved;
    Operation *division = b.clone(*index.division);
    division->setOperand(0, moved);
    return division->getResult(0);
  };
  Path path = llvm::map_to_vector<4>(address.indices, getIndex);
  Value element = BufferRefOp::create(b, getRootRef(ref).getType(),
                                      address.handle, path.front().value);
  return path.size() == 1
             ? element
             : AccessOp::create(b, element, PathRef(path).drop_front());
}

static bool collectHoisted(Operation *region, Value value,
                           SetVector<Operation *> &ops) {
  Operation *op = value.getDefiningOp();
  if (!region->isAncestor(value.getParentBlock()->getParentOp()) ||
      ops.contains(op))
    return true;
  // A parameter can be read anywhere, but an index may be out of bounds.
  bool isSafe = op && op->getNumRegions() == 0 &&
                (isa<LoadOp>(op) ? isReadOnly(op->getOperand(0)) &&
                                       isa<BufferType>(value.getType())
                                 : isPure(op));
  if (!isSafe || !llvm::all_of(op->getOperands(), [&](Value operand) {
        return collectHoisted(region, operand, ops);
      }))
    return false;
  ops.insert(op);
  return true;
}

LogicalResult slangir::hoistBefore(Operation *region, ValueRange values) {
  SetVector<Operation *> ops;
  if (!llvm::all_of(values, [&](Value value) {
        return collectHoisted(region, value, ops);
      }))
    return failure();
  for (Operation *op : ops)
    op->moveBefore(region);
  return success();
}

bool slangir::canHoist(Operation *region, Value value) {
  SetVector<Operation *> ops;
  return collectHoisted(region, value, ops);
}
