// Makes every use of a resource load it straight from its global.
//
// No target can store a resource or choose one at run time, as in
//
//   let buffer = isEven ? ping : pong;
//   buffer[i] = x;
//
// So such a value becomes a ticket: the number of a global, and an index if
// that is an array. A ticket is plain data, which goes anywhere. Each use
// becomes a switch over the globals of its type, and simplification then
// removes the switches whose tickets it can see.
//
// An acceleration structure may also come from an address, which its ticket
// then holds in place of an index.

#include "../BoundResource.h"
#include "../Editing.h"
#include "../Flow/DivergentChoices.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_RESOLVERESOURCESPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

namespace {

class Resolver {
public:
  explicit Resolver(ModuleOp module)
      : module(module), builder(module.getContext()),
        word(getUnsignedType(module.getContext())) {}

  LogicalResult run();

private:
  /// `type` with a ticket for each resource.
  Type lower(Type type);
  void retype(Value value);
  void issueTicket(BitcastOp escape);
  Value loadHandle(Location loc, GlobalOp candidate, Value ticket);
  Value rebuild(Value value, Value ticket, Value handle);
  Value findTicket(Value operand) const;
  LogicalResult dispatch(Operation *use, Value ticket);
  void addUses(Value value);

  ModuleOp module;
  SymbolTableCollection symbols;
  OpBuilder builder;
  Type word;
  DenseMap<Type, Type> lowered;
  /// The type of resource that each ticket stands for.
  llvm::MapVector<Value, Type> tickets;
  DenseMap<Type, llvm::SetVector<GlobalOp>> candidates;
  /// The types of resource that may be elements of arrays.
  DenseSet<Type> indexed;
  llvm::SetVector<Operation *> uses;
};

struct ResolveResources
    : slangir::impl::ResolveResourcesPassBase<ResolveResources> {
  void runOnOperation() override {
    if (failed(Resolver(getOperation()).run()))
      signalPassFailure();
  }
};

} // namespace

Type Resolver::lower(Type type) {
  if (isResource(type))
    return VecType::get(word, isa<AccelerationStructureType>(type) ? 3 : 2);
  if (!isa<RefType, ArrayType, StructType>(type))
    return type;
  if (Type known = lowered.lookup(type))
    return known;
  MLIRContext *context = type.getContext();
  Type result;
  if (auto ref = dyn_cast<RefType>(type)) {
    result = RefType::get(lower(ref.getValueType()));
  } else if (auto array = dyn_cast<ArrayType>(type)) {
    result = ArrayType::get(context, lower(array.getElementType()),
                            array.getSizeAttr());
  } else {
    auto record = cast<StructType>(type);
    auto fields = llvm::map_to_vector(record.getFields(), [&](FieldAttr field) {
      return field.withType(lower(field.getType()));
    });
    result = record.withFields(fields);
  }
  return lowered[type] = result;
}

/// Whether `value` is a resource's global, or a handle that is loaded from one.
static bool isBound(Value value) {
  if (auto load = value.getDefiningOp<LoadOp>())
    value = load.getRef();
  auto global = getRootRef(value).getDefiningOp<GlobalRefOp>();
  return global && global.getSpace() == AddressSpace::Uniform;
}

void Resolver::retype(Value value) {
  Type type = value.getType();
  if (lower(type) == type || isBound(value))
    return;
  if (isResource(type))
    tickets[value] = type;
  value.setType(lower(type));
}

/// Whether `op` makes an acceleration structure of its address.
static bool convertsAddress(BitcastOp op) {
  return isa<AccelerationStructureType>(op.getType()) &&
         getScalarType(op.getInput().getType()).isInteger();
}

void Resolver::issueTicket(BitcastOp escape) {
  builder.setInsertionPoint(escape);
  Location loc = escape.getLoc();
  // No global stands for any address.
  GlobalOp global;
  SmallVector<Value, 3> parts;
  if (convertsAddress(escape)) {
    Value words = builder.createOrFold<BitcastOp>(loc, VecType::get(word, 2),
                                                  escape.getInput());
    for (int64_t index : {0, 1})
      parts.push_back(extractPath(builder, loc, words, PathStep(index)));
  } else {
    Value ref = escape.getInput().getDefiningOp<LoadOp>().getRef();
    global = symbols.lookupSymbolIn<GlobalOp>(
        module, getRootRef(ref).getDefiningOp<GlobalRefOp>().getGlobalAttr());
    if (isa<ArrayType>(global.getType()))
      indexed.insert(escape.getType());
    PathStep element(int64_t{0});
    if (auto access = ref.getDefiningOp<AccessOp>())
      element = access.getPath().front();
    parts.assign(*getElementCount(lower(escape.getType())) - 1,
                 toValue(builder, loc, element, word));
  }
  auto &known = candidates[escape.getType()];
  known.insert(global);
  parts.insert(parts.begin(),
               createInteger(builder, loc, word,
                             llvm::find(known, global) - known.begin()));
  // It takes its real type along with every other value.
  escape.replaceAllUsesWith(
      ConstructOp::create(builder, loc, escape.getType(), ValueRange(parts))
          .getResult());
  escape.erase();
}

