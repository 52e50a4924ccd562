// Names the memory that an op reads or writes, down to constant indices.

#include "Cell.h"

#include "ShaderDialect/Dialect/AutodiffOps.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Dialect/TextureOps.h"

#include "llvm/ADT/TypeSwitch.h"

namespace mlir::slangir::autodiff {

static int64_t getIndex(PathStep step) {
  return step.isDynamic()
             ? getConstantInteger(step.value).value_or(PathStep::dynamicIndex)
             : step.index;
}

static bool mayMeet(ArrayRef<int64_t> lhs, ArrayRef<int64_t> rhs) {
  return llvm::all_of(llvm::zip(lhs, rhs), [](auto steps) {
    auto [left, right] = steps;
    return left == right || std::min(left, right) == PathStep::dynamicIndex;
  });
}

/// Returns what `op` took the part at `path` of its result from, or null, and
/// makes `path` lead there.
static Value stepBack(Operation *op, SmallVectorImpl<int64_t> &path) {
  auto within = [&](PathRef steps) {
    path.insert(path.begin(), steps.size(), 0);
    llvm::transform(steps, path.begin(), getIndex);
    return op->getOperand(0);
  };
  return TypeSwitch<Operation *, Value>(op)
      .Case<AccessOp, ExtractOp>(
          [&](auto part) { return within(part.getPath()); })
      .Case([&](BufferRefOp element) {
        // Values of any width may overlap among bytes.
        if (element.getBuffer().getType().getKind() == BufferKind::ByteAddress)
          path.clear();
        else if (Value index = element.getIndex())
          return within({index});
        return within({});
      })
      .Case([&](DerefOp deref) {
        return within(deref.getIndex() ? PathStep(deref.getIndex())
                                       : PathStep(int64_t{0}));
      })
      .Case([&](ConstructOp whole) {
        if (path.empty() || path.front() < 0 ||
            std::cmp_greater_equal(path.front(), whole.getNumOperands()))
          return Value();
        Value element = whole.getOperand(path.front());
        path.erase(path.begin());
        return element;
      })
      .Case([&](InsertOp insert) {
        ArrayRef<int64_t> changed = insert.getStaticPath();
        if (!mayMeet(changed, path))
          return Value(insert.getAggregate());
        if (!insert.getIndices().empty() ||
            ArrayRef(path).take_front(changed.size()) != changed)
          return Value();
        path.erase(path.begin(), path.begin() + changed.size());
        return Value(insert.getValue());
      })
      .Case([&](LoadOp load) {
        return isReadOnly(load.getRef()) ? within({}) : Value();
      })
      .Case<DetachOp, NonUniformOp, TexelRefOp>(
          [&](auto) { return within({}); })
      .Default(Value());
}

Cell Cell::find(Value value, ArrayRef<int64_t> path) {
  Cell cell{{}, SmallVector<int64_t, 3>(path)};
  while (Operation *op = value.getDefiningOp()) {
    if (auto global = dyn_cast<GlobalRefOp>(op)) {
      cell.root = global.getGlobalAttr();
      cell.isVariable = global.getSpace() == AddressSpace::Private ||
                        global.getSpace() == AddressSpace::Workgroup;
      return cell;
    }
    value = stepBack(op, cell.path);
    if (!value)
      return {};
  }
  auto argument = cast<BlockArgument>(value);
  if (!isa<FuncOp>(argument.getOwner()->getParentOp()))
    return {};
  cell.root =
      mlir::Builder(value.getContext()).getIndexAttr(argument.getArgNumber());
  return cell;
}

Cell Cell::atCall(CallOp call) const {
  auto number = dyn_cast_if_present<IntegerAttr>(root);
  return number ? find(call.getOperand(number.getInt()), path) : *this;
}

bool Cell::mayOverlap(const Cell &other) const {
  if (!root || !other.root)
    return !isVariable && !other.isVariable;
  return root == other.root && mayMeet(path, other.path);
}

bool mayFollow(Operation *earlier, Operation *later) {
  while (!earlier->getParentOp()->isProperAncestor(later))
    earlier = earlier->getParentOp();
  if (getEnclosingLoop(earlier))
    return true;
  // Otherwise the two are in different arms of a branch.
  later = earlier->getBlock()->findAncestorOpInBlock(*later);
  return later && earlier->isBeforeInBlock(later);
}

} // namespace mlir::slangir::autodiff
