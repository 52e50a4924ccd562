// Gives every existential the type of its tagged union, and converts values
// wherever they pass between registers and memory that the host sees.

#include "../ValueTypes.h"
#include "UnionBuilder.h"

#include "ShaderDialect/Transforms/Specialize/Passes.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_LOWEREXISTENTIALSPASS
#include "ShaderDialect/Transforms/Specialize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;
using Form = UnionBuilder::Form;

static bool isSeenByHost(AddressSpace space) {
  return space != AddressSpace::Function && space != AddressSpace::Private &&
         space != AddressSpace::Workgroup;
}

namespace {
class Lowering {
public:
  Lowering(ModuleOp module, TaggedUnions &unions)
      : unions(unions), builder(module, unions) {}

  LogicalResult lower(FuncOp function);

private:
  /// The type that `value` had before this pass.
  Type getOldType(Value value) {
    return oldTypes.lookup_or(value, value.getType());
  }
  void setType(Value value, Type type);
  /// Whether `value` is a reference to memory that holds an existential.
  bool isStoredRef(Value value);
  void replace(Operation *op, Value value);
  /// Converts `value` from the memory form to the register form for its users.
  void convertForUsers(Value value);

  LogicalResult lowerBlock(Block &block);
  LogicalResult lowerOp(Operation *op);
  LogicalResult verifyCase(Operation *op, Type type, unsigned tag, Type held);
  void convertOperand(OpOperand &operand);
  void copyStoredArguments(CallOp call);

  TaggedUnions &unions;
  UnionBuilder builder;
  DenseMap<Value, Type> oldTypes;
  SmallVector<Operation *> replaced;
};
} // namespace

void Lowering::setType(Value value, Type type) {
  if (type == value.getType())
    return;
  oldTypes.try_emplace(value, value.getType());
  value.setType(type);
}

bool Lowering::isStoredRef(Value value) {
  return isa<RefType>(value.getType()) &&
         value.getType() != unions.lower(getOldType(value));
}

void Lowering::replace(Operation *op, Value value) {
  oldTypes.try_emplace(value, getOldType(op->getResult(0)));
  op->getResult(0).replaceAllUsesWith(value);
  // Erasing it now would let a new value reuse its key in `oldTypes`.
  replaced.push_back(op);
}

void Lowering::convertForUsers(Value value) {
  auto uses = llvm::to_vector(llvm::make_pointer_range(value.getUses()));
  Type type = getOldType(value);
  setType(value, unions.lowerStored(type));
  builder.setInsertionPointAfterValue(value);
  Value converted =
      builder.convert(value.getLoc(), type, value, Form::Registers);
  oldTypes.try_emplace(converted, type);
  for (OpOperand *use : uses)
    use->set(converted);
}

void Lowering::convertOperand(OpOperand &operand) {
  Operation *op = operand.getOwner();
  builder.setInsertionPoint(op);
  operand.set(builder.convert(op->getLoc(), getOldType(operand.get()),
                              operand.get(), Form::Memory));
}

/// A callee expects the register form, so it gets a converted copy.
void Lowering::copyStoredArguments(CallOp call) {
  Location loc = call.getLoc();
  for (OpOperand &operand : call->getOpOperands()) {
    Value ref = operand.get();
    if (!isStoredRef(ref))
      continue;
    Type type = cast<RefType>(getOldType(ref)).getValueType();
    builder.setInsertionPoint(call);
    Value copy = VarOp::create(builder, loc, RefType::get(unions.lower(type)));
    Value before = LoadOp::create(builder, loc, ref);
    StoreOp::create(builder, loc,
                    builder.convert(loc, type, before, Form::Registers), copy);
    operand.set(copy);
    if (isReadOnly(ref))
      continue;
    builder.setInsertionPointAfter(call);
    Value after = LoadOp::create(builder, loc, copy);
    StoreOp::create(builder, loc,
                    builder.convert(loc, type, after, Form::Memory), ref);
  }
}

LogicalResult Lowering::verifyCase(Operation *op, Type type, unsigned tag,
                                   Type held) {
  ArrayRef<UnionCase> cases = unions.get(cast<ExistentialType>(type)).cases;
  if (tag == 0 || tag > cases.size() ||
      ExistentialCaseOp(cases[tag - 1].op).getType() != held)
    return op->emitOpError("names no 'existential_case' of its types");
  return success();
}