Value Resolver::loadHandle(Location loc, GlobalOp candidate, Value ticket) {
  if (!candidate)
    return SwizzleOp::create(builder, loc, ticket, ArrayRef<int64_t>{1, 2});
  Value ref = GlobalRefOp::create(builder, loc, candidate);
  if (isa<ArrayType>(candidate.getType()))
    ref = accessPath(builder, loc, ref,
                     PathStep(extractPath(builder, loc, ticket, PathStep(1))));
  return LoadOp::create(builder, loc, ref);
}

/// The ticket that `operand` is, or that it is a place in. Otherwise null.
Value Resolver::findTicket(Value operand) const {
  if (isa<RefType>(operand.getType())) {
    Operation *root = getRootRef(operand).getDefiningOp();
    operand = root && usesResource(root) ? root->getOperand(0) : Value();
  }
  return tickets.contains(operand) ? operand : Value();
}

/// Copies the ops between `ticket` and `value`, to start from `handle`.
Value Resolver::rebuild(Value value, Value ticket, Value handle) {
  if (value == ticket)
    return handle;
  Operation *op = value.getDefiningOp();
  Value base = rebuild(op->getOperand(0), ticket, handle);
  Operation *copy = builder.clone(*op);
  copy->setOperand(0, base);
  Value result = copy->getResult(0);
  // Binding wraps the contents of a constant buffer that are no struct.
  auto buffer = dyn_cast<BufferType>(base.getType());
  if (!buffer || !isParameterGroup(buffer) ||
      RefType::get(buffer.getElementType()) == result.getType())
    return result;
  result.setType(RefType::get(buffer.getElementType()));
  return accessPath(builder, op->getLoc(), result, PathStep(int64_t{0}));
}

LogicalResult Resolver::dispatch(Operation *use, Value ticket) {
  Location loc = use->getLoc();
  auto &known = candidates[tickets[ticket]];
  if (known.empty())
    return emitError(loc, "this resource comes from no shader parameter");
  auto createCase = [&](GlobalOp candidate) {
    Value handle = loadHandle(loc, candidate, ticket);
    IRMapping mapping;
    for (Value operand : use->getOperands())
      if (findTicket(operand) == ticket)
        mapping.map(operand, rebuild(operand, ticket, handle));
    Operation *copy = builder.clone(*use, mapping);
    uses.insert(copy);
    return copy;
  };

  builder.setInsertionPoint(use);
  if (known.size() == 1) {
    use->replaceAllUsesWith(createCase(known.front()));
  } else {
    SmallVector<Attribute> labels;
    for (int64_t number : llvm::seq<int64_t>(std::ssize(known) - 1))
      labels.push_back(builder.getDenseI64ArrayAttr(number));
    auto choice = SwitchOp::create(
        builder, loc, use->getResultTypes(),
        extractPath(builder, loc, ticket, PathStep(int64_t{0})),
        builder.getArrayAttr(labels));
    for (auto [region, entry] : llvm::zip_equal(choice.getCases(), known)) {
      builder.setInsertionPointToEnd(&region.front());
      YieldOp::create(builder, loc, createCase(entry)->getResults());
    }
    use->replaceAllUsesWith(choice);
  }
  use->erase();
  return success();
}

/// Adds the ops that act on a resource or on a place in it.
void Resolver::addUses(Value value) {
  for (Operation *user : value.getUsers()) {
    if (!isa<RefType>(value.getType()) && !usesResource(user))
      continue;
    if (user->getNumResults() == 1 && isa<RefType>(user->getResultTypes()[0]))
      addUses(user->getResult(0));
    else
      uses.insert(user);
  }
}

/// Erases the places that `value` leads to, which nothing uses any more.
static void erasePlaces(Value value) {
  for (Operation *user : llvm::make_early_inc_range(value.getUsers()))
    if (isa<AccessOp>(user) || usesResource(user)) {
      erasePlaces(user->getResult(0));
      user->erase();
    }
}

LogicalResult Resolver::run() {
  module.walk([&](BitcastOp escape) {
    if ((isResource(escape.getType()) && isBound(escape.getInput())) ||
        convertsAddress(escape))
      issueTicket(escape);
  });
  if (!indexed.empty())
    markDivergentChoices(module,
                         [&](Type type) { return indexed.contains(type); });
  module.walk([&](Operation *op) {
    llvm::for_each(op->getResults(), [&](Value result) { retype(result); });
    for (Region &region : op->getRegions())
      if (!region.empty())
        llvm::for_each(region.getArguments(),
                       [&](Value input) { retype(input); });
    auto lowerAll = [&](TypeRange types) {
      return llvm::map_to_vector(types, [&](Type type) { return lower(type); });
    };
    if (auto function = dyn_cast<FuncOp>(op))
      function.setType(
          builder.getFunctionType(lowerAll(function.getArgumentTypes()),
                                  lowerAll(function.getResultTypes())));
    if (auto global = dyn_cast<GlobalOp>(op);
        global && global.getSpace() != AddressSpace::Uniform)
      global.setType(lower(global.getType()));
  });

  for (Value ticket : llvm::make_first_range(tickets))
    addUses(ticket);
  // A copy may still have a second ticket, for its sampler.
  while (!uses.empty()) {
    Operation *use = uses.pop_back_val();
    auto operands = use->getOperands();
    auto pending = llvm::find_if(
        operands, [&](Value operand) { return findTicket(operand); });
    if (pending != operands.end() &&
        failed(dispatch(use, findTicket(*pending))))
      return failure();
  }
  llvm::for_each(llvm::make_first_range(tickets), erasePlaces);
  return success();
}