LogicalResult Lowering::lowerOp(Operation *op) {
  Location loc = op->getLoc();
  Type oldResult =
      op->getNumResults() == 1 ? op->getResult(0).getType() : Type();
  Value first = op->getNumOperands() != 0 ? op->getOperand(0) : Value();
  bool givesStoredRef = isa_and_present<RefType>(oldResult) &&
                        isSeenByHost(getAddressSpace(op->getResult(0)));
  for (Value result : op->getResults())
    setType(result, givesStoredRef ? unions.lowerStored(result.getType())
                                   : unions.lower(result.getType()));

  builder.setInsertionPoint(op);
  if (auto make = dyn_cast<MakeCaseOp>(op)) {
    if (failed(verifyCase(op, oldResult, make.getTag(), getOldType(first))))
      return failure();
    replace(op, builder.makeCase(loc, cast<ExistentialType>(oldResult),
                                 make.getTag(), first));
  } else if (auto open = dyn_cast<CaseValueOp>(op)) {
    Type type = getOldType(first);
    if (failed(verifyCase(op, type, open.getTag(), oldResult)))
      return failure();
    replace(op, builder.getCase(loc, cast<ExistentialType>(type), open.getTag(),
                                first));
  } else if (isa<CaseTagOp>(op)) {
    replace(op, ExtractOp::create(builder, loc, first, Path{0}));
  } else if (isa<CreateExistentialOp>(op) && isa<ExistentialType>(oldResult)) {
    convertOperand(op->getOpOperand(1));
    replace(op, builder.createFromId(loc, cast<ExistentialType>(oldResult),
                                     first, op->getOperand(1)));
  } else if (isa<AddOp>(op) && getExistentialOfTangent(oldResult)) {
    replace(op, builder.addTangents(loc, oldResult, first, op->getOperand(1)));
  } else if (isa<BitcastOp>(op)) {
    convertOperand(op->getOpOperand(0));
    convertForUsers(op->getResult(0));
  } else if (isa<LoadOp>(op) && isStoredRef(first)) {
    convertForUsers(op->getResult(0));
  } else if (isa<StoreOp>(op) && isStoredRef(op->getOperand(1))) {
    convertOperand(op->getOpOperand(0));
  } else if (isa<AddressOfOp>(op) &&
             first.getType() != unions.lowerStored(getOldType(first))) {
    return emitError(loc)
           << "a pointer to '" << getDisplayName(getOldType(first))
           << "' can only point into a buffer, since an interface "
              "value has another form in a variable";
  } else if (auto call = dyn_cast<CallOp>(op)) {
    copyStoredArguments(call);
  } else if (isa<CreateExistentialOp, MakeExistentialOp, OpenExistentialOp>(
                 op)) {
    return op->emitOpError("must be specialized before it is lowered");
  }
  return success();
}

LogicalResult Lowering::lowerBlock(Block &block) {
  auto ops = llvm::to_vector(llvm::make_pointer_range(block));
  auto function = dyn_cast<FuncOp>(block.getParentOp());
  for (BlockArgument argument : block.getArguments()) {
    if (function && function.getStage() && !isa<RefType>(argument.getType()))
      convertForUsers(argument);
    else
      setType(argument, unions.lower(argument.getType()));
  }
  for (Operation *op : ops) {
    if (failed(lowerOp(op)))
      return failure();
    for (Region &region : op->getRegions())
      if (failed(lowerBlock(region.front())))
        return failure();
  }
  return success();
}

LogicalResult Lowering::lower(FuncOp function) {
  auto type = cast<FunctionType>(unions.lower(function.getFunctionType()));
  function.setFunctionType(type);
  if (function.isDeclaration())
    return success();
  Block &body = function.getBody().front();
  if (failed(lowerBlock(body)))
    return failure();
  function.setFunctionType(
      builder.getFunctionType(body.getArgumentTypes(), type.getResults()));
  oldTypes.clear();
  for (Operation *op : std::exchange(replaced, {}))
    op->erase();
  return failure(builder.hasErrors());
}

static LogicalResult lowerExistentials(ModuleOp module) {
  TaggedUnions unions(module);
  if (failed(unions.verify()))
    return failure();
  Lowering lowering(module, unions);
  for (FuncOp function : llvm::to_vector(module.getOps<FuncOp>()))
    if (failed(lowering.lower(function)))
      return failure();
  for (GlobalOp global : module.getOps<GlobalOp>())
    global.setType(isSeenByHost(global.getSpace())
                       ? unions.lowerStored(global.getType())
                       : unions.lower(global.getType()));

  // The unions are made from these ops, so they change last.
  SmallVector<std::tuple<DifferentiableTypeOp, Type, Type>> differentiable;
  for (auto op : module.getOps<DifferentiableTypeOp>())
    differentiable.emplace_back(op, unions.lower(op.getType()),
                                unions.lower(op.getDifferential()));
  for (auto [op, type, differential] : differentiable) {
    op.setType(type);
    op.setDifferential(differential);
  }
  for (Operation &op : llvm::make_early_inc_range(*module.getBody()))
    if (isa<InterfaceOp, ExistentialCaseOp>(op))
      op.erase();
  return failure(unions.hasErrors());
}

namespace {
struct LowerExistentials
    : slangir::impl::LowerExistentialsPassBase<LowerExistentials> {
  void runOnOperation() override {
    // Specialization keeps only the interfaces that existentials name.
    if (getOperation().getOps<InterfaceOp>().empty())
      return markAllAnalysesPreserved();
    if (failed(lowerExistentials(getOperation())))
      signalPassFailure();
  }
};
} // namespace
